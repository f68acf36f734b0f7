/* The operations, against the formulas of the W3C's Compositing and Blending. */
#include "cases.h"
#include "kernels/convert.h"
#include "sheet.h"

/* A premultiplied channel of source and destination, and their alphas, from 0 to 1. */
static double formula(rush_operation operation, double s, double d, double sa, double da)
{
    const double apart = s * (1 - da) + d * (1 - sa);
    switch (operation) {
    case RUSH_OP_SOURCE_OVER: return s + d * (1 - sa);
    case RUSH_OP_SOURCE_IN: return s * da;
    case RUSH_OP_SOURCE_OUT: return s * (1 - da);
    case RUSH_OP_SOURCE_ATOP: return s * da + d * (1 - sa);
    case RUSH_OP_DESTINATION_OVER: return d + s * (1 - da);
    case RUSH_OP_DESTINATION_IN: return d * sa;
    case RUSH_OP_DESTINATION_OUT: return d * (1 - sa);
    case RUSH_OP_DESTINATION_ATOP: return d * sa + s * (1 - da);
    case RUSH_OP_XOR: return apart;
    case RUSH_OP_LIGHTER: return min(s + d, 1);
    case RUSH_OP_MULTIPLY: return apart + s * d;
    case RUSH_OP_SCREEN: return s + d - s * d;
    case RUSH_OP_DARKEN: return apart + min(s * da, d * sa);
    case RUSH_OP_LIGHTEN: return apart + max(s * da, d * sa);
    default: return s;
    }
}

enum { WIDTH = 150, HEIGHT = 40, FORMATS = RUSH_FORMAT_A8 + 1 };

static void draw_figure(rush_canvas *canvas, int figure, const rush_buffer *image)
{
    const Vec2 zigzag[] = {{3, 2}, {140.5, 9}, {60, 20}, {147, 37.2}, {20, 33}};
    const rush_stop stops[] = {{0, {250, 20, 90, 255}}, {1, {0, 200, 255, 40}}};
    ASSERT_OK(rush_canvas_set_colour(canvas, (rush_colour){200, 90, 30, figure ? 170 : 255}));
    if (figure == 2)
        ASSERT_OK(rush_canvas_set_gradient(
            canvas, &(rush_gradient){{{60, 20}, 3}, {{70, 20}, 50}, stops, 2}));
    ASSERT_OK(rush_canvas_set_alpha(canvas, figure == 2 ? 0.8 : 1));
    if (figure == 0)
        ASSERT_OK(rush_fill_polygon(canvas, &(rush_contour){zigzag, 5}, 1, RUSH_FILL_NONZERO));
    else if (figure == 1)
        ASSERT_OK(rush_fill_rect(canvas, (rush_rect){30, 10, 70, 12}));
    else if (figure == 2)
        ASSERT_OK(rush_fill_ellipse(canvas, (Vec2){70, 22}, (Vec2){60, 14}));
    else
        ASSERT_OK(rush_draw_image(canvas, image, NULL,
                                  (rush_rect){20, 9, figure == 3 ? 80 : 111.5, 20},
                                  RUSH_FILTER_BILINEAR));
}

static void read_pixel(const Sheet *sheet, int32_t x, int32_t y, uint8_t rgba[4])
{
    uint32_t pixel;
    convert_kernels(RUSH_ISA_GENERIC)
        ->read(pixel_at(&sheet->buffer, x, y), sheet->buffer.format, &pixel, 1);
    memcpy(rgba, &pixel, 4);
}

static void expect_composite(rush_operation operation, const Sheet *layer, const Sheet *before,
                             const Sheet *after, int32_t x, int32_t y)
{
    const rush_format format = after->buffer.format;
    uint8_t s[4], d[4], got[4];
    read_pixel(layer, x, y, s);
    read_pixel(before, x, y, d);
    read_pixel(after, x, y, got);
    for (int i = format == RUSH_FORMAT_A8 ? 3 : 0; i < (has_alpha(format) ? 4 : 3); i++)
        expect_near(got[i],
                    255 *
                        formula(operation, s[i] / 255.0, d[i] / 255.0, s[3] / 255.0, d[3] / 255.0),
                    format == RUSH_FORMAT_RGB565 ? 5.5 : 0.5001, x, y);
    if (format == RUSH_FORMAT_RGBX8 || format == RUSH_FORMAT_BGRX8)
        expect_near(pixel_at(&after->buffer, x, y)[3], pixel_at(&before->buffer, x, y)[3], 0, x, y);
}

/* As on a canvas: the figure is drawn on a transparent layer, and all of the clip meets that. */
START_TEST(operations_composite_a_layer)
{
    const rush_operation operation = (rush_operation)(_i / FORMATS);
    const rush_format format = (rush_format)(_i % FORMATS);
    Random random = {(uint64_t)_i};
    const Sheet image = new_sheet(80, 20, format), before = new_sheet(WIDTH, HEIGHT, format);
    fill_sheet(&image, &random);
    fill_sheet(&before, &random);
    for (int figure = 0; figure < 5; figure++) {
        const Sheet layer = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_RGBA8),
                    after = new_sheet(WIDTH, HEIGHT, format);
        const Box clip = {7, 5, WIDTH - 13, HEIGHT - 2};
        memcpy(after.bytes, before.bytes, before.size);
        draw_figure(layer.canvas, figure, &image.buffer);
        ASSERT_OK(rush_canvas_set_operation(after.canvas, operation));
        ASSERT_OK(rush_canvas_set_clip(after.canvas, &(rush_pixel_rect){clip.left, clip.top,
                                                                        clip.right - clip.left,
                                                                        clip.bottom - clip.top}));
        draw_figure(after.canvas, figure, &image.buffer);
        FOR_EACH_PIXEL (x, y, after) {
            const bool is_clipped = box_is_empty(box_overlap(clip, (Box){x, y, x + 1, y + 1}));
            if (is_clipped)
                expect_composite(RUSH_OP_COPY, &before, &before, &after, x, y);
            else
                expect_composite(operation, &layer, &before, &after, x, y);
        }
        release_sheet(&layer);
        release_sheet(&after);
    }
    release_sheet(&image);
    release_sheet(&before);
}
END_TEST

START_TEST(alpha_conversions_round_to_the_nearest)
{
    const bool to_straight = _i;
    const Sheet sheet = new_sheet(256, 256, RUSH_FORMAT_BGRA8);
    FOR_EACH_PIXEL (x, alpha, sheet)
        memcpy(pixel_at(&sheet.buffer, x, alpha),
               (uint8_t[]){(uint8_t)x, (uint8_t)x, (uint8_t)x, (uint8_t)alpha}, 4);
    ASSERT_OK((to_straight ? rush_unpremultiply : rush_premultiply)(&sheet.buffer));
    FOR_EACH_PIXEL (x, alpha, sheet) {
        const int32_t straight = alpha ? min_int((510 * x + alpha) / (2 * alpha), 255) : 0;
        const int32_t wanted = to_straight ? straight : (x * alpha + 127) / 255;
        for (int i = 0; i < 4; i++)
            expect_near(pixel_at(&sheet.buffer, x, alpha)[i], i < 3 ? wanted : alpha, 0, x, alpha);
    }
    release_sheet(&sheet);
}
END_TEST

TCase *operation_cases(void)
{
    TCase *cases = tcase_create("operations");
    tcase_add_loop_test(cases, operations_composite_a_layer, 0, RUSH_OP_COUNT * FORMATS);
    tcase_add_loop_test(cases, alpha_conversions_round_to_the_nearest, 0, 2);
    return cases;
}
