/* The coverage of sprite and ellipse shadows. */
#ifndef RUSH_KERNELS_DECALS_H
#define RUSH_KERNELS_DECALS_H

#include "kernels/ellipse.h"
#include "kernels/sample.h"
#include "kernels/tile/culling.h"
#include "kernels/tile/placement.h"

/* The samples of a window's area that are within an extent. Decals never meet sloping windows. */
INLINE Box samples_within(Extent e, const Window *w)
{
    const F32 edges = {e.left, e.top, e.right, e.bottom}, first = {w->x, w->y, w->x, w->y};
    const F32 per_pixel =
        1 / max_f32((F32){w->step, w->row_step, w->step, w->row_step}, splat_f32(1e-3F));
    const I32 samples = TILE - truncate_f32(clamp_f32(TILE - (edges - first) * per_pixel, 0, TILE));
    return box_overlap(w->area, (Box){samples[0], samples[1], samples[2], samples[3]});
}

INLINE Box samples_near_decal(const ShapeList *list, int32_t index, const Window *window)
{
    const Extent e = bounds_of(list, index);
    const float margin = window->step * 0.75F;
    return samples_within(
        (Extent){e.left - margin, e.top - margin, e.right + margin, e.bottom + margin}, window);
}

/* `coverage` is from 0 to 1. */
INLINE void darken(Plane *visibility, int32_t x, int32_t y, F32 coverage)
{
    uint16_t *at = &visibility->rows[y][x];
    const I32 seen = load_words_i32(at);
    store_words_i32(at, seen - truncate_f32(to_f32(seen) * coverage + 0.5F));
}

/* 1 in the lanes that are within the box's columns, and 0 in the others. */
INLINE F32 ones_within(Box box, int32_t x)
{
    const I32 columns = lane_numbers_i32() + x;
    return (F32)((columns >= box.left) & (columns < box.right) & (I32)splat_f32(1));
}

/* An ellipse narrower than a sample covers only part of it, even at its centre. */
INLINE float ellipse_opacity(const Decal *decal, float step)
{
    const Placement *place = &decal->place;
    return decal->opacity * (float)(min(2 * samples_along(place->u, step), 1) *
                                    min(2 * samples_along(place->v, step), 1));
}

static inline void draw_ellipse(const Decal *decal, const Window *window, Box box,
                                Plane *restrict visibility)
{
    const Placement place = decal->place;
    const float step = window->step;
    const float opacity = ellipse_opacity(decal, step);
    for (int32_t x = box.left & -LANES32; x < box.right; x += LANES32) {
        const F32 weight = ones_within(box, x) * opacity,
                  u = placed(place.u, samples_at(window, x, 0));
        for (int32_t y = box.top; y < box.bottom; y++) {
            const F32 v = placed(place.v, samples_at(window, x, y));
            darken(visibility, x, y,
                   weight * ellipse_coverage(u, v, place.u[0] * step, 0, 0, place.v[1] * step));
        }
    }
}

/* In 256ths of a level. */
INLINE F32 sprite_alpha(const Decal *decal, F32 u, F32 v)
{
    const Taps x = clamped_taps(decal->texel_x[0] + u * decal->texel_x[1], decal->width);
    const Taps y = clamped_taps(decal->texel_y[0] + v * decal->texel_y[1], decal->height);
    const U32 quads = gather_u32(decal->quads, (y.first * decal->stride + x.first) * 4);
    const U32 rows = (U32)mix_channels(even_channels(quads), odd_channels(quads),
                                       (U16)(x.weight | x.weight << 16));
    const F32 upper = to_f32((I32)(rows & 0xffff)), lower = to_f32((I32)(rows >> 16));
    return upper + (lower - upper) * (to_f32(y.weight) * (1.0F / 256));
}

static inline void draw_sprite(const Decal *decal, const Window *window, Box box,
                               Plane *restrict visibility)
{
    const Placement place = decal->place;
    const float across = samples_along(place.u, window->step),
                down = samples_along(place.v, window->step);
    const float u_step = place.u[1] * window->row_step, v_step = place.v[1] * window->row_step;
    for (int32_t x = box.left & -LANES32; x < box.right; x += LANES32) {
        const Box rows = inked_rows(&place, decal->ink, window, x, box);
        const F32 weight = ones_within(box, x) * (1.0F / (255 * 256));
        const F32 first_u = placed(place.u, samples_at(window, x, 0)),
                  first_v = placed(place.v, samples_at(window, x, 0));
        F32 row = splat_f32((float)rows.top);
        for (int32_t y = rows.top; y < rows.bottom; y++, row += 1) {
            const F32 u = first_u + row * u_step, v = first_v + row * v_step;
            darken(visibility, x, y,
                   sprite_alpha(decal, u, v) *
                       (share_within(u, across) * share_within(v, down) * weight));
        }
    }
}

/* Darkens the samples in `box`. */
INLINE void draw_decal(const Decal *decal, const Window *window, Box box, Plane *visibility)
{
    (decal->quads ? draw_sprite : draw_ellipse)(decal, window, box, visibility);
}

#endif
