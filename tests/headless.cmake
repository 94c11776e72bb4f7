# The tests that need no window.
find_package(rapidcheck REQUIRED)

copse_add_tests(copse-tests
    FOLDERS core nav sim samples cli schemas
    SOURCES support/headless_main.cpp
    LIBRARIES copse::samples copse_workloads rapidcheck)
