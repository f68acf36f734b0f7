/* Arithmetic on vectors of 8-bit premultiplied pixels. Alpha is each pixel's last byte. */
#ifndef RUSH_KERNELS_PIXEL_H
#define RUSH_KERNELS_PIXEL_H

#include "simd/lanes.h"

typedef U32 Pixels;

static const uint32_t ALPHA_BITS = 0xff000000;

/* Channels are worked on in 16-bit lanes, in two halves: red and blue, then green and alpha. */
INLINE U16 even_channels(Pixels p) { return (U16)p & 255; }
INLINE U16 odd_channels(Pixels p) { return (U16)p >> 8; }
INLINE Pixels from_channels(U16 even, U16 odd) { return (Pixels)(even | odd << 8); }

/* Each pixel's alpha, beside both of its channels in a half. */
INLINE U16 alpha_channels(Pixels p) { return spread_top_byte(p); }

/* The one rounding rule for bytes: x / 255 to the nearest, for x up to 255 * 255. */
INLINE U16 divide_by_255(U16 x) { return mul_high_u16(x + 128, splat_u16(257)); }

/* Channel by channel. */
INLINE Pixels modulate(Pixels a, Pixels b)
{
    return (Pixels)join_bytes(divide_by_255(even_channels(a) * even_channels(b)),
                              divide_by_255(mul_high_u16((U16)a & 0xff00, (U16)b & 0xff00)));
}

/* `factor` is 0..255, laid out as alpha_channels() gives it. */
INLINE Pixels scale_pixels(Pixels p, U16 factor)
{
    return (Pixels)join_bytes(divide_by_255(even_channels(p) * factor),
                              divide_by_255(odd_channels(p) * factor));
}

INLINE Pixels add_pixels(Pixels a, Pixels b) { return (Pixels)add_sat_u8((U8)a, (U8)b); }

INLINE Pixels source_over(Pixels source, Pixels destination)
{
    return add_pixels(source, scale_pixels(destination, alpha_channels(invert_u32(source))));
}

/* A canvas's multiply: S D + S (1 - D.a) + D (1 - S.a), for alpha too. */
INLINE Pixels canvas_multiply(Pixels source, Pixels destination)
{
    const U16 source_gap = alpha_channels(invert_u32(source)),
              destination_gap = alpha_channels(invert_u32(destination));
    const U16 s_even = even_channels(source), d_even = even_channels(destination);
    const U16 s_odd = odd_channels(source), d_odd = odd_channels(destination);
    return from_channels(divide_by_255(s_even * (d_even + destination_gap) + d_even * source_gap),
                         divide_by_255(s_odd * (d_odd + destination_gap) + d_odd * source_gap));
}

INLINE Pixels swap_red_and_blue(Pixels p)
{
    return (p & 0xff00ff00) | (p >> 16 & 255) | (p & 255) << 16;
}

INLINE Pixels premultiply(Pixels straight)
{
    return scale_pixels(straight | ALPHA_BITS, alpha_channels(straight));
}

/* To the nearest. A channel above its alpha gives 255, and no alpha gives 0. */
INLINE Pixels unpremultiply(Pixels p)
{
    const I32 alpha = (I32)(p >> 24);
    const F32 scale = 255 / to_f32(max_i32(alpha, splat_i32(1)));
    Pixels straight = p & ALPHA_BITS;
    for (int shift = 0; shift < 24; shift += 8) {
        /* The excess over a half outweighs the floats' error, and is under 1 / (2 alpha). */
        const F32 channel = to_f32(min_i32((I32)(p >> shift & 255), alpha));
        straight |= (Pixels)truncate_f32(channel * scale + 0.5005F) << shift;
    }
    return straight;
}

#endif
