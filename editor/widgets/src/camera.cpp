#include "widgets/camera.h"

#include <QPointingDevice>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace copse::editor {

void Camera::fit(const QRectF& content, const QRectF& view, double largestZoom) {
    zoom_ = content.isEmpty() || view.isEmpty()
                ? largestZoom
                : std::min({view.width() / content.width(), view.height() / content.height(), largestZoom});
    smallestZoom_ = zoom_ / 8;
    offset_ = (view.center() - (content.center() * zoom_)).toPoint();
    fitted_ = true;
}

void Camera::pan(QPointF pixels) {
    offset_ += pixels;
    fitted_ = fitted_ && pixels.isNull();
}

void Camera::zoomBy(double factor, QPointF pixel, double largestZoom) {
    const QPointF anchor = toScene(pixel);
    zoom_ = std::max(std::min(zoom_ * factor, largestZoom), smallestZoom_);
    offset_ = pixel - (anchor * zoom_);
    fitted_ = false;
}

void Camera::scroll(const QWheelEvent& event, double largestZoom) {
    constexpr double kZoomPerNotch = 1.18;
    constexpr double kNotch = QWheelEvent::DefaultDeltasPerStep;
    const bool isTouchpad = event.pointingDevice()->type() == QInputDevice::DeviceType::TouchPad;
    if (!event.modifiers().testFlag(Qt::ControlModifier) && (isTouchpad || event.angleDelta().y() == 0)) {
        pan(event.pixelDelta().isNull() ? event.angleDelta() / 2 : event.pixelDelta());
    } else {
        zoomBy(std::pow(kZoomPerNotch, event.angleDelta().y() / kNotch), event.position(), largestZoom);
    }
}

} // namespace copse::editor
