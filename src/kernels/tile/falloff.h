/* What one light gives, before shadows, and how lights combine. */
#ifndef RUSH_KERNELS_FALLOFF_H
#define RUSH_KERNELS_FALLOFF_H

#include "kernels/tile/glow.h"
#include "kernels/tile/placement.h"
#include "kernels/tile/upright.h"

/* Nearness is 1 - t before clamping, in these units, so that it can be interpolated. */
enum { AT_CORE = 1 << 14 };

INLINE F32 distance_to(Points p) { return sqrt_f32(p.x * p.x + p.y * p.y); }

INLINE I16 nearness_at(const Glow *glow, F32 first_distance, F32 second_distance)
{
    const float centre = glow->centre * AT_CORE, slope = glow->slope * AT_CORE, far = 2 * AT_CORE;
    return narrow_i32(truncate_f32(clamp_f32(centre - first_distance * slope, -far, far)),
                      truncate_f32(clamp_f32(centre - second_distance * slope, -far, far)));
}

/* 1 - t */
INLINE U16 linear_falloff(I16 nearness) { return (U16)clamp_i16(nearness, 0, AT_CORE - 1) << 2; }

INLINE U16 smoothed(U16 linear)
{
    const U16 square = mul_high_u16(linear, linear),
              rest = mul_high_u16(square, complement(linear));
    return add_sat_u16(square, rest + rest);
}

INLINE U16 curved_falloff(const Glow *glow, U16 linear)
{
    if (glow->falloff == RUSH_FALLOFF_LINEAR) return linear;
    return glow->falloff == RUSH_FALLOFF_QUADRATIC ? mul_high_u16(linear, linear)
                                                   : smoothed(linear);
}

/* Times mix(alpha, 1, t). */
INLINE U16 veiled(const Glow *glow, U16 falloff, U16 linear)
{
    return falloff - mul_high_u16(falloff, mul_high_u16(linear, splat_u16(glow->veil)));
}

INLINE F32 within_rim(const Glow *glow, F32 distance, float step)
{
    return clamp_f32((glow->radius - distance) * (1 / step) + 0.5F, 0, 1);
}

/* The whole radial shape, for two vectors of distances; `step` is a sample's width. */
INLINE U16 radial_shape(const Glow *glow, F32 first, F32 second, float step)
{
    const U16 linear = linear_falloff(nearness_at(glow, first, second));
    U16 falloff = curved_falloff(glow, linear);
    if (glow->lift > 0) {
        falloff += mul_high_u16(complement(falloff), splat_u16(glow->lift));
        falloff = exact_product(
            falloff, to_fractions(within_rim(glow, first, step), within_rim(glow, second, step)));
    }
    return veiled(glow, falloff, linear);
}

/* The sine of the angle from the middle of the cone's edge, scaled to go from 0 to AT_CORE across
 * that edge. A hard edge is still a sample wide. */
INLINE I32 across_cone_edge(const Cone *cone, Points p, float step)
{
    const F32 along = p.x * cone->axis[0] + p.y * cone->axis[1];
    const F32 aside = abs_f32(p.y * cone->axis[0] - p.x * cone->axis[1]);
    F32 inside = along * cone->middle[1] - aside * cone->middle[0];
    /* Opposite a sliver of light or dark the sine is small again, and the cosine makes it up. */
    if (cone->middle[1] < 0.25F)
        inside += min_f32(along * cone->middle[0] + aside * cone->middle[1], splat_f32(0)) *
                  (cone->middle[0] > 0 ? 2.0F : -2.0F);
    const F32 width = max_f32(distance_to(p) * (cone->blur / AT_CORE), splat_f32(step / AT_CORE));
    return truncate_f32(clamp_f32(inside / width, -4 * AT_CORE, 4 * AT_CORE)) + AT_CORE / 2;
}

INLINE I16 depth_in_cone(const Cone *cone, Points first, Points second, float step)
{
    return narrow_i32(across_cone_edge(cone, first, step), across_cone_edge(cone, second, step));
}

INLINE U16 cone_shape(I16 depth) { return smoothed(linear_falloff(depth)); }

INLINE Pixels cookie_pixels(const Cookie *cookie, Points p, float step, F32 *coverage)
{
    const F32 u = placed(cookie->place.u, p), v = placed(cookie->place.v, p);
    const float samples = samples_along(cookie->place.u, step);
    *coverage = share_within(u, samples) * share_within(v, samples);
    return sample_bilinear(cookie->texels, cookie->width * 4,
                           clamped_taps(u * (float)cookie->width, cookie->width),
                           clamped_taps(v * (float)cookie->height, cookie->height));
}

INLINE Colours colours_of(Pixels first, Pixels second)
{
    const U16 red_green = low_words(first, second), blue_alpha = high_words(first, second);
    return (Colours){{(red_green & 255) * 257, (red_green >> 8) * 257, (blue_alpha & 255) * 257}};
}

INLINE Colours cookie_shape(const Cookie *cookie, Points first, Points second, float step)
{
    F32 coverage[2];
    Colours colours = colours_of(cookie_pixels(cookie, first, step, &coverage[0]),
                                 cookie_pixels(cookie, second, step, &coverage[1]));
    for (int c = 0; c < 3; c++)
        colours.channel[c] =
            exact_product(colours.channel[c], to_fractions(coverage[0], coverage[1]));
    return colours;
}

/* min(shape * gain, 1), with the gain in 65536ths. */
INLINE U16 amplified(U16 shape, uint32_t gain)
{
    if (gain == ONE + 1) return shape;
    const U16 part = mul_high_u16(shape, splat_u16((uint16_t)gain)),
              whole = splat_u16((uint16_t)(gain >> 16));
    return gain <= ONE ? part
                       : add_sat_u16(part, shape * whole | (U16)(mul_high_u16(shape, whole) != 0));
}

INLINE U16 with_light(U16 darkness, U16 light, rush_light_blend blend)
{
    switch (blend) {
    case RUSH_LIGHT_BLEND_SCREEN: return darkness - mul_high_u16(darkness, light);
    case RUSH_LIGHT_BLEND_ADD: return sub_sat_u16(darkness, light);
    default: return min_u16(darkness, complement(light));
    }
}

#endif
