# The Qt-free libraries. This folder configures, builds and installs alone.
cmake_minimum_required(VERSION 3.22)
include(cmake/version.cmake)
project(copse_core VERSION ${COPSE_VERSION} LANGUAGES CXX)

option(COPSE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(COPSE_BUILD_REMOTE "Build copse::remote, if standalone Asio is found" ON)
option(COPSE_BUILD_BINDINGS "Build the C library, and a module for each Lua that is found" ${PROJECT_IS_TOP_LEVEL})
option(COPSE_INSTALL "Let cmake --install install Copse" ${PROJECT_IS_TOP_LEVEL})
include(GNUInstallDirs)

# The language level, warnings and floating-point rules of every Copse target.
# A second argument of PRIVATE keeps the language level from what links to it.
function(copse_configure_target target)
    set(scopes ${ARGN} PUBLIC)
    list(GET scopes 0 scope)
    target_compile_features(${target} ${scope} cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${COPSE_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        # A fused multiply-add rounds differently, which would break "same seed, same run".
        target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
            -Wno-sign-conversion $<$<BOOL:${COPSE_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()

# A static library `copse::NAME` made of every source file below SOURCES.
function(copse_add_library name)
    cmake_parse_arguments(ARG "" "SOURCES;HEADERS" "" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARG_SOURCES}/*.cpp ${ARG_SOURCES}/*.h)
    add_library(copse_${name} STATIC ${sources})
    add_library(copse::${name} ALIAS copse_${name})
    set_target_properties(copse_${name} PROPERTIES EXPORT_NAME ${name})
    get_filename_component(headers ${ARG_HEADERS} ABSOLUTE)
    target_include_directories(copse_${name} PUBLIC $<BUILD_INTERFACE:${headers}>)
    copse_configure_target(copse_${name})
endfunction()

if(NOT TARGET nlohmann_json::nlohmann_json) # A game may have its own.
    find_package(nlohmann_json 3.9 REQUIRED)
endif()
find_package(Threads REQUIRED)

copse_add_library(core SOURCES src HEADERS include)
# tools/ has the headers that Copse's own tools share. They are not installed, and may change.
target_include_directories(copse_core PRIVATE src PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/tools>)
target_link_libraries(copse_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

copse_add_library(nav SOURCES nav/src HEADERS nav/include)
target_link_libraries(copse_nav PUBLIC copse::core)

copse_add_library(debug SOURCES debug/src HEADERS debug/include)
target_include_directories(copse_debug PRIVATE src)
target_link_libraries(copse_debug PUBLIC copse::core)

copse_add_library(sim SOURCES sim/src HEADERS sim/include)
target_include_directories(copse_sim PRIVATE src sim/src)
target_link_libraries(copse_sim PUBLIC copse::debug PRIVATE Threads::Threads)
set_target_properties(copse_sim PROPERTIES EXCLUDE_FROM_ALL ON) # Only Copse's own tools need it.

find_package(pugixml QUIET)
if(TARGET pugixml::pugixml)
    copse_add_library(interop SOURCES interop/src HEADERS interop/include)
    target_include_directories(copse_interop PRIVATE src interop/src)
    target_link_libraries(copse_interop PUBLIC copse::core PRIVATE pugixml::pugixml)
    set_target_properties(copse_interop PROPERTIES EXCLUDE_FROM_ALL ON) # The same.
endif()

set(libraries copse_core copse_nav copse_debug)
if(COPSE_BUILD_REMOTE)
    find_path(COPSE_ASIO_INCLUDE_DIR asio.hpp DOC "The folder that holds standalone Asio's asio.hpp")
endif()
if(COPSE_BUILD_REMOTE AND COPSE_ASIO_INCLUDE_DIR)
    copse_add_library(remote SOURCES remote/src HEADERS remote/include)
    target_include_directories(copse_remote PRIVATE src)
    target_include_directories(copse_remote SYSTEM PRIVATE ${COPSE_ASIO_INCLUDE_DIR})
    target_link_libraries(copse_remote PUBLIC copse::debug PRIVATE Threads::Threads)
    if(WIN32)
        target_compile_definitions(copse_remote PRIVATE _WIN32_WINNT=0x0A00 NOMINMAX)
        target_link_libraries(copse_remote PRIVATE ws2_32 mswsock)
    endif()
    list(APPEND libraries copse_remote)
    if(COPSE_BUILD_BINDINGS)
        add_subdirectory(bindings)
    endif()
elseif(COPSE_BUILD_REMOTE)
    message(STATUS "Copse: no Asio (libasio-dev) was found, so copse::remote and the bindings are left out")
endif()
set_target_properties(${libraries} copse_sim PROPERTIES POSITION_INDEPENDENT_CODE ON)
foreach(library ${libraries} copse_sim) # Or g++ would not inline one public function of such code into another.
    target_compile_options(${library} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endforeach()

if(COPSE_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/copse)
    write_basic_package_version_file(copse-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS ${libraries} EXPORT copse INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ nav/include/ TYPE INCLUDE)
    if(TARGET copse_remote) # A game needs neither the debugger's headers nor the editor's end of the link.
        install(DIRECTORY remote/include/ TYPE INCLUDE FILES_MATCHING PATTERN server.h PATTERN protocol.h)
    endif()
    install(EXPORT copse NAMESPACE copse:: FILE copse-targets.cmake DESTINATION ${package})
    install(FILES cmake/copse-config.cmake ${PROJECT_BINARY_DIR}/copse-config-version.cmake DESTINATION ${package})
endif()
