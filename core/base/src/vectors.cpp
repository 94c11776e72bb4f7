#include <copse/value.h>

#include <cmath>

namespace copse {

double dot(Vec2 a, Vec2 b) {
    return (a.x * b.x) + (a.y * b.y);
}

double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

double distance(Vec2 a, Vec2 b) {
    return length(a - b);
}

} // namespace copse
