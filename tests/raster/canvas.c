/* Runs the web-platform-tests canvas cases and Chromium's blend results, from the given folder. */
#include "sheet.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *material;
static FILE *blend_table;

static double number_at(const json_t *array, size_t i)
{
    return json_number_value(json_array_get(array, i));
}
static int32_t whole_at(const json_t *array, size_t i) { return (int32_t)number_at(array, i); }
static Vec2 point_of(const json_t *a) { return (Vec2){number_at(a, 0), number_at(a, 1)}; }
static rush_circle circle_of(const json_t *a)
{
    return (rush_circle){point_of(a), number_at(a, 2)};
}

static rush_rect rect_of(const json_t *a)
{
    return (rush_rect){number_at(a, 0), number_at(a, 1), number_at(a, 2), number_at(a, 3)};
}

static rush_colour colour_of(const json_t *a, double alpha_scale)
{
    return (rush_colour){(uint8_t)number_at(a, 0), (uint8_t)number_at(a, 1),
                         (uint8_t)number_at(a, 2), (uint8_t)(number_at(a, 3) * alpha_scale + 0.5)};
}

static rush_operation operation_named(const char *name)
{
    rush_operation operation = RUSH_OP_SOURCE_OVER;
    while (name && operation < RUSH_OP_COUNT && strcmp(name, rush_operation_name(operation)) != 0)
        operation++;
    return operation;
}

static Sheet sheet_for(const json_t *object)
{
    const json_t *size = json_object_get(object, "size");
    return new_sheet(whole_at(size, 0), whole_at(size, 1), RUSH_FORMAT_RGBA8);
}

static Sheet image_named(const char *name)
{
    const json_t *image = json_object_get(json_object_get(material, "images"), name), *block;
    ck_assert_msg(image, "no image %s", name);
    const Sheet sheet = sheet_for(image);
    size_t i;
    json_array_foreach (json_object_get(image, "blocks"), i, block) {
        const rush_rect r = rect_of(json_object_get(block, "rect"));
        const rush_colour colour = colour_of(json_object_get(block, "rgba"), 1);
        FOR_EACH_PIXEL (x, y, sheet)
            if (x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height)
                memcpy(pixel_at(&sheet.buffer, x, y), &colour, 4);
    }
    ASSERT_OK(rush_premultiply(&sheet.buffer));
    return sheet;
}

enum { MOST_ITEMS = 256 };

static void set_gradient(rush_canvas *canvas, const json_t *radial)
{
    rush_stop stops[MOST_ITEMS];
    const json_t *list = json_object_get(radial, "stops"), *stop;
    ck_assert_uint_le(json_array_size(list), MOST_ITEMS);
    size_t i;
    json_array_foreach (list, i, stop)
        stops[i] = (rush_stop){json_number_value(json_object_get(stop, "offset")),
                               colour_of(json_object_get(stop, "colour"), 255)};
    ASSERT_OK(rush_canvas_set_gradient(
        canvas, &(rush_gradient){circle_of(json_object_get(radial, "from")),
                                 circle_of(json_object_get(radial, "to")), stops, (int32_t)i}));
}

static void set_state(rush_canvas *canvas, const json_t *step)
{
    const json_t *t = json_object_get(step, "transform"), *alpha = json_object_get(step, "alpha");
    const json_t *radial = json_object_get(step, "radial");
    const rush_transform transform = {number_at(t, 0), number_at(t, 1), number_at(t, 2),
                                      number_at(t, 3), number_at(t, 4), number_at(t, 5)};
    ASSERT_OK(rush_canvas_set_transform(canvas, t ? &transform : NULL));
    ASSERT_OK(rush_canvas_set_alpha(canvas, alpha ? json_number_value(alpha) : 1));
    ASSERT_OK(rush_canvas_set_operation(
        canvas, operation_named(json_string_value(json_object_get(step, "op")))));
    if (radial)
        set_gradient(canvas, radial);
    else
        ASSERT_OK(rush_canvas_set_colour(canvas, colour_of(json_object_get(step, "colour"), 255)));
}

static void fill_polygon(rush_canvas *canvas, const json_t *list)
{
    Vec2 points[MOST_ITEMS];
    rush_contour contours[MOST_ITEMS];
    const json_t *contour, *point;
    size_t i, j, used = 0;
    json_array_foreach (list, i, contour) {
        ck_assert(i < MOST_ITEMS && used + json_array_size(contour) <= MOST_ITEMS);
        contours[i] = (rush_contour){points + used, (int32_t)json_array_size(contour)};
        json_array_foreach (contour, j, point) points[used++] = point_of(point);
    }
    ASSERT_OK(rush_fill_polygon(canvas, contours, (int32_t)i, RUSH_FILL_NONZERO));
}

static void draw_image(const Sheet *sheet, const json_t *step)
{
    const char *name = json_string_value(json_object_get(step, "image"));
    const bool is_self = strcmp(name, "self") == 0;
    const Sheet image = is_self ? *sheet : image_named(name);
    const rush_rect source = rect_of(json_object_get(step, "src"));
    ASSERT_OK(rush_draw_image(
        sheet->canvas, &image.buffer, &source, rect_of(json_object_get(step, "dst")),
        json_is_false(json_object_get(step, "smoothing")) ? RUSH_FILTER_NEAREST
                                                          : RUSH_FILTER_BILINEAR));
    if (!is_self) release_sheet(&image);
}

static void take_step(const Sheet *sheet, const json_t *step)
{
    const char *action = json_string_value(json_object_get(step, "do"));
    set_state(sheet->canvas, step);
    if (strcmp(action, "fill_rect") == 0)
        ASSERT_OK(rush_fill_rect(sheet->canvas, rect_of(json_object_get(step, "rect"))));
    else if (strcmp(action, "fill_ellipse") == 0)
        ASSERT_OK(rush_fill_ellipse(sheet->canvas, point_of(json_object_get(step, "centre")),
                                    point_of(json_object_get(step, "radii"))));
    else if (strcmp(action, "fill_polygon") == 0)
        fill_polygon(sheet->canvas, json_object_get(step, "contours"));
    else
        draw_image(sheet, step);
}

START_TEST(web_platform_test)
{
    const json_t *test = json_array_get(json_object_get(material, "cases"), (size_t)_i), *item;
    const Sheet sheet = sheet_for(test);
    size_t i;
    json_array_foreach (json_object_get(test, "steps"), i, item) take_step(&sheet, item);
    ASSERT_OK(rush_unpremultiply(&sheet.buffer));
    json_array_foreach (json_object_get(test, "expect"), i, item) {
        const json_t *at = json_object_get(item, "at"), *wanted = json_object_get(item, "rgba");
        const uint8_t *got = pixel_at(&sheet.buffer, whole_at(at, 0), whole_at(at, 1));
        for (size_t channel = 0; channel < 4; channel++)
            ck_assert_msg(abs(got[channel] - whole_at(wanted, channel)) <=
                              json_number_value(json_object_get(item, "tolerance")),
                          "%s: channel %zu of (%d, %d) is %d, not %d",
                          json_string_value(json_object_get(test, "name")), channel,
                          whole_at(at, 0), whole_at(at, 1), got[channel],
                          whole_at(wanted, channel));
    }
    ck_assert_uint_gt(i, 0);
    release_sheet(&sheet);
}
END_TEST

START_TEST(blends_are_within_one_of_chromium)
{
    const Sheet source = new_sheet(1, 1, RUSH_FORMAT_RGBA8),
                target = new_sheet(1, 1, RUSH_FORMAT_RGBA8);
    char line[256];
    int rows = 0;
    ck_assert_ptr_nonnull(fgets(line, sizeof line, blend_table)); /* the heading */
    for (; fgets(line, sizeof line, blend_table); rows++) {
        ASSERT_OK(rush_canvas_set_operation(target.canvas, operation_named(strtok(line, ","))));
        uint8_t bytes[12];
        for (int i = 0; i < 12; i++) bytes[i] = (uint8_t)strtol(strtok(NULL, ","), NULL, 10);
        memcpy(source.bytes, bytes, 4);
        memcpy(target.bytes, bytes + 4, 4);
        ASSERT_OK(rush_draw_image(target.canvas, &source.buffer, NULL, (rush_rect){0, 0, 1, 1},
                                  RUSH_FILTER_BILINEAR));
        for (int i = 0; i < 4; i++)
            ck_assert_msg(abs(target.bytes[i] - bytes[8 + i]) <= 1, "line %d: channel %d is %d",
                          rows + 2, i, target.bytes[i]);
    }
    ck_assert_int_eq(rows, 3000);
    release_sheet(&source);
    release_sheet(&target);
}
END_TEST

static FILE *open_in(const char *folder, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (file) return file;
    printf("skipped: cannot read %s\n", path);
    exit(EXIT_SKIPPED);
}

int main(int argc, char **argv)
{
    const char *folder = argc > 1 ? argv[1] : ".";
    FILE *cases_file = open_in(folder, "wpt.json");
    blend_table = open_in(folder, "blend-table.csv");
    material = json_loadf(cases_file, 0, NULL);
    fclose(cases_file);
    const size_t count = json_array_size(json_object_get(material, "cases"));
    if (count == 0) {
        fputs("wpt.json holds no cases\n", stderr);
        return EXIT_FAILURE;
    }
    TCase *cases = tcase_create("canvas");
    tcase_add_loop_test(cases, web_platform_test, 0, (int)count);
    tcase_add_test(cases, blends_are_within_one_of_chromium);
    const int outcome = run_cases("canvas", (TCase *[]){cases, NULL});
    json_decref(material);
    fclose(blend_table);
    return outcome;
}
