/* Affine transforms. */
#ifndef RUSH_RASTER_TRANSFORM_H
#define RUSH_RASTER_TRANSFORM_H

#include "base/geometry.h"
#include "kernels/raster/span.h"

#include <float.h>
#include <rushlight/raster.h>

typedef rush_transform Transform;

static const Transform IDENTITY = {1, 0, 0, 1, 0, 0};

static inline bool is_finite_point(Vec2 p) { return fabs(p.x) <= DBL_MAX && fabs(p.y) <= DBL_MAX; }

static inline bool is_finite_transform(const Transform *t)
{
    return is_finite_point((Vec2){t->a, t->b}) && is_finite_point((Vec2){t->c, t->d}) &&
           is_finite_point((Vec2){t->e, t->f});
}

static inline bool is_small_whole(double x) { return fabs(x) < 1e8 && x == (int32_t)x; }

/* By whole pixels. */
static inline bool is_shift(const Transform *t)
{
    return t->a == 1 && t->b == 0 && t->c == 0 && t->d == 1 && is_small_whole(t->e) &&
           is_small_whole(t->f);
}

static inline double determinant(const Transform *t) { return t->a * t->d - t->b * t->c; }

static inline Vec2 transformed_step(const Transform *t, Vec2 step)
{
    return (Vec2){t->a * step.x + t->c * step.y, t->b * step.x + t->d * step.y};
}

static inline Vec2 transformed(const Transform *t, Vec2 point)
{
    return plus(transformed_step(t, point), (Vec2){t->e, t->f});
}

/* First `inner`, then `outer`. */
static inline Transform composed(const Transform *outer, const Transform *inner)
{
    const Vec2 right = transformed_step(outer, (Vec2){inner->a, inner->b});
    const Vec2 down = transformed_step(outer, (Vec2){inner->c, inner->d});
    const Vec2 origin = transformed(outer, (Vec2){inner->e, inner->f});
    return (Transform){right.x, right.y, down.x, down.y, origin.x, origin.y};
}

/* Not finite if there is none. */
static inline Transform inverted(const Transform *t)
{
    const double k = 1 / determinant(t);
    Transform inverse = {t->d * k, -t->b * k, -t->c * k, t->a * k, 0, 0};
    const Vec2 origin = transformed_step(&inverse, (Vec2){-t->e, -t->f});
    inverse.e = origin.x;
    inverse.f = origin.y;
    return inverse;
}

/* A position in pixels, kept where sums and products of two cannot overflow. */
static inline Vec2 placed(const Transform *t, Vec2 point)
{
    const Vec2 p = transformed(t, point);
    return (Vec2){clamp(p.x, -1e150, 1e150), clamp(p.y, -1e150, 1e150)};
}

static inline float to_float(double x) { return (float)clamp(x, -1e30, 1e30); }

/* `t` starts from pixel positions. The mapping's own pixel is the box's first. */
static inline Mapping mapping_over(const Transform *t, Box box)
{
    const Vec2 at = transformed(t, (Vec2){box.left + 0.5, box.top + 0.5});
    return (Mapping){box.left,       box.top,        to_float(at.x), to_float(at.y),
                     to_float(t->a), to_float(t->b), to_float(t->c), to_float(t->d)};
}

#endif
