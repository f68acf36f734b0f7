/* test-canvas-data colours|pngsuite FOLDER: Chromium's colours, and Willem
 * van Schaik's PngSuite. */
#include "scratch.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static const char *folder;

static json_t *read_json(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    json_t *json = json_load_file(path, 0, NULL);
    ck_assert_msg(json, "cannot read %s", path);
    return json;
}

START_TEST(parses_colours_as_chromium_does)
{
    json_t *root = read_json("colours.json"), *entry;
    size_t i;
    json_array_foreach (json_object_get(root, "valid"), i, entry) {
        const char *css;
        int r, g, b, a;
        ck_assert_int_eq(json_unpack(entry, "{ss s[iiii]}", "css", &css, "rgba", &r, &g, &b, &a),
                         0);
        rush_colour c;
        ASSERT_OK(rush_parse_colour(css, &c));
        ck_assert_msg(c.r == r && c.g == g && c.b == b && c.a == a, "%s gave %08x", css,
                      rgba_of(c));
    }
    ck_assert_uint_gt(i, 0);
    json_array_foreach (json_object_get(root, "invalid"), i, entry) {
        const char *css =
            json_string_value(json_is_object(entry) ? json_object_get(entry, "css") : entry);
        ck_assert_msg(rush_parse_colour(css, &(rush_colour){0}).code == RUSH_ERROR_FORMAT,
                      "%s passed", css);
    }
    ck_assert_uint_gt(i, 0);
    json_decref(root);
}
END_TEST

static void check_png(const char *name, json_t *expected)
{
    int width, height;
    const char *digest;
    ck_assert_int_eq(
        json_unpack(expected, "{si si ss}", "width", &width, "height", &height, "sha256", &digest),
        0);
    char path[4096];
    snprintf(path, sizeof path, "%s/pngsuite/%s", folder, name);
    rush_image image;
    ASSERT_OK(rush_read_image(path, &image));
    ck_assert(image.width == width && image.height == height);

    rush_colour *pixels = (rush_colour *)image.pixels;
    const size_t count = (size_t)width * (size_t)height;
    for (size_t i = 0; i < count; i++)
        if (pixels[i].a == 0) pixels[i] = (rush_colour){0};
    write_bytes("pixels", pixels, count * sizeof *pixels);
    rush_free(pixels);
    ck_assert_int_eq(run_program((const char *[]){"sha256sum", "pixels", NULL}, NULL), 0);
    const Content sum = content_of("stdout");
    ck_assert_msg(strstr(sum.text, digest), "%s has other pixels", name);
}

START_TEST(decodes_pngsuite)
{
    json_t *root = read_json("pngsuite/expected.json"), *expected;
    const char *name;
    ck_assert_uint_gt(json_object_size(root), 0);
    json_object_foreach (root, name, expected) check_png(name, expected);
    json_decref(root);
}
END_TEST

int main(int argc, char **argv)
{
    if (argc != 3) return EXIT_FAILURE;
    if (!(folder = realpath(argv[2], NULL))) {
        printf("Skipped: there is no %s\n", argv[2]);
        return EXIT_SKIPPED;
    }
    TCase *tests = scratch_case(argv[1]);
    tcase_add_test(tests, strcmp(argv[1], "colours") == 0 ? parses_colours_as_chromium_does
                                                          : decodes_pngsuite);
    return run_cases("canvas", (TCase *[]){tests, NULL});
}
