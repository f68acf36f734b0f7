#include "io/png_write.h"

#include "base/buffer.h"
#include "io/error.h"
#include "io/file.h"
#include "io/pixels.h"

#include <libdeflate.h>
#include <rushlight/io.h>
#include <stdlib.h>
#include <string.h>

static unsigned char *deflate_rows(const unsigned char *rows, int size, int *deflated_size)
{
    enum { FASTEST_LEVEL = 1 };
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    if (!compressor) return NULL;
    const size_t room = libdeflate_zlib_compress_bound(compressor, (size_t)size);
    unsigned char *deflated = malloc(room);
    if (deflated)
        *deflated_size = (int)libdeflate_zlib_compress(compressor, rows, size, deflated, room);
    libdeflate_free_compressor(compressor);
    return deflated;
}

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#define STBIW_ZLIB_COMPRESS(rows, size, deflated_size, level)                                      \
    deflate_rows(rows, size, deflated_size)
#include <stb_image_write.h>

/* stb takes the filter from a variable. Setting it as the program loads leaves nothing to race. */
__attribute__((constructor)) static void choose_filter(void)
{
    enum { UP_FILTER = 2 };
    stbi_write_force_png_filter = UP_FILTER;
}

/* False if a pixel is not opaque. It writes one byte past the row's end. */
static bool pack_rgb(const uint8_t *rgba, size_t count, uint8_t *rgb)
{
    uint8_t alpha = 255;
    for (size_t i = 0; i < count; i++) {
        memcpy(rgb + 3 * i, rgba + 4 * i, 4);
        alpha &= rgba[4 * i + 3];
    }
    return alpha == 255;
}

/* Lays the picture out as a PNG holds it, and gives the number of channels: alpha is left out where
 * it says nothing. `packed` has room for the picture as RGBA8, and one more row. */
static int pack(const rush_buffer *picture, StoredAlpha alpha, uint8_t *packed)
{
    const size_t width = (size_t)picture->width, height = (size_t)picture->height;
    uint8_t *scratch = packed + 4 * width * height;
    bool opaque = true;
    for (int32_t y = 0; y < picture->height && opaque; y++)
        opaque = pack_rgb(rush_rgba_row(picture, y, scratch), width, packed + 3 * width * y);
    if (opaque) return 3;

    for (int32_t y = 0; y < picture->height; y++) {
        uint8_t *row = packed + 4 * width * y;
        memcpy(row, rush_rgba_row(picture, y, scratch), 4 * width);
        if (alpha == ALPHA_STRAIGHT) rush_unpremultiply_rgba(row, width);
    }
    return 4;
}

static rush_status encode(const rush_buffer *picture, StoredAlpha alpha, void **bytes, size_t *size)
{
    IO_REQUIRE(picture);
    TRY(rush_check_pixels("picture", picture));
    uint8_t *packed = malloc(4 * (size_t)picture->width * ((size_t)picture->height + 1));
    if (!packed) return no_memory(NULL);
    const int channels = pack(picture, alpha, packed);
    int length = 0;
    void *png =
        stbi_write_png_to_mem(packed, 0, picture->width, picture->height, channels, &length);
    free(packed);
    if (!png) return no_memory(NULL);
    *bytes = png;
    *size = (size_t)length;
    return success();
}

rush_status rush_encode_png(const rush_buffer *picture, void **bytes, size_t *size)
{
    IO_REQUIRE(bytes);
    IO_REQUIRE(size);
    return encode(picture, ALPHA_STRAIGHT, bytes, size);
}

rush_status rush_write_png_as(const rush_buffer *picture, StoredAlpha alpha, const char *path)
{
    IO_REQUIRE(path);
    void *bytes = NULL;
    size_t size = 0;
    TRY(encode(picture, alpha, &bytes, &size));
    const rush_status status = rush_write_file(path, bytes, size);
    free(bytes);
    return status;
}

rush_status rush_write_png(const rush_buffer *picture, const char *path)
{
    return rush_write_png_as(picture, ALPHA_STRAIGHT, path);
}
