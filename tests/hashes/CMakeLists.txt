# copse-hashes, with only the libraries that it needs, so that it can be cross-compiled. See .ci/hashes.
cmake_minimum_required(VERSION 3.22)
project(copse_hashes LANGUAGES CXX)

option(FUSE_IN_COPSE "Let Copse itself fuse multiply-adds, to show that the comparison sees them" OFF)
include(GNUInstallDirs)
set(COPSE_BUILD_REMOTE OFF)
add_subdirectory(../../core core EXCLUDE_FROM_ALL)
add_subdirectory(../../samples samples)

add_executable(copse-hashes main.cpp)
target_link_libraries(copse-hashes PRIVATE copse::samples)
target_compile_options(copse-hashes PRIVATE -ffp-contract=fast) # A game's own code may.
if(FUSE_IN_COPSE)
    foreach(target copse_base copse_runtime copse_nav copse_samples)
        target_compile_options(${target} PRIVATE -ffp-contract=fast)
    endforeach()
endif()
