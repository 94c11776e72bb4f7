find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)

add_library(copse_workloads STATIC leaves.cpp workloads.cpp)
target_include_directories(copse_workloads PUBLIC .)
target_link_libraries(copse_workloads PUBLIC copse::core)
copse_configure_target(copse_workloads)

add_executable(copse-bench main.cpp)
target_link_libraries(copse-bench PRIVATE copse_workloads benchmark::benchmark CLI11::CLI11)
copse_configure_target(copse-bench)

add_executable(copse-debugger-bench debugger_bench.cpp)
target_link_libraries(copse-debugger-bench PRIVATE copse_workloads copse::remote copse::samples CLI11::CLI11)
copse_configure_target(copse-debugger-bench)

# A program of its own, which copse-bench runs: linked into one, the editor made `wide` a quarter slower.
if(COPSE_BUILD_EDITOR)
    add_executable(copse-editor-bench editor_bench.cpp)
    target_link_libraries(copse-editor-bench PRIVATE copse::editor_shell copse::samples)
    copse_configure_target(copse-editor-bench)
    add_dependencies(copse-bench copse-editor-bench)
    target_compile_definitions(copse-bench PRIVATE COPSE_EDITOR_BENCH="$<TARGET_FILE:copse-editor-bench>")
endif()
