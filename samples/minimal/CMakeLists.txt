# A game of its own. Copy this folder anywhere, and build it against an installed Copse:
#     cmake -S . -B build && cmake --build build
# or have it fetch and build one:
#     cmake -S . -B build -DCOPSE_GIT_URL=... && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(copse_minimal LANGUAGES CXX)

if(COPSE_GIT_URL)
    set(COPSE_GIT_TAG main CACHE STRING "The branch, tag or commit of Copse to fetch")
    include(FetchContent)
    FetchContent_Declare(copse GIT_REPOSITORY ${COPSE_GIT_URL} GIT_TAG ${COPSE_GIT_TAG})
    FetchContent_MakeAvailable(copse)
elseif(NOT TARGET copse::core)
    find_package(copse REQUIRED COMPONENTS core nav remote)
endif()

add_executable(copse-minimal main.cpp)
target_link_libraries(copse-minimal PRIVATE copse::core copse::nav copse::remote)
set_property(TARGET copse-minimal APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/sentry.export.json)
add_custom_command(TARGET copse-minimal POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/sentry.export.json $<TARGET_FILE_DIR:copse-minimal>)
