/* Pixels that the caller owns. */
#ifndef RUSHLIGHT_BUFFER_H
#define RUSHLIGHT_BUFFER_H

#include "base.h"

/* The 8-bit formats are named by their bytes' order in memory. */
typedef enum rush_format {
    RUSH_FORMAT_RGBA8, /* premultiplied */
    RUSH_FORMAT_BGRA8,
    RUSH_FORMAT_RGBX8, /* opaque: the fourth byte is ignored and kept */
    RUSH_FORMAT_BGRX8,
    RUSH_FORMAT_RGB565, /* native 16-bit words, red in the high bits */
    RUSH_FORMAT_A8,
} rush_format;

/* No alignment is asked of `pixels` or `stride`. */
typedef struct rush_buffer {
    void *pixels; /* the top left pixel */
    int32_t width, height;
    ptrdiff_t stride; /* bytes from a row to the one below it; negative if stored bottom up */
    rush_format format;
} rush_buffer;

/* Bytes a pixel, or 0 if there is no such format. */
RUSH_API int32_t rush_format_size(rush_format format);

#endif
