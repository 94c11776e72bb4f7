#pragma once

#include "widgets/theme.h"

#include <QIcon>
#include <QPixmap>

namespace copse::editor {

/// One of the files in icons/, in a colour, `pixels` device pixels square.
QPixmap iconPixmap(const QString& name, const QColor& color, int pixels);

/// The same as shapes, for a picture that can be scaled.
void drawIcon(QPainter& painter, const QString& name, const QColor& color, const QRectF& rect);

/// An icon that takes its colour from whichever theme is on when it is painted.
QIcon themedIcon(const QString& name, QColor Theme::* color = &Theme::text);

/// A null type is one that is unknown.
QString iconNameOf(const NodeType* type);
QIcon iconOf(const NodeType* type);

} // namespace copse::editor
