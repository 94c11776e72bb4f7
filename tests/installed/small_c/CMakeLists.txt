# A game in plain C that only loads from memory and ticks, with the static library.
cmake_minimum_required(VERSION 3.22)
project(small_c LANGUAGES C)

find_package(copse REQUIRED COMPONENTS c_static)
add_executable(game main.c)
target_compile_options(game PRIVATE -O2)
target_link_libraries(game PRIVATE copse::c_static)
