/* Checking and addressing the caller's pixels. */
#ifndef RUSH_BASE_BUFFER_H
#define RUSH_BASE_BUFFER_H

#include <rushlight/buffer.h>

/* An empty buffer passes, and needs no pixels. */
rush_status rush_check_buffer(const rush_buffer *buffer);

static inline int32_t format_size(rush_format format)
{
    return format == RUSH_FORMAT_A8 ? 1 : format == RUSH_FORMAT_RGB565 ? 2 : 4;
}

static inline bool has_blue_first(rush_format format)
{
    return format == RUSH_FORMAT_BGRA8 || format == RUSH_FORMAT_BGRX8;
}

static inline bool has_alpha(rush_format format)
{
    return format == RUSH_FORMAT_RGBA8 || format == RUSH_FORMAT_BGRA8 || format == RUSH_FORMAT_A8;
}

static inline uint8_t *pixel_at(const rush_buffer *buffer, int32_t x, int32_t y)
{
    return (uint8_t *)buffer->pixels + y * buffer->stride +
           (ptrdiff_t)x * format_size(buffer->format);
}

#endif
