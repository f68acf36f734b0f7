/* Points and rectangles. */
#ifndef RUSH_BASE_GEOMETRY_H
#define RUSH_BASE_GEOMETRY_H

#include "base/maths.h"

typedef rush_vec2 Vec2;

static inline Vec2 plus(Vec2 a, Vec2 b) { return (Vec2){a.x + b.x, a.y + b.y}; }
static inline Vec2 minus(Vec2 a, Vec2 b) { return (Vec2){a.x - b.x, a.y - b.y}; }
static inline Vec2 times(Vec2 v, double k) { return (Vec2){v.x * k, v.y * k}; }
static inline Vec2 along(Vec2 from, Vec2 step, double t) { return plus(from, times(step, t)); }
static inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
static inline double length(Vec2 v) { return sqrt(dot(v, v)); }
static inline bool same_point(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

/* Positive if b is clockwise from a on the screen. */
static inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/* A quarter turn clockwise on the screen. */
static inline Vec2 to_the_right(Vec2 v) { return (Vec2){-v.y, v.x}; }

/* `turn` is (cos, sin). */
static inline Vec2 turned(Vec2 v, Vec2 turn)
{
    return (Vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

/* Zero for zero. */
static inline Vec2 unit(Vec2 v)
{
    const double size = length(v);
    return size > 0 ? (Vec2){v.x / size, v.y / size} : (Vec2){0, 0};
}

static inline Vec2 nearest_on_segment(Vec2 point, Vec2 a, Vec2 b)
{
    const Vec2 side = minus(b, a);
    return along(a, side, saturate(dot(minus(point, a), side) / dot(side, side)));
}

typedef struct {
    double left, top, right, bottom;
} Rect;

static inline Rect rect_at(Vec2 corner, Vec2 size)
{
    return (Rect){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}
static inline Rect rect_around(Vec2 centre, Vec2 radii)
{
    return (Rect){centre.x - radii.x, centre.y - radii.y, centre.x + radii.x, centre.y + radii.y};
}
static inline Rect rect_between(Vec2 a, Vec2 b)
{
    return (Rect){min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)};
}
static inline Rect rect_grown(Rect r, double by)
{
    return (Rect){r.left - by, r.top - by, r.right + by, r.bottom + by};
}
static inline Rect rect_moved(Rect r, Vec2 by)
{
    return (Rect){r.left + by.x, r.top + by.y, r.right + by.x, r.bottom + by.y};
}
static inline Rect rect_scaled(Rect r, double k)
{
    return (Rect){r.left * k, r.top * k, r.right * k, r.bottom * k};
}
static inline Rect rect_union(Rect a, Rect b)
{
    return (Rect){min(a.left, b.left), min(a.top, b.top), max(a.right, b.right),
                  max(a.bottom, b.bottom)};
}
static inline Rect rect_overlap(Rect a, Rect b)
{
    return (Rect){max(a.left, b.left), max(a.top, b.top), min(a.right, b.right),
                  min(a.bottom, b.bottom)};
}
static inline Rect rect_with(Rect r, Vec2 point)
{
    return rect_union(r, rect_between(point, point));
}
static inline bool has_area(Rect r) { return r.left < r.right && r.top < r.bottom; }

/* Whether they share some area; touching is not enough. */
static inline bool rects_meet(Rect a, Rect b)
{
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

static inline bool rects_touch(Rect a, Rect b)
{
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

/* Whole pixels; `right` and `bottom` are excluded. */
typedef struct {
    int32_t left, top, right, bottom;
} Box;

static inline Box box_overlap(Box a, Box b)
{
    return (Box){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                 min_int(a.bottom, b.bottom)};
}
static inline Box box_union(Box a, Box b)
{
    return (Box){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                 max_int(a.bottom, b.bottom)};
}
static inline Box box_moved(Box b, int32_t x, int32_t y)
{
    return (Box){b.left + x, b.top + y, b.right + x, b.bottom + y};
}
static inline Rect rect_of_box(Box b) { return (Rect){b.left, b.top, b.right, b.bottom}; }
static inline bool box_is_empty(Box b) { return b.left >= b.right || b.top >= b.bottom; }

#endif
