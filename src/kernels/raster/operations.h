/* What each canvas operation makes of a premultiplied source S and destination D. */
#ifndef RUSH_KERNELS_RASTER_OPERATIONS_H
#define RUSH_KERNELS_RASTER_OPERATIONS_H

#include "kernels/pixel.h"

#include <rushlight/raster.h>

/* In a mask, each byte is a pixel and its own alpha. */
INLINE Pixels times_alpha(Pixels p, Pixels of, bool is_mask)
{
    return is_mask ? modulate(p, of) : scale_pixels(p, alpha_channels(of));
}

/* a x.alpha + b y.alpha, rounded once. */
INLINE Pixels weighted_sum(Pixels a, Pixels x, Pixels b, Pixels y, bool is_mask)
{
    const U16 x_even = is_mask ? even_channels(x) : alpha_channels(x);
    const U16 y_even = is_mask ? even_channels(y) : alpha_channels(y);
    const U16 x_odd = is_mask ? odd_channels(x) : x_even,
              y_odd = is_mask ? odd_channels(y) : y_even;
    return from_channels(divide_by_255(even_channels(a) * x_even + even_channels(b) * y_even),
                         divide_by_255(odd_channels(a) * x_odd + odd_channels(b) * y_odd));
}

/* No byte can carry into the next. */
INLINE Pixels screen(Pixels s, Pixels d) { return s + modulate(invert_u32(s), d); }

INLINE Pixels operate(rush_operation operation, Pixels s, Pixels d, bool is_mask)
{
    const Pixels not_s = invert_u32(s), not_d = invert_u32(d);
    switch (operation) {
    case RUSH_OP_SOURCE_OVER: return source_over(s, d);
    case RUSH_OP_SOURCE_IN: return times_alpha(s, d, is_mask);
    case RUSH_OP_SOURCE_OUT: return times_alpha(s, not_d, is_mask);
    case RUSH_OP_SOURCE_ATOP: return weighted_sum(s, d, d, not_s, is_mask);
    case RUSH_OP_DESTINATION_OVER: return source_over(d, s);
    case RUSH_OP_DESTINATION_IN: return times_alpha(d, s, is_mask);
    case RUSH_OP_DESTINATION_OUT: return times_alpha(d, not_s, is_mask);
    case RUSH_OP_DESTINATION_ATOP: return weighted_sum(d, s, s, not_d, is_mask);
    case RUSH_OP_XOR: return weighted_sum(s, not_d, d, not_s, is_mask);
    case RUSH_OP_LIGHTER: return add_pixels(s, d);
    case RUSH_OP_MULTIPLY: return canvas_multiply(s, d);
    case RUSH_OP_SCREEN: return screen(s, d);
    case RUSH_OP_DARKEN: return (Pixels)min_u8((U8)source_over(s, d), (U8)source_over(d, s));
    case RUSH_OP_LIGHTEN: return (Pixels)max_u8((U8)source_over(s, d), (U8)source_over(d, s));
    default: return s;
    }
}

#endif
