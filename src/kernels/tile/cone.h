/* How much of a light its cone lets out, over a tile. */
#ifndef RUSH_KERNELS_CONE_H
#define RUSH_KERNELS_CONE_H

#include "kernels/tile/falloff.h"

INLINE I16 depth_in_row(const Cone *cone, const Window *window, const F32 columns[2], int32_t y)
{
    const F32 row = splat_f32(window->y + (float)y * window->row_step);
    return depth_in_cone(cone, (Points){columns[0], row}, (Points){columns[1], row}, window->step);
}

/* Callers pass a constant for `spacing`. Only rows that far apart are computed. */
INLINE void draw_cone_by(Cone cone, Window w, int32_t spacing, Plane *restrict within)
{
    const int shift = __builtin_ctz(spacing);
    FOR_EACH_VECTOR (x) {
        const F32 columns[2] = {samples_at(&w, x, 0).x, samples_at(&w, x + LANES32, 0).x};
        for (int32_t y = w.area.top; y <= w.area.bottom; y += spacing)
            store_at(within, x, y, (U16)depth_in_row(&cone, &w, columns, y));
        for (int32_t y = w.area.top; y < w.area.bottom; y += spacing) {
            I16 depth = (I16)load_at(within, x, y);
            const I16 step = ((I16)load_at(within, x, y + spacing) >> shift) - (depth >> shift);
#pragma GCC unroll 4
            for (int32_t row = 0; row < spacing; row++, depth = add_sat_i16(depth, step))
                store_at(within, x, y + row, cone_shape(depth));
        }
    }
}

/* The window's top and bottom are multiples of GLOW_ROWS. */
static void draw_cone(const Cone *cone, const Window *w, Plane *restrict within)
{
    const Points nearest = {nearest_in(splat_f32(w->x), (TILE - 1) * w->step),
                            nearest_in(splat_f32(w->y), TILE * w->row_step)};
    const float rows = distance_to(nearest)[0] / (cone->distance_per_row * w->row_step);
    if (rows >= GLOW_ROWS)
        draw_cone_by(*cone, *w, GLOW_ROWS, within);
    else if (rows >= 2)
        draw_cone_by(*cone, *w, 2, within);
    else
        draw_cone_by(*cone, *w, 1, within);
}

#endif
