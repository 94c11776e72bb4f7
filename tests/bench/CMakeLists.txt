find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)

add_library(copse_workloads STATIC leaves.cpp workloads.cpp)
target_include_directories(copse_workloads PUBLIC .)
target_link_libraries(copse_workloads PUBLIC copse::core)
copse_configure_target(copse_workloads)

add_executable(copse-bench main.cpp)
target_link_libraries(copse-bench PRIVATE copse_workloads benchmark::benchmark CLI11::CLI11)
copse_configure_target(copse-bench)
