/* Images and patterns. */
#include "cases.h"
#include "sheet.h"

static int32_t texel_index(double position, int32_t size, bool repeat)
{
    return (int32_t)(repeat ? position - floor(position / size) * size
                            : clamp(position, 0, size - 1));
}

static double texel(const rush_pattern *pattern, double u, double v, int channel)
{
    const rush_pixel_rect s = pattern->source;
    return pixel_at(&pattern->image, s.x + texel_index(u, s.width, pattern->repeat),
                    s.y + texel_index(v, s.height, pattern->repeat))[channel];
}

static double sample(const rush_pattern *pattern, Vec2 point, int channel)
{
    const rush_rect to = pattern->destination;
    const double u = (point.x - to.x) * pattern->source.width / to.width,
                 v = (point.y - to.y) * pattern->source.height / to.height;
    if (!pattern->repeat &&
        (u < 0 || v < 0 || u > pattern->source.width || v > pattern->source.height))
        return 0;
    if (pattern->filter == RUSH_FILTER_NEAREST)
        return texel(pattern, ceil(u) - 1, ceil(v) - 1, channel);
    const double left = floor(u - 0.5), top = floor(v - 0.5);
    double rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = mix(texel(pattern, left, top + i, channel),
                      texel(pattern, left + 1, top + i, channel), u - 0.5 - left);
    return mix(rows[0], rows[1], v - 0.5 - top);
}

START_TEST(patterns_are_sampled_at_pixel_centres)
{
    /* Unscaled; halved, where each pixel is a tie; enlarged; and far from the origin. */
    const rush_rect places[] = {
        {11, 6, 14, 10}, {4, 3, 7, 5}, {-3.3, 2.13, 47.7, 21.9}, {1e9 + 0.25, -1e9, 28, 20}};
    Random random = {1};
    const Sheet image = new_sheet(20, 13, RUSH_FORMAT_RGBA8),
                sheet = new_sheet(83, 35, RUSH_FORMAT_RGBA8);
    fill_sheet(&image, &random);
    const rush_pattern pattern = {
        image.buffer, {3, 2, 14, 10}, places[_i / 4], (rush_filter)(_i % 2), _i / 2 % 2};
    ASSERT_OK(rush_canvas_set_pattern(sheet.canvas, &pattern));
    ASSERT_OK(rush_fill_rect(sheet.canvas, (rush_rect){0, 0, 83, 35}));
    FOR_EACH_PIXEL (x, y, sheet)
        for (int i = 0; i < 4; i++)
            expect_near(pixel_at(&sheet.buffer, x, y)[i],
                        sample(&pattern, (Vec2){x + 0.5, y + 0.5}, i),
                        pattern.filter == RUSH_FILTER_NEAREST ? 0 : 2, x, y);
    release_sheet(&image);
    release_sheet(&sheet);
}
END_TEST

START_TEST(a_quarter_turn_moves_texels_whole)
{
    Random random = {2};
    const Sheet image = new_sheet(21, 40, RUSH_FORMAT_BGRA8),
                sheet = new_sheet(40, 21, RUSH_FORMAT_RGBA8);
    fill_sheet(&image, &random);
    ASSERT_OK(rush_canvas_set_transform(sheet.canvas, &(rush_transform){0, 1, -1, 0, 40, 0}));
    ASSERT_OK(rush_draw_image(sheet.canvas, &image.buffer, NULL, (rush_rect){0, 0, 21, 40},
                              (rush_filter)_i));
    FOR_EACH_PIXEL (x, y, sheet) {
        const uint8_t *bgra = pixel_at(&image.buffer, y, 39 - x);
        ck_assert_mem_eq(pixel_at(&sheet.buffer, x, y),
                         ((uint8_t[]){bgra[2], bgra[1], bgra[0], bgra[3]}), 4);
    }
    release_sheet(&image);
    release_sheet(&sheet);
}
END_TEST

START_TEST(drawing_a_buffer_onto_itself_reads_it_as_it_was)
{
    const rush_rect places[] = {
        {0, 0, 90, 30}, {3, 2, 90, 30}, {-5, -1, 90, 30}, {4.5, 1, 130, 41}};
    const rush_format format = _i % 2 ? RUSH_FORMAT_A8 : RUSH_FORMAT_BGRA8;
    Sheet sheets[3];
    for (int i = 0; i < 3; i++) {
        sheets[i] = new_odd_sheet(90, 30, format, 3, (GuardSide)(_i / 2 % 2));
        fill_sheet(&sheets[i], &(Random){3});
    }
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(rush_canvas_set_operation(sheets[i].canvas,
                                            _i / 4 % 2 ? RUSH_OP_SOURCE_IN : RUSH_OP_XOR));
        ASSERT_OK(rush_draw_image(sheets[i].canvas, &sheets[2 * i].buffer, NULL, places[_i / 8],
                                  RUSH_FILTER_BILINEAR));
    }
    ck_assert_mem_eq(sheets[0].bytes, sheets[1].bytes, sheets[0].size);
    ck_assert_mem_ne(sheets[0].bytes, sheets[2].bytes, sheets[0].size);
    for (int i = 0; i < 3; i++) release_sheet(&sheets[i]);
}
END_TEST

TCase *image_cases(void)
{
    TCase *cases = tcase_create("images");
    tcase_add_loop_test(cases, patterns_are_sampled_at_pixel_centres, 0, 16);
    tcase_add_loop_test(cases, a_quarter_turn_moves_texels_whole, 0, 2);
    tcase_add_loop_test(cases, drawing_a_buffer_onto_itself_reads_it_as_it_was, 0, 32);
    return cases;
}
