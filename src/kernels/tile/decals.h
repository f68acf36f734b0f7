/* The coverage of sprite and ellipse shadows. */
#ifndef RUSH_KERNELS_DECALS_H
#define RUSH_KERNELS_DECALS_H

#include "kernels/ellipse.h"
#include "kernels/sample.h"
#include "kernels/tile/culling.h"
#include "kernels/tile/placement.h"

/* The first sample, of those `step` apart from `start`, that is at or past an edge. */
INLINE int32_t first_sample_from(float edge, float start, float step)
{
    return (int32_t)ceil_to_int(clamp((edge - start) / step, 0, TILE));
}

/* The samples of a window's area that are within an extent. Decals never meet sloping windows. */
INLINE Box samples_within(Extent e, const Window *w)
{
    return box_overlap(w->area, (Box){first_sample_from(e.left, w->x, w->step),
                                      first_sample_from(e.top, w->y, w->row_step),
                                      first_sample_from(e.right, w->x, w->step),
                                      first_sample_from(e.bottom, w->y, w->row_step)});
}

INLINE Box samples_near_decal(const ShapeList *list, int32_t index, const Window *window)
{
    const BoundsBlock *block = &list->bounds[index / BOUNDS_BLOCK];
    const int32_t i = index % BOUNDS_BLOCK;
    const float margin = window->step * 0.75F;
    return samples_within((Extent){block->left[i] - margin, block->top[i] - margin,
                                   block->right[i] + margin, block->bottom[i] + margin},
                          window);
}

INLINE F32 sprite_alpha(const Decal *decal, F32 u, F32 v)
{
    const Taps x = clamped_taps(decal->texel_x[0] + u * decal->texel_x[1], decal->width);
    const Taps y = clamped_taps(decal->texel_y[0] + v * decal->texel_y[1], decal->height);
    const U32 quads = gather_u32(decal->quads, (y.first * decal->stride + x.first) * 4);
    const U32 rows = (U32)mix_channels(even_channels(quads), odd_channels(quads),
                                       (U16)(x.weight | x.weight << 16));
    const F32 upper = to_f32((I32)(rows & 0xffff)), lower = to_f32((I32)(rows >> 16));
    return (upper + (lower - upper) * (to_f32(y.weight) * (1.0F / 256))) * (1.0F / (255 * 256));
}

/* What is the same for all of a decal's samples in one window. */
typedef struct {
    float across, down; /* samples to a unit of u and of v */
    float step;
} DecalScale;

INLINE F32 decal_coverage(const Decal *decal, bool is_sprite, DecalScale scale, Points p)
{
    const Placement *place = &decal->place;
    const F32 u = placed(place->u, p), v = placed(place->v, p);
    if (!is_sprite) {
        /* An ellipse narrower than a sample covers only part of it, even at its centre. */
        const float opacity =
            decal->opacity * (float)(min(2 * scale.across, 1) * min(2 * scale.down, 1));
        return ellipse_coverage(u, v, place->u[0] * scale.step, 0, 0, place->v[1] * scale.step) *
               opacity;
    }
    const Extent ink = decal->ink;
    const F32 out_u = max_f32(ink.left - u, u - ink.right) * scale.across,
              out_v = max_f32(ink.top - v, v - ink.bottom) * scale.down;
    const I32 inked = max_f32(out_u, out_v) < 0.5F;
    if (lane_bits(inked) == 0) return splat_f32(0);
    return (F32)(inked & (I32)(sprite_alpha(decal, u, v) * share_within(u, scale.across) *
                               share_within(v, scale.down)));
}

INLINE void draw_decal_as(const Decal *decal, bool is_sprite, const Window *window, Box box,
                          Plane *visibility)
{
    const DecalScale scale = {samples_along(decal->place.u, window->step),
                              samples_along(decal->place.v, window->step), window->step};
    for (int32_t x = box.left & -LANES16; x < box.right; x += LANES16) {
        const U16 columns = columns_within(box, x);
        const bool in_first = box.left<x + LANES32, in_second = box.right> x + LANES32;
        for (int32_t y = box.top; y < box.bottom; y++) {
            const F32 first =
                in_first ? decal_coverage(decal, is_sprite, scale, samples_at(window, x, y))
                         : splat_f32(0);
            const F32 second = in_second ? decal_coverage(decal, is_sprite, scale,
                                                          samples_at(window, x + LANES32, y))
                                         : splat_f32(0);
            store_at(visibility, x, y,
                     exact_product(load_at(visibility, x, y),
                                   complement(to_fractions(first, second) & columns)));
        }
    }
}

/* Darkens the samples in `box`. */
static void draw_decal(Decal decal, Window window, Box box, Plane *visibility)
{
    if (decal.quads)
        draw_decal_as(&decal, true, &window, box, visibility);
    else
        draw_decal_as(&decal, false, &window, box, visibility);
}

#endif
