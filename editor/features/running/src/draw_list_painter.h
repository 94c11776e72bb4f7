#pragma once

#include <copse/sim/draw_list.h>

class QPainter;

namespace copse::editor {

class Camera;

void paintDrawList(QPainter& painter, const sim::DrawList& list, const Camera& camera);

} // namespace copse::editor
