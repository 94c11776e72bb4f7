# The Qt-free libraries. This folder configures, builds and installs alone.
cmake_minimum_required(VERSION 3.22)
project(copse_core LANGUAGES CXX)

option(COPSE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# The language level, warnings and floating-point rules of every Copse target.
function(copse_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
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

find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)

copse_add_library(core SOURCES src HEADERS include)
target_include_directories(copse_core PRIVATE src)
target_link_libraries(copse_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

copse_add_library(nav SOURCES nav/src HEADERS nav/include)
target_link_libraries(copse_nav PUBLIC copse::core)

copse_add_library(debug SOURCES debug/src HEADERS debug/include)
target_include_directories(copse_debug PRIVATE src)
target_link_libraries(copse_debug PUBLIC copse::core)

copse_add_library(sim SOURCES sim/src HEADERS sim/include)
target_include_directories(copse_sim PRIVATE src)
target_link_libraries(copse_sim PUBLIC copse::debug PRIVATE Threads::Threads)

set_target_properties(copse_core copse_nav copse_debug copse_sim PROPERTIES POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
install(TARGETS copse_core copse_nav EXPORT copse INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ nav/include/ TYPE INCLUDE)
install(EXPORT copse NAMESPACE copse:: FILE copse-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/copse)
