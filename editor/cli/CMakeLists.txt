find_package(CLI11 REQUIRED)

add_executable(copse main.cpp data_files.cpp export.cpp format.cpp output.cpp run.cpp trace.cpp validate.cpp)
target_link_libraries(copse PRIVATE copse::samples CLI11::CLI11)
target_compile_definitions(copse PRIVATE COPSE_VERSION="${PROJECT_VERSION}")
copse_configure_target(copse)
if(COPSE_INSTALL)
    install(TARGETS copse)
endif()
