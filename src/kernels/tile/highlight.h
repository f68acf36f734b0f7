/* Adding light to a picture. */
#ifndef RUSH_KERNELS_HIGHLIGHT_H
#define RUSH_KERNELS_HIGHLIGHT_H

#include "kernels/pixel.h"

/* As far as the picture is opaque, so that its alpha is kept and stays premultiplied. Adding
 * nothing changes nothing, even where a colour is over its alpha. */
INLINE Pixels with_highlight(Pixels picture, Pixels highlight)
{
    const U16 alpha = alpha_channels(picture);
    return (Pixels)min_u8((U8)add_pixels(picture, scale_pixels(highlight, alpha)),
                          max_u8((U8)picture, (U8)from_channels(alpha, alpha)));
}

#endif
