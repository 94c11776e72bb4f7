# The tests that need no window.
find_package(rapidcheck REQUIRED)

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

copse_add_tests(copse-tests
    FOLDERS core nav sim samples cli schemas
    SOURCES support/headless_main.cpp support/play.cpp support/property.cpp support/text.cpp
    LIBRARIES copse::samples copse_workloads rapidcheck)

# CMake 3.25 with Ninja does not run moc again just because the glob found a new file.
get_target_property(suites copse-tests SOURCES)
list(FILTER suites INCLUDE REGEX "_test\\.cpp$")
set_target_properties(copse-tests PROPERTIES AUTOGEN_TARGET_DEPENDS "${suites}")
