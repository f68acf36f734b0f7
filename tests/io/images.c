#include "cases.h"

#include <stdio.h>

static const char *const ramps[] = {"ramp.png", "ramp.bmp", "ramp.tga", "ramp.jpg"};

static Content fixture_image(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, FIXTURES "/images/%s", name);
    return content_of(path);
}

static rush_status read_from(const char *name, const Content *content, size_t size,
                             rush_image *image)
{
    write_bytes(name, content->text, size);
    return rush_read_image(name, image);
}

START_TEST(reads_each_format)
{
    const Content content = fixture_image(ramps[_i]);
    rush_image image;
    ASSERT_OK(read_from(ramps[_i], &content, content.size, &image));
    ck_assert(image.width == 16 && image.height == 8 && image.straight_alpha);
    const double tolerance = strstr(ramps[_i], ".jpg") ? 3.5 : 0.5;
    const rush_colour *pixel = image.pixels;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 16; x++, pixel++) {
            ck_assert_double_eq_tol(pixel->r, 40 + 8 * x, tolerance);
            ck_assert_double_eq_tol(pixel->g, 40 + 16 * y, tolerance);
            ck_assert_int_eq(pixel->a, 255);
        }
    rush_free(image.pixels);
}
END_TEST

START_TEST(refuses_a_file_that_is_cut_short)
{
    enum { TGA_FOOTER = 26 };
    const Content content = fixture_image(ramps[_i]);
    const size_t needed = content.size - (strstr(ramps[_i], ".tga") ? TGA_FOOTER : 0);
    for (size_t size = 0; size < needed; size++)
        ASSERT_FAILS(read_from(ramps[_i], &content, size, &(rush_image){0}), RUSH_ERROR_FORMAT,
                     ramps[_i]);
}
END_TEST

START_TEST(reads_a_bmp_that_is_stored_top_down)
{
    enum { HEIGHT_AT = 22 };
    Content content = fixture_image("ramp.bmp");
    memcpy(content.text + HEIGHT_AT, &(int32_t){-8}, 4);
    rush_image image;
    ASSERT_OK(read_from("RAMP.BMP", &content, content.size, &image));
    ck_assert(image.height == 8 && ((const rush_colour *)image.pixels)->g == 40 + 16 * 7);
    rush_free(image.pixels);
}
END_TEST

START_TEST(refuses_damaged_misnamed_and_oversized_images)
{
    rush_image image;
    Content content = fixture_image("ramp.jpg");
    ASSERT_FAILS(read_from("a.png", &content, content.size, &image), RUSH_ERROR_FORMAT,
                 "not a PNG");
    content = fixture_image("ramp.png");
    content.text[content.size - 24] ^= 1;
    ASSERT_FAILS(read_from("a.png", &content, content.size, &image), RUSH_ERROR_FORMAT, "damaged");
    ASSERT_FAILS(rush_read_image(FIXTURES "/images/claims-20000x1.png", &image), RUSH_ERROR_LIMIT,
                 "20000x1 is past the limit of 16384");
    ASSERT_FAILS(rush_read_image(FIXTURES "/images/claims-16000x16000.png", &image),
                 RUSH_ERROR_LIMIT, "past the limit of 67108864");
    ASSERT_FAILS(rush_read_image(FIXTURES "/images/inflates-past-its-size.png", &image),
                 RUSH_ERROR_MEMORY, "more data than an image of 1x1 holds");
}
END_TEST

START_TEST(keeps_every_premultiplied_pixel)
{
    static rush_colour pixels[256][256];
    for (int a = 0; a < 256; a++)
        for (int c = 0; c <= a; c++)
            pixels[a][c] = (rush_colour){(uint8_t)c, 0, (uint8_t)(a - c), (uint8_t)a};
    ASSERT_OK(rush_write_png(&(rush_buffer){pixels, 256, 256, 1024, RUSH_FORMAT_RGBA8}, "a.png"));
    rush_buffer read;
    ASSERT_OK(rush_read_picture("a.png", &read));
    ck_assert_int_eq(memcmp(read.pixels, pixels, sizeof pixels), 0);
    rush_free(read.pixels);
}
END_TEST

static const struct {
    uint8_t bytes[4];
    uint32_t straight;
} pixel_in[] = {
    [RUSH_FORMAT_RGBA8] = {{51, 0, 17, 51}, 0xff005533},
    [RUSH_FORMAT_BGRA8] = {{51, 0, 17, 51}, 0x5500ff33},
    [RUSH_FORMAT_RGBX8] = {{1, 2, 3, 0}, 0x010203ff},
    [RUSH_FORMAT_BGRX8] = {{1, 2, 3, 9}, 0x030201ff},
    [RUSH_FORMAT_RGB565] = {{0x01, 0xfc}, 0xff8208ff},
    [RUSH_FORMAT_A8] = {{77}, 0xffffff4d},
};

START_TEST(writes_any_format_bottom_up_and_unaligned)
{
    enum { WIDTH = 5, HEIGHT = 3 };
    const rush_format format = (rush_format)_i;
    const size_t size = (size_t)rush_format_size(format), stride = WIDTH * size + 1;
    const size_t total = stride * HEIGHT - 1;
    uint8_t *bytes = guarded_allocate(total, AGAINST_END), *top = bytes + stride * (HEIGHT - 1);
    memset(bytes, 0xff, total);
    memcpy(top + 4 * size, pixel_in[format].bytes, size);
    ASSERT_OK(
        rush_write_png(&(rush_buffer){top, WIDTH, HEIGHT, -(ptrdiff_t)stride, format}, "a.png"));
    guarded_release(bytes, total, AGAINST_END);

    rush_image image;
    ASSERT_OK(rush_read_image("a.png", &image));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        ck_assert_uint_eq(rgba_of(((const rush_colour *)image.pixels)[i]),
                          i == 4 ? pixel_in[format].straight : 0xffffffff);
    rush_free(image.pixels);
}
END_TEST

TCase *image_tests(void)
{
    TCase *tests = scratch_case("images");
    tcase_add_loop_test(tests, reads_each_format, 0, COUNT_OF(ramps));
    tcase_add_loop_test(tests, refuses_a_file_that_is_cut_short, 0, COUNT_OF(ramps));
    tcase_add_test(tests, reads_a_bmp_that_is_stored_top_down);
    tcase_add_test(tests, refuses_damaged_misnamed_and_oversized_images);
    tcase_add_test(tests, keeps_every_premultiplied_pixel);
    tcase_add_loop_test(tests, writes_any_format_bottom_up_and_unaligned, 0, COUNT_OF(pixel_in));
    return tests;
}
