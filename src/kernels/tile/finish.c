#include "kernels/tile/finish.h"

#include "base/buffer.h"
#include "kernels/tile/highlight.h"
#include "kernels/tile/knots.h"
#include "kernels/tile/prefetch.h"
#include "simd/partial.h"

/* Bayer's 8 by 8 matrix; tiles are fixed to the world, so it is too. The thresholds keep clear of 0
 * and 255 by more than the sums' rounding errors, so that black stays black. */
INLINE U16 dither_thresholds(int32_t x, int32_t y)
{
    static const uint8_t reversed_and_spread[8] = {0, 16, 4, 20, 1, 17, 5, 21};
    const U16 columns = (U16)lane_numbers_i16() + (uint16_t)x;
    const U16 across = (columns & 1) << 4 | (columns & 2) << 1 | (columns & 4) >> 2;
    const uint16_t down = reversed_and_spread[y & 7];
    return (((across ^ down) << 1 | down) * 15 >> 2) + 10;
}

/* Added to darkness, so that light's halves round up. */
enum { TO_NEAREST = 127 };

/* From 0..ONE to 256ths of a level. */
INLINE U16 to_levels(U16 fraction) { return fraction - (fraction >> 8); }

/* The first three are darkness and the last is alpha, each in its high byte. */
INLINE void store_light(uint32_t *to, const U16 darkness[3], const U16 *alpha)
{
    U16 low = complement(darkness[0] >> 8 | (darkness[1] & 0xff00)),
        high = complement(darkness[2] >> 8);
    if (alpha) {
        const U16 both = *alpha >> 8 | (*alpha & 0xff00);
        low = (U16)min_u8((U8)low, (U8)both);
        high = (U16)min_u8((U8)high, (U8)both);
    }
    const U32Pair pixels = join_words(low, high);
    store_u32(to, pixels.first);
    store_u32(to + LANES32, pixels.second);
}

/* Callers pass constants for the last three, so that each case gets a loop of its own. */
INLINE void resolve_as(Sum sum, TilePixels *restrict lightmap, bool detailed, bool translucent,
                       bool dither)
{
    const int order[3] = {sum.blue_first ? 2 : 0, 1, sum.blue_first ? 0 : 2};
    FOR_EACH_VECTOR (x)
        for (int32_t knot = 0; knot + 1 < KNOTS; knot++) {
            Slope slopes[3];
            for (int c = 0; c < 3; c++)
                slopes[c] =
                    between_knots(to_levels(load_u16(&sum.knots->rows[knot][order[c]][x])),
                                  to_levels(load_u16(&sum.knots->rows[knot + 1][order[c]][x])));
#pragma GCC unroll 8
            for (int32_t row = 0; row < KNOT_SPACING; row++) {
                const int32_t y = knot * KNOT_SPACING + row;
                const U16 rounding = dither ? dither_thresholds(x, row) : splat_u16(TO_NEAREST);
                const U16 alpha =
                    translucent ? to_levels(load_at(sum.alpha, x, y)) : splat_u16(0xff00);
                U16 darkness[3];
                for (int c = 0; c < 3; c++) {
                    darkness[c] = next_row(&slopes[c]);
                    if (detailed)
                        darkness[c] = mul_high_u16(darkness[c],
                                                   load_at(&sum.darkness->channel[order[c]], x, y));
                    darkness[c] = add_sat_u16(darkness[c], 0xff00 - alpha + rounding);
                }
                const U16 rounded_alpha = alpha + 128;
                store_light(&lightmap->rows[y][x], darkness, translucent ? &rounded_alpha : NULL);
            }
        }
}

static void resolve(const Sum *sum, TilePixels *lightmap)
{
    if (sum->alpha)
        resolve_as(*sum, lightmap, true, true, sum->dither);
    else if (sum->dither && sum->darkness)
        resolve_as(*sum, lightmap, true, false, true);
    else if (sum->dither)
        resolve_as(*sum, lightmap, false, false, true);
    else if (sum->darkness)
        resolve_as(*sum, lightmap, true, false, false);
    else
        resolve_as(*sum, lightmap, false, false, false);
}

static void resolve_row(const Knots *knots, bool blue_first, TilePixels *lightmap)
{
    FOR_EACH_VECTOR (x) {
        U16 darkness[3];
        for (int c = 0; c < 3; c++)
            darkness[c] =
                to_levels(load_u16(&knots->rows[0][blue_first ? 2 - c : c][x])) + TO_NEAREST;
        store_light(&lightmap->rows[0][x], darkness, NULL);
    }
}

/* Where the lightmap is transparent the picture stays as it is, and so does its fourth byte. */
INLINE Pixels multiply_keeping_alpha(Pixels lightmap, Pixels picture)
{
    const U16 gap = alpha_channels(invert_u32(lightmap));
    return modulate(picture, add_pixels(lightmap, from_channels(gap, gap)));
}

/* mix(S, D.rgb, D.a (1 - a)) + a Lc */
INLINE Pixels under_veil(Pixels picture, Pixels lightmap, Pixels beams, uint32_t veil)
{
    const U16 a = alpha_channels(
        (Pixels)max_u8((U8)(beams << 8), max_u8((U8)(beams << 16), (U8)(beams << 24))));
    const Pixels darkness = scale_pixels(splat_u32(veil), sub_sat_u16(alpha_channels(lightmap), a));
    const Pixels dimmed = scale_pixels(picture, alpha_channels(invert_u32(darkness)));
    return with_highlight((dimmed & ~ALPHA_BITS) | (picture & ALPHA_BITS),
                          add_pixels(darkness, scale_pixels(beams, a)));
}

INLINE Pixels lit_with_beams(const Lighting *lighting, Pixels lightmap, Pixels beams,
                             Pixels picture)
{
    switch (lighting->blend) {
    case RUSH_SCENE_BLEND_MULTIPLY: picture = multiply_keeping_alpha(lightmap, picture); break;
    case RUSH_SCENE_BLEND_SHADOW:
        picture = under_veil(picture, lightmap, beams, lighting->veil);
        break;
    case RUSH_SCENE_BLEND_ADDITIVE: picture = with_highlight(picture, beams); break;
    case RUSH_SCENE_BLEND_CANVAS: picture = canvas_multiply(lightmap, picture); break;
    }
    return lighting->highlight
               ? with_highlight(picture, scale_pixels(beams, splat_u16(lighting->highlight)))
               : picture;
}

typedef enum { COPY, MODULATE, MULTIPLY, CANVAS, MODULATE_AND_ADD, BEAMS, BEAMS_ON_OPAQUE } Method;

INLINE Pixels lit(const Lighting *lighting, Method method, int32_t at, Pixels picture)
{
    const Pixels lightmap = held_u32(load_u32(lighting->lightmap + at));
    switch (method) {
    case COPY: return lightmap;
    case MODULATE: return modulate(picture, lightmap);
    case MULTIPLY: return multiply_keeping_alpha(lightmap, picture);
    case CANVAS: return canvas_multiply(lightmap, picture);
    case MODULATE_AND_ADD:
        return add_pixels(
            modulate(picture, lightmap),
            scale_pixels(load_u32(lighting->beams + at), splat_u16(lighting->highlight)) &
                ~ALPHA_BITS);
    case BEAMS: return lit_with_beams(lighting, lightmap, load_u32(lighting->beams + at), picture);
    default:
        return (lit_with_beams(lighting, lightmap, load_u32(lighting->beams + at),
                               picture | ALPHA_BITS) &
                ~ALPHA_BITS) |
               (picture & ALPHA_BITS);
    }
}

/* A last partial vector reads past the lightmap's row, so a spare vector must follow the tile. */
INLINE void light_rows(Lighting lighting, rush_buffer piece, int32_t width, Method method)
{
    for (int32_t y = 0; y < piece.height; y++) {
        uint8_t *row = (uint8_t *)piece.pixels + y * piece.stride;
        prefetch_next_tile(row, 4);
        int32_t x = 0;
        for (; x + LANES32 <= width; x += LANES32)
            store_u32(row + 4 * x, lit(&lighting, method, y * lighting.stride + x,
                                       held_u32(load_u32(row + 4 * x))));
        if (x == width) continue;
        const int32_t bytes = 4 * (width - x);
        store_partial(
            row + 4 * x,
            lit(&lighting, method, y * lighting.stride + x, load_partial(row + 4 * x, bytes)),
            bytes);
    }
}

INLINE void light_by(const Lighting *lighting, const rush_buffer *piece, Method method)
{
    if (piece->width == TILE)
        light_rows(*lighting, *piece, TILE, method);
    else
        light_rows(*lighting, *piece, piece->width, method);
}

static void light(const Lighting *lighting, const rush_buffer *piece)
{
    const bool translucent = has_alpha(piece->format);
    const bool multiplies =
        lighting->blend == RUSH_SCENE_BLEND_MULTIPLY || lighting->blend == RUSH_SCENE_BLEND_CANVAS;
    if (lighting->beams && translucent)
        light_by(lighting, piece, BEAMS);
    else if (lighting->beams && lighting->opaque && multiplies)
        light_by(lighting, piece, MODULATE_AND_ADD);
    else if (lighting->beams)
        light_by(lighting, piece, BEAMS_ON_OPAQUE);
    else if (lighting->blend == RUSH_SCENE_BLEND_CANVAS && translucent)
        light_by(lighting, piece, CANVAS);
    else if (lighting->opaque)
        light_by(lighting, piece, MODULATE);
    else
        light_by(lighting, piece, MULTIPLY);
}

static void copy(const uint32_t *pixels, int32_t stride, const rush_buffer *piece)
{
    light_by(&(Lighting){.lightmap = pixels, .stride = stride}, piece, COPY);
}

/* `most` is 31 or 63. The threshold keeps clear of 0 and 255 by as much as widening a channel to 8
 * bits can be out, so that a colour which RGB565 holds is left alone. */
INLINE U16 dithered(U16 channel, uint16_t most, U16 threshold)
{
    const uint16_t margin = (uint16_t)(most * 3 / 4);
    const U16 offset = margin + (threshold * (uint16_t)(255 - 2 * margin) >> 8);
    return divide_by_255(
        (mul_high_u16(channel * most + offset + 1, splat_u16(257)) * (uint16_t)(255 * 255 / most)));
}

static void dither_to_565(TilePixels *pixels)
{
    for (int32_t y = 0; y < TILE; y++)
        FOR_EACH_VECTOR (x) {
            uint32_t *at = &pixels->rows[y][x];
            const U16 low = low_words(load_u32(at), load_u32(at + LANES32)),
                      high = high_words(load_u32(at), load_u32(at + LANES32));
            const U16 threshold =
                dither_thresholds(x + 3, y + 5); /* out of step with the lightmap's */
            const U32Pair rounded = join_words(dithered(low & 255, 31, threshold) |
                                                   dithered(low >> 8, 63, threshold) << 8,
                                               dithered(high & 255, 31, threshold) | 0xff00);
            store_u32(at, rounded.first);
            store_u32(at + LANES32, rounded.second);
        }
}

const FinishKernels KERNEL_TABLE(finish_kernels) = {resolve, resolve_row, light, copy,
                                                    dither_to_565};
