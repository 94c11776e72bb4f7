# A game that only loads from memory and ticks, built as an engine with no exceptions would build it.
cmake_minimum_required(VERSION 3.22)
project(small_cpp LANGUAGES CXX)

add_compile_options(-O2 -DNDEBUG -fno-exceptions -fno-rtti)
if(COPSE_SOURCE)
    add_subdirectory(${COPSE_SOURCE} copse)
else()
    find_package(copse REQUIRED)
endif()
add_executable(game main.cpp)
target_link_libraries(game PRIVATE copse::core)
