#include "io/pixels.h"

#include "base/buffer.h"
#include "base/maths.h"
#include "io/error.h"

#include <rushlight/limits.h>
#include <string.h>

static rush_status find_fault(const char *name, const rush_buffer *picture)
{
    const int width = picture->width, height = picture->height;
    if (!rush_format_size(picture->format))
        return IO_FAIL(RUSH_ERROR_ARGUMENT, name, "there is no format %d", (int)picture->format);
    if (width < 1 || height < 1)
        return IO_FAIL(RUSH_ERROR_ARGUMENT, name, "%dx%d holds no pixels", width, height);
    if (width > RUSH_MAX_SIDE || height > RUSH_MAX_SIDE)
        return IO_FAIL(RUSH_ERROR_LIMIT, name, "%dx%d is past the limit of %d a side", width,
                       height, RUSH_MAX_SIDE);
    if (!picture->pixels) return IO_FAIL(RUSH_ERROR_ARGUMENT, name, "pixels must not be null");
    const int row = width * format_size(picture->format);
    if (picture->stride < row && picture->stride > -row)
        return IO_FAIL(RUSH_ERROR_ARGUMENT, name, "stride is %d, but a row takes %d bytes",
                       (int)picture->stride, row);
    return success();
}

rush_status rush_check_pixels(const char *name, const rush_buffer *picture)
{
    if (!picture) return null_argument(name);
    rush_status status = find_fault(name, picture);
    if (status.code != RUSH_OK) status.field = name;
    return status;
}

static void from_32_bits(const uint8_t *restrict in, size_t count, bool blue_first, bool opaque,
                         uint8_t *restrict out)
{
    /* Whole words, so that the loop vectorises. Every supported CPU is little-endian. */
    const uint32_t alpha = opaque ? 0xff000000 : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, in + 4 * i, 4);
        const uint32_t swapped = (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
        pixel = (blue_first ? swapped : pixel) | alpha;
        memcpy(out + 4 * i, &pixel, 4);
    }
}

static void from_rgb565(const uint8_t *restrict in, size_t count, uint8_t *restrict out)
{
    for (size_t i = 0; i < count; i++, out += 4) {
        uint16_t pixel;
        memcpy(&pixel, in + 2 * i, 2);
        const int r = pixel >> 11, g = pixel >> 5 & 63, b = pixel & 31;
        out[0] = (uint8_t)(r << 3 | r >> 2);
        out[1] = (uint8_t)(g << 2 | g >> 4);
        out[2] = (uint8_t)(b << 3 | b >> 2);
        out[3] = 255;
    }
}

const uint8_t *rush_rgba_row(const rush_buffer *picture, int32_t y, uint8_t *scratch)
{
    const uint8_t *row = pixel_at(picture, 0, y);
    const size_t count = (size_t)picture->width;
    const rush_format format = picture->format;
    if (format == RUSH_FORMAT_RGBA8) return row;
    if (format == RUSH_FORMAT_A8)
        for (size_t i = 0; i < count; i++) memset(scratch + 4 * i, row[i], 4);
    else if (format == RUSH_FORMAT_RGB565)
        from_rgb565(row, count, scratch);
    else
        from_32_bits(row, count, has_blue_first(format), !has_alpha(format), scratch);
    return scratch;
}

void rush_premultiply_rgba(uint8_t *rgba, size_t count)
{
    for (; count > 0; count--, rgba += 4) {
        const int alpha = rgba[3];
        if (alpha == 255) continue;
        for (int c = 0; c < 3; c++) rgba[c] = (uint8_t)((rgba[c] * alpha + 127) / 255);
    }
}

void rush_unpremultiply_rgba(uint8_t *rgba, size_t count)
{
    for (; count > 0; count--, rgba += 4) {
        const int alpha = rgba[3];
        if (alpha == 255 || alpha == 0) continue;
        for (int c = 0; c < 3; c++)
            rgba[c] = (uint8_t)min_int((rgba[c] * 255 + alpha / 2) / alpha, 255);
    }
}
