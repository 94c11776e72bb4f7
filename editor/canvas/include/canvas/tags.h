#pragma once

#include "widgets/mark.h"

#include <QRectF>

#include <array>

namespace copse::editor {

/// What the debugger hangs on a card, besides its status.
struct Tags {
    enum class Break : std::uint8_t { None, Off, On };

    Break breakpoint = Break::None;
    Mark forced = Mark::None;
    Mark given = Mark::None; ///< In the sandbox: the result that this leaf is set to give.
    bool dithers = false;
    std::uint32_t heads = 0; ///< On the heat map: how many agents are here.
    double heat = 0;         ///< Their share of the crowd.

    friend bool operator==(const Tags&, const Tags&) = default;
};

inline QPointF breakpointSpotOf(const QRectF& card) {
    return {card.left(), card.center().y()};
}

/// The results that a sandbox's leaf can be given. A condition lacks the last.
inline constexpr std::array kLeafResults{Status::Success, Status::Failure, Status::Running};
inline constexpr double kResultButtonRadius = 8.5;

inline QPointF resultButtonOf(const QRectF& card, std::size_t index, std::size_t count) {
    constexpr double kPitch = 21;
    return {card.center().x() + (kPitch * (static_cast<double>(index) - (static_cast<double>(count - 1) / 2))),
            card.bottom() + 3};
}

} // namespace copse::editor
