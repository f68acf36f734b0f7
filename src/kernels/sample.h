/* Bilinear sampling of premultiplied pixels. */
#ifndef RUSH_KERNELS_SAMPLE_H
#define RUSH_KERNELS_SAMPLE_H

#include "kernels/pixel.h"

/* The two texels on either side of a position along one axis. */
typedef struct {
    I32 first, second;
    I32 weight; /* of the second, in 256ths */
} Taps;

/* `position` is in texels from the image's edge. Past either end, the end texel is used. */
INLINE Taps clamped_taps(F32 position, int32_t size)
{
    const I32 fixed = truncate_f32(clamp_f32(position - 0.5F, 0, (float)(size - 1)) * 256 + 0.5F);
    return (Taps){fixed >> 8, min_i32((fixed >> 8) + 1, splat_i32(size - 1)), fixed & 255};
}

/* Bytes in 16-bit lanes, and a weight in 256ths; the result is in 256ths too. */
INLINE U16 mix_channels(U16 a, U16 b, U16 weight) { return (a << 8) + (b - a) * weight; }

INLINE Pixels mix_pixels(Pixels a, Pixels b, I32 weight)
{
    const U16 both = (U16)(weight | weight << 16);
    const U16 even = mix_channels(even_channels(a), even_channels(b), both) + 128;
    const U16 odd = mix_channels(odd_channels(a), odd_channels(b), both) + 128;
    return (Pixels)(even >> 8 | (odd & 0xff00));
}

/* `stride` is in bytes. */
INLINE Pixels sample_bilinear(const void *texels, int32_t stride, Taps x, Taps y)
{
    const I32 upper = y.first * stride, lower = y.second * stride;
    const I32 left = x.first * 4, right = x.second * 4;
    U32Pair above, below;
    if (lane_bits(right != left + 4)) {
        above = (U32Pair){gather_u32(texels, upper + left), gather_u32(texels, upper + right)};
        below = (U32Pair){gather_u32(texels, lower + left), gather_u32(texels, lower + right)};
    } else {
        above = gather_pairs_u32(texels, upper + left);
        below = gather_pairs_u32(texels, lower + left);
    }
    return mix_pixels(mix_pixels(above.first, above.second, x.weight),
                      mix_pixels(below.first, below.second, x.weight), y.weight);
}

#endif
