#include "base/buffer.h"
#include "base/maths.h"
#include "io/error.h"
#include "io/pixels.h"

#include <rushlight/io.h>
#include <stdlib.h>
#include <string.h>

static int32_t pixel_difference(const uint8_t *a, const uint8_t *b)
{
    int32_t largest = 0;
    for (int c = 0; c < 4; c++) largest = max_int(largest, abs(a[c] - b[c]));
    return largest;
}

static void compare_row(const uint8_t *a, const uint8_t *b, int32_t width, int32_t y,
                        int32_t tolerance, rush_difference *found)
{
    if (memcmp(a, b, 4 * (size_t)width) == 0) return;
    for (int32_t x = 0; x < width; x++, a += 4, b += 4) {
        const int32_t difference = pixel_difference(a, b);
        found->count += difference > tolerance;
        if (difference > found->worst) *found = (rush_difference){found->count, difference, x, y};
    }
}

static void map_row(const uint8_t *a, const uint8_t *b, int32_t width, int32_t tolerance,
                    uint8_t *map)
{
    for (int32_t x = 0; x < width; x++, a += 4, b += 4, map += 4) {
        const int32_t difference = pixel_difference(a, b);
        const uint8_t grey = (uint8_t)((a[0] + a[1] + a[2]) / 8);
        const rush_colour red = {(uint8_t)min_int(191 + difference, 255), 0, 0, 255};
        const rush_colour shown =
            difference > tolerance ? red : (rush_colour){grey, grey, grey, 255};
        memcpy(map, &shown, 4);
    }
}

static rush_status check_partner(const char *name, const rush_buffer *picture, const rush_buffer *a)
{
    TRY(rush_check_pixels(name, picture));
    if (picture->width == a->width && picture->height == a->height) return success();
    return IO_FAIL(RUSH_ERROR_ARGUMENT, NULL, "%s is %dx%d, but a is %dx%d", name,
                   (int)picture->width, (int)picture->height, (int)a->width, (int)a->height);
}

rush_status rush_compare_pictures(const rush_buffer *a, const rush_buffer *b, int32_t tolerance,
                                  const rush_buffer *map, rush_difference *difference)
{
    IO_REQUIRE(difference);
    TRY(rush_check_pixels("a", a));
    TRY(check_partner("b", b, a));
    if (map) TRY(check_partner("map", map, a));
    if (map && map->format != RUSH_FORMAT_RGBA8)
        return IO_FAIL(RUSH_ERROR_ARGUMENT, NULL, "map must be RGBA8");
    if (tolerance < 0 || tolerance > 255)
        return IO_FAIL(RUSH_ERROR_ARGUMENT, NULL, "tolerance must be from 0 to 255, not %d",
                       (int)tolerance);

    const size_t row_size = 4 * (size_t)a->width;
    uint8_t *scratch = malloc(2 * row_size);
    if (!scratch) return no_memory(NULL);
    *difference = (rush_difference){0};
    for (int32_t y = 0; y < a->height; y++) {
        const uint8_t *row_a = rush_rgba_row(a, y, scratch);
        const uint8_t *row_b = rush_rgba_row(b, y, scratch + row_size);
        compare_row(row_a, row_b, a->width, y, tolerance, difference);
        if (map) map_row(row_a, row_b, a->width, tolerance, pixel_at(map, 0, y));
    }
    free(scratch);
    return success();
}
