#include "kernels/convert.h"

#include "base/buffer.h"
#include "kernels/pixel.h"
#include "kernels/tile/prefetch.h"

/* Each converts LANES16 pixels. */
typedef void Conversion(const uint8_t *from, uint8_t *to, rush_format format);

INLINE void read_vector(const uint8_t *from, uint8_t *to, rush_format format)
{
    U32Pair pixels;
    if (format == RUSH_FORMAT_A8) {
        const U16 alpha = load_bytes_u16(from) * 257;
        pixels = join_words(alpha, alpha);
    } else if (format == RUSH_FORMAT_RGB565) {
        const U16 packed = load_u16(from);
        const U16 r = (packed >> 11) * 33 >> 2, g = (packed >> 5 & 63) * 65 >> 4,
                  b = (packed & 31) * 33 >> 2;
        pixels = join_words(r | g << 8, b | 0xff00);
    } else {
        const uint32_t opaque = has_alpha(format) ? 0 : ALPHA_BITS;
        pixels = (U32Pair){load_u32(from) | opaque, load_u32(from + VECTOR_BYTES) | opaque};
        if (has_blue_first(format))
            pixels = (U32Pair){swap_red_and_blue(pixels.first), swap_red_and_blue(pixels.second)};
    }
    store_u32(to, pixels.first);
    store_u32(to + VECTOR_BYTES, pixels.second);
}

INLINE void write_vector(const uint8_t *from, uint8_t *to, rush_format format)
{
    const Pixels pixels[2] = {load_u32(from), load_u32(from + VECTOR_BYTES)};
    if (format == RUSH_FORMAT_A8) {
        store_bytes_u16(to, high_words(pixels[0], pixels[1]) >> 8);
    } else if (format == RUSH_FORMAT_RGB565) {
        const U16 rg = low_words(pixels[0], pixels[1]), ba = high_words(pixels[0], pixels[1]);
        store_u16(to, divide_by_255((rg & 255) * 31) << 11 | divide_by_255((rg >> 8) * 63) << 5 |
                          divide_by_255((ba & 255) * 31));
    } else {
        for (int half = 0; half < 2; half++, to += VECTOR_BYTES) {
            const Pixels ordered =
                has_blue_first(format) ? swap_red_and_blue(pixels[half]) : pixels[half];
            store_u32(to, has_alpha(format)
                              ? ordered
                              : (ordered & ~ALPHA_BITS) | (load_u32(to) & ALPHA_BITS));
        }
    }
}

INLINE void premultiply_vector(const uint8_t *from, uint8_t *to, rush_format format)
{
    (void)format;
    store_u32(to, premultiply(load_u32(from)));
    store_u32(to + VECTOR_BYTES, premultiply(load_u32(from + VECTOR_BYTES)));
}

INLINE void unpremultiply_vector(const uint8_t *from, uint8_t *to, rush_format format)
{
    (void)format;
    store_u32(to, unpremultiply(load_u32(from)));
    store_u32(to + VECTOR_BYTES, unpremultiply(load_u32(from + VECTOR_BYTES)));
}

/* The sizes are bytes a pixel. The row's tail goes through scratch vectors. */
INLINE void convert_row(Conversion convert, rush_format format, const uint8_t *from,
                        size_t from_size, uint8_t *to, size_t to_size, int32_t count)
{
    for (; count >= LANES16; count -= LANES16, from += LANES16 * from_size, to += LANES16 * to_size)
        convert(from, to, format);
    if (count == 0) return;
    uint8_t in[2 * VECTOR_BYTES] = {0}, out[2 * VECTOR_BYTES] = {0};
    memcpy(in, from, (size_t)count * from_size);
    memcpy(out, to, (size_t)count * to_size);
    convert(in, out, format);
    memcpy(to, out, (size_t)count * to_size);
}

static void read_row(const void *from, rush_format format, uint32_t *rgba, int32_t count)
{
    convert_row(read_vector, format, from, (size_t)format_size(format), (uint8_t *)rgba, 4, count);
}

static void write_row(const uint32_t *rgba, void *to, rush_format format, int32_t count)
{
    convert_row(write_vector, format, (const uint8_t *)rgba, 4, to, (size_t)format_size(format),
                count);
}

/* Callers pass constants for the last two in the common case, so that it gets a loop of its own. */
INLINE void convert_piece(rush_buffer piece, uint32_t *rgba, bool reading, rush_format format,
                          int32_t width)
{
    const size_t size = (size_t)format_size(format);
    for (int32_t y = 0; y < piece.height; y++, rgba += TILE) {
        uint8_t *row = (uint8_t *)piece.pixels + y * piece.stride;
        if (reading)
            convert_row(read_vector, format, row, size, (uint8_t *)rgba, 4, width);
        else
            convert_row(write_vector, format, (const uint8_t *)rgba, 4, row, size, width);
        if (!reading) prefetch_next_tile(row, size);
    }
}

static void convert_tile(const rush_buffer *piece, uint32_t *rgba, bool reading)
{
    if (piece->format != RUSH_FORMAT_RGB565 || piece->width != TILE)
        convert_piece(*piece, rgba, reading, piece->format, piece->width);
    else if (reading)
        convert_piece(*piece, rgba, true, RUSH_FORMAT_RGB565, TILE);
    else
        convert_piece(*piece, rgba, false, RUSH_FORMAT_RGB565, TILE);
}

static void read_piece(const rush_buffer *piece, uint32_t *rgba)
{
    convert_tile(piece, rgba, true);
}

static void write_piece(const uint32_t *rgba, const rush_buffer *piece)
{
    convert_tile(piece, (uint32_t *)rgba, false);
}

static void premultiply_row(void *pixels, int32_t count)
{
    convert_row(premultiply_vector, RUSH_FORMAT_RGBA8, pixels, 4, pixels, 4, count);
}

static void unpremultiply_row(void *pixels, int32_t count)
{
    convert_row(unpremultiply_vector, RUSH_FORMAT_RGBA8, pixels, 4, pixels, 4, count);
}

const ConvertKernels KERNEL_TABLE(convert_kernels) = {
    read_row, write_row, read_piece, write_piece, premultiply_row, unpremultiply_row};
