find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)
find_package(rapidcheck REQUIRED)
find_package(pugixml REQUIRED)
if(NOT TARGET copse_c)
    message(FATAL_ERROR "The tests need Asio (libasio-dev), COPSE_BUILD_REMOTE and COPSE_BUILD_BINDINGS.")
endif()

add_library(copse_test_support STATIC support/background.cpp support/every_builtin.cpp support/files.cpp
    support/forms.cpp support/play.cpp support/process.cpp support/saves.cpp support/sketch.cpp support/suite.cpp
    support/text.cpp)
target_include_directories(copse_test_support PUBLIC .)
target_link_libraries(copse_test_support PUBLIC Qt6::Test copse::samples)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS COPSE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
copse_configure_target(copse_test_support)

# One executable made of all the sources in FOLDERS. Each NAME_test.cpp in it is one CTest test, FOLDER/NAME.
function(copse_add_tests target)
    cmake_parse_arguments(ARG "" "" "FOLDERS;SOURCES;LIBRARIES;RUNS" ${ARGN})
    add_executable(${target} ${ARG_SOURCES})
    foreach(folder ${ARG_FOLDERS})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        foreach(source ${sources})
            if(source MATCHES "([^/]+)_test\\.cpp$")
                # CMake 3.25 with Ninja does not run moc again just because the glob found a new file.
                set_property(TARGET ${target} APPEND PROPERTY AUTOGEN_TARGET_DEPENDS ${source})
                add_test(NAME ${folder}/${CMAKE_MATCH_1} COMMAND ${target} ${CMAKE_MATCH_1})
                set_tests_properties(${folder}/${CMAKE_MATCH_1} PROPERTIES TIMEOUT 1800
                    ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1700000)
            endif()
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE copse_test_support ${ARG_LIBRARIES})
    foreach(used ${ARG_RUNS}) # Without a Lua, its tests fail, and the rest still builds.
        if(TARGET ${used})
            add_dependencies(${target} ${used})
        endif()
    endforeach()
    copse_configure_target(${target})
endfunction()

add_subdirectory(bench)

# The first python3 on the PATH is often a private one that lacks the system's packages. Without any, the schema test
# fails and says what to install; the rest still builds.
if(NOT COPSE_JSONSCHEMA_PYTHON)
    cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
    foreach(folder /usr/bin ${folders})
        execute_process(COMMAND ${folder}/python3 -c "import jsonschema" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            set(COPSE_JSONSCHEMA_PYTHON ${folder}/python3 CACHE FILEPATH "A Python that can import jsonschema" FORCE)
            break()
        endif()
    endforeach()
endif()
set_source_files_properties(schemas/schemas_test.cpp PROPERTIES
    COMPILE_DEFINITIONS COPSE_JSONSCHEMA_PYTHON="${COPSE_JSONSCHEMA_PYTHON}")

# The tests that need no window.
copse_add_tests(copse-tests
    FOLDERS core nav debug remote bindings interop fuzz sim samples cli schemas docs
    SOURCES support/conformance.cpp support/headless_main.cpp support/lua.cpp support/mutate.cpp support/property.cpp
    LIBRARIES copse::c copse::interop copse::remote pugixml::pugixml copse_workloads rapidcheck
    RUNS copse copse_lua54 copse_luajit)

# libFuzzer's entry points are compiled in every build, and linked in that of the `fuzz` preset.
add_library(copse_fuzz_main OBJECT fuzz/libfuzzer/main.cpp)
target_link_libraries(copse_fuzz_main PUBLIC copse_test_support)
copse_configure_target(copse_fuzz_main)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    file(GLOB targets CONFIGURE_DEPENDS fuzz/*target*.cpp)
    add_executable(copse-fuzz ${targets} remote/talk.cpp remote/wire.cpp remote/yard.cpp support/mutate.cpp)
    target_link_libraries(copse-fuzz PRIVATE copse_fuzz_main copse::interop copse::remote)
    target_link_options(copse-fuzz PRIVATE -fsanitize=fuzzer)
    copse_configure_target(copse-fuzz)
endif()

# Apart, so that `./dev threads` has little to build for ThreadSanitizer.
copse_add_tests(copse-thread-tests FOLDERS threads SOURCES support/headless_main.cpp LIBRARIES copse_workloads)

# Builds each C and C++ example in the manual: as copse-example-PAGE-N if it is a program, or else into the tests.
enable_language(C)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
    file(READ ${page} text)
    cmake_path(GET page STEM name)
    set(number 0)
    while(text MATCHES "```(cpp|c)\n([^`]*)```(.*)")
        set(language ${CMAKE_MATCH_1})
        set(code "${CMAKE_MATCH_2}")
        set(text "${CMAKE_MATCH_3}")
        math(EXPR number "${number} + 1")
        set(target copse-example-${name}-${number})
        set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}-${number}.${language})
        file(CONFIGURE OUTPUT ${source} CONTENT "@code@" @ONLY)
        if(NOT code MATCHES "int main")
            target_sources(copse-tests PRIVATE ${source})
            continue()
        endif()
        add_executable(${target} ${source})
        set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
        target_link_libraries(${target} PRIVATE $<IF:$<STREQUAL:${language},c>,copse::c,copse::remote> copse::nav)
        copse_configure_target(${target})
        add_dependencies(copse-tests ${target})
    endwhile()
endforeach()

if(COPSE_BUILD_EDITOR)
    copse_add_tests(copse-editor-tests FOLDERS editor LIBRARIES copse::editor_shell
        RUNS copse copse-editor copse-minimal copse_lua54 copse_luajit)
    set_tests_properties(editor/monkey PROPERTIES LABELS search) # Like fuzzing, it takes minutes: ./dev monkey
endif()
