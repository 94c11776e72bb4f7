# Each folder with a src/ is a world. None of them uses Qt.
file(GLOB sources CONFIGURE_DEPENDS catalog/*.cpp */src/*.cpp */src/*.h)
add_library(copse_samples STATIC ${sources})
add_library(copse::samples ALIAS copse_samples)
target_include_directories(copse_samples PUBLIC .)
target_link_libraries(copse_samples PUBLIC copse::sim copse::nav)
set_source_files_properties(catalog/worlds.cpp PROPERTIES
    COMPILE_DEFINITIONS COPSE_SAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
copse_configure_target(copse_samples)
