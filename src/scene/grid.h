/* The pixel grid, which is fixed to the world: scrolling by whole pixels does not move it. */
#ifndef RUSH_SCENE_GRID_H
#define RUSH_SCENE_GRID_H

#include "base/geometry.h"

#include <rushlight/camera.h>

/* In grid coordinates, pixel (i, j) covers i..i+1 by j..j+1. */
typedef struct {
    double scale; /* pixels a world unit */
    Vec2 phase;   /* where the grid's origin is, in pixels from the world's: over -0.5, up to 0.5 */
} PixelGrid;

/* Keeps rounding error from deciding an exact tie. */
static const double TIE = 1e-6;

static inline PixelGrid grid_of(rush_viewport viewport)
{
    const Vec2 origin = viewport.origin;
    return (PixelGrid){viewport.scale,
                       {origin.x - ceil(origin.x - 0.5), origin.y - ceil(origin.y - 0.5)}};
}

static inline Vec2 to_grid(PixelGrid grid, Vec2 world)
{
    return minus(times(world, grid.scale), grid.phase);
}
static inline Rect rect_to_grid(PixelGrid grid, Rect world)
{
    return rect_moved(rect_scaled(world, grid.scale), times(grid.phase, -1));
}
static inline Rect rect_to_world(PixelGrid grid, Rect pixels)
{
    return rect_scaled(rect_moved(pixels, grid.phase), 1 / grid.scale);
}

/* A receiver holds the pixels whose centres have left < x <= right. */
static inline double snap(double edge)
{
    return (double)floor_to_int(clamp(edge + (0.5 + TIE), -0x1p60, 0x1p60));
}
static inline Rect snap_rect(Rect r)
{
    return (Rect){snap(r.left), snap(r.top), snap(r.right), snap(r.bottom)};
}

/* Whole pixels from `origin`. Far edges are brought near enough for widths to fit in 32 bits. */
static inline Box box_from(Rect whole, Vec2 origin)
{
    const double far = 1e9;
    return (Box){(int32_t)clamp(whole.left - origin.x, -far, far),
                 (int32_t)clamp(whole.top - origin.y, -far, far),
                 (int32_t)clamp(whole.right - origin.x, -far, far),
                 (int32_t)clamp(whole.bottom - origin.y, -far, far)};
}

#endif
