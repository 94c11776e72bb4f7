add_subdirectory(cli)
if(NOT COPSE_BUILD_EDITOR)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
if(NOT TARGET copse_remote)
    message(FATAL_ERROR "The editor needs standalone Asio (libasio-dev), and COPSE_BUILD_REMOTE.")
endif()

# One folder as a library. The links are the only allowed directions: shell -> canvas, inspector -> panels
# -> debug, edits -> document.
function(copse_add_editor_library folder)
    copse_add_library(editor_${folder} SOURCES ${folder} HEADERS .)
    set_target_properties(copse_editor_${folder} PROPERTIES AUTOMOC ON)
    target_link_libraries(copse_editor_${folder} PUBLIC ${ARGN})
endfunction()

copse_add_editor_library(style copse::core Qt6::Widgets Qt6::Svg)
copse_add_editor_library(document copse::core Qt6::Gui)
copse_add_editor_library(edits copse::editor_document)
copse_add_editor_library(debug copse::editor_document copse::editor_style copse::sim copse::remote)
copse_add_editor_library(canvas copse::editor_debug copse::editor_edits copse::editor_style)
copse_add_editor_library(panels copse::editor_debug copse::editor_edits copse::editor_style copse::interop)
copse_add_editor_library(inspector copse::editor_panels)
copse_add_editor_library(shell copse::editor_canvas copse::editor_inspector)

file(GLOB resources CONFIGURE_DEPENDS style/icons/*.svg style/*.qss)
qt_add_resources(copse_editor_style style PREFIX /copse BASE style FILES ${resources})

add_executable(copse-editor main.cpp)
target_link_libraries(copse-editor PRIVATE copse::editor_shell copse::samples)
target_compile_definitions(copse-editor PRIVATE COPSE_VERSION="${PROJECT_VERSION}")
copse_configure_target(copse-editor)

if(COPSE_INSTALL)
    install(TARGETS copse-editor)
    install(FILES copse-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES style/icons/copse.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
