/* A buffer between guard pages, and a canvas on it. */
#ifndef RUSH_TESTS_RASTER_SHEET_H
#define RUSH_TESTS_RASTER_SHEET_H

#include "base/buffer.h"
#include "base/geometry.h"
#include "support/support.h"

#include <rushlight/raster.h>

typedef struct {
    rush_buffer buffer;
    rush_canvas *canvas;
    uint8_t *bytes;
    size_t size;
    GuardSide side;
} Sheet;

/* Zeroed, with no gaps between rows. */
Sheet new_sheet(int32_t width, int32_t height, rush_format format);

/* Its rows are `gap` bytes apart, and stored bottom up if it lies against the start. */
Sheet new_odd_sheet(int32_t width, int32_t height, rush_format format, int32_t gap, GuardSide side);

void release_sheet(const Sheet *sheet);

/* With valid premultiplied pixels. */
void fill_sheet(const Sheet *sheet, Random *random);

#define FOR_EACH_PIXEL(x, y, sheet)                                                                \
    for (int32_t y = 0; (y) < (sheet).buffer.height; (y)++)                                        \
        for (int32_t x = 0; (x) < (sheet).buffer.width; (x)++)

/* Check logs each assertion that passes, which is too slow for every pixel. */
void expect_near(double got, double wanted, double tolerance, int32_t x, int32_t y);

#endif
