#include "io/image_read.h"

#include "io/error.h"
#include "io/file.h"
#include "io/paths.h"
#include "io/pixels.h"

#include <libdeflate.h>
#include <rushlight/io.h>
#include <rushlight/limits.h>
#include <stdlib.h>
#include <string.h>

/* stb inflates a PNG's data to its end, whatever size the header gives, and its allocator takes no
 * context. This bounds the blocks of the image that the thread is decoding. */
static _Thread_local size_t largest_block;

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) calloc(1, size) /* a damaged file must not show what memory held */
#define STBI_REALLOC(block, size) ((size_t)(size) <= largest_block ? realloc(block, size) : NULL)
#define STBI_FREE(block) free(block)
#include <stb_image.h>

static uint32_t big_endian(const uint8_t *b)
{
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static bool is_png(Bytes file)
{
    return file.size >= 8 && memcmp(file.data, "\x89PNG\r\n\x1a\n", 8) == 0;
}

/* stb skips the checksums, and would decode a damaged file to the wrong pixels. A chunk is a
 * length, a type, data and a checksum; a type in lower case marks one that decoders may skip. */
static bool has_sound_chunks(Bytes png)
{
    enum { OVERHEAD = 12, LOWER_CASE = 32 };
    for (size_t at = 8; png.size - at >= OVERHEAD;) {
        const uint8_t *type = png.data + at + 4;
        const size_t length = big_endian(png.data + at);
        if (length > png.size - at - OVERHEAD) return false;
        if (!(type[0] & LOWER_CASE) &&
            libdeflate_crc32(0, type, 4 + length) != big_endian(type + 4 + length))
            return false;
        if (memcmp(type, "IEND", 4) == 0) return true;
        at += length + OVERHEAD;
    }
    return false;
}

/* stb makes up zeros past a file's end. Reading through callbacks lets us notice. */
typedef struct {
    Bytes rest;
    const char *read_ahead; /* stb's own buffer, which it may try to fill past the end */
    bool cut_short;
} Source;

static void skip_bytes(void *user, int count)
{
    Bytes *rest = &((Source *)user)->rest;
    const size_t skipped = (size_t)count < rest->size ? (size_t)count : rest->size;
    *rest = (Bytes){rest->data + skipped, rest->size - skipped};
}

static int read_bytes(void *user, char *into, int wanted)
{
    Source *source = user;
    if (!source->read_ahead) source->read_ahead = into;
    const int count = (size_t)wanted < source->rest.size ? wanted : (int)source->rest.size;
    if (count < wanted && (count == 0 || into != source->read_ahead)) source->cut_short = true;
    memcpy(into, source->rest.data, (size_t)count);
    skip_bytes(source, count);
    return count;
}

static int at_end(void *user) { return ((Source *)user)->rest.size == 0; }

static rush_status check_size(const char *path, int width, int height, int64_t texels_taken)
{
    if (width < 1 || height < 1) return IO_FAIL(RUSH_ERROR_FORMAT, path, "the image is empty");
    if (width > RUSH_MAX_SIDE || height > RUSH_MAX_SIDE)
        return IO_FAIL(RUSH_ERROR_LIMIT, path, "%dx%d is past the limit of %d a side", width,
                       height, RUSH_MAX_SIDE);
    const int64_t texels = texels_taken + (int64_t)width * height;
    if (texels > RUSH_MAX_SCENE_TEXELS)
        return IO_FAIL(RUSH_ERROR_LIMIT, path,
                       "%dx%d makes %.0f texels in all, past the limit of %d", width, height,
                       (double)texels, RUSH_MAX_SCENE_TEXELS);
    return success();
}

static rush_status read_size(const char *path, Bytes file, int *width, int *height)
{
    if (!is_png(file) && !rush_names_other_format(path))
        return IO_FAIL(RUSH_ERROR_FORMAT, path,
                       "not a PNG image (a JPEG, BMP or TGA needs that extension)");
    if (is_png(file) && !has_sound_chunks(file))
        return IO_FAIL(RUSH_ERROR_FORMAT, path, "the image is damaged or cut short");
    if (!stbi_info_from_memory(file.data, (int)file.size, width, height, NULL))
        return IO_FAIL(RUSH_ERROR_FORMAT, path,
                       "the image's header is damaged, of an unknown kind or past the size limit");
    if (*height < 0 && *height > INT32_MIN) *height = -*height; /* a BMP stored top down */
    return success();
}

static rush_status decode(const char *path, Bytes file, int width, int height, rush_image *image)
{
    /* Up to 8 bytes a texel and a few a row, in blocks that grow by doubling. */
    largest_block = 2 * (8 * ((size_t)width + 1) * ((size_t)height + 8) + file.size) + 4096;
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    Source source = {.rest = file};
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, NULL, 4);
    if (!pixels || source.cut_short) {
        free(pixels);
        const char *reason = source.cut_short ? "it is cut short" : stbi_failure_reason();
        if (reason && strcmp(reason, "outofmem") == 0)
            return IO_FAIL(RUSH_ERROR_MEMORY, path,
                           "out of memory, or more data than an image of %dx%d holds", width,
                           height);
        return IO_FAIL(RUSH_ERROR_FORMAT, path, "cannot decode the image: %s",
                       reason ? reason : "it is damaged");
    }
    *image = (rush_image){pixels, width, height, 4 * (ptrdiff_t)width, RUSH_FORMAT_RGBA8, true};
    return success();
}

static rush_status parse(const char *path, Bytes file, int64_t texels_taken, rush_image *image)
{
    int width = 0, height = 0;
    TRY(read_size(path, file, &width, &height));
    TRY(check_size(path, width, height, texels_taken));
    return decode(path, file, width, height, image);
}

rush_status rush_read_scene_image(const char *path, int64_t texels_taken, rush_image *image)
{
    Bytes file;
    TRY(rush_read_file(path, &file));
    const rush_status status = parse(path, file, texels_taken, image);
    free(file.data);
    return status;
}

rush_status rush_read_image(const char *path, rush_image *image)
{
    IO_REQUIRE(path);
    IO_REQUIRE(image);
    return rush_read_scene_image(path, 0, image);
}

rush_status rush_read_picture(const char *path, rush_buffer *picture)
{
    IO_REQUIRE(picture);
    rush_image image = {0};
    TRY(rush_read_image(path, &image));
    *picture =
        (rush_buffer){(void *)image.pixels, image.width, image.height, image.stride, image.format};
    rush_premultiply_rgba(picture->pixels, (size_t)image.width * (size_t)image.height);
    return success();
}

void rush_free(const void *block) { free((void *)block); }
