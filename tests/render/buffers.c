/* The caller's pixels: every format and layout, on every instruction set and thread count. */
#include "cases.h"
#include "stage.h"

#include <stdlib.h>

/* A buffer whose first or last byte is against a guard page, with rubbish between its rows. */
typedef struct {
    rush_buffer buffer;
    uint8_t *bytes;
    size_t size;
    GuardSide side;
} Guarded;

static Guarded lay_out(Random *random, const rush_buffer *like)
{
    const int32_t row = like->width * rush_format_size(like->format);
    const ptrdiff_t stride = row + (one_in(random, 3) ? 0 : random_int(random, 1, 9));
    Guarded made = {*like, NULL, (size_t)(stride * (like->height - 1) + row),
                    one_in(random, 2) ? AGAINST_END : AGAINST_START};
    made.bytes = guarded_allocate(made.size, made.side);
    memset(made.bytes, 0xe7, made.size);
    const bool bottom_up = one_in(random, 2);
    made.buffer.stride = bottom_up ? -stride : stride;
    made.buffer.pixels = made.bytes + (bottom_up ? stride * (like->height - 1) : 0);
    return made;
}

static uint8_t *row_of(const rush_buffer *buffer, int32_t y)
{
    return (uint8_t *)buffer->pixels + y * buffer->stride;
}

/* 0 lights the picture; the last draws outlines; the rest are the views. */
enum { JOBS = RUSH_VIEW_SPECULAR + 3 };

static void do_job(int32_t job, rush_isa isa, int32_t threads, const rush_buffer *target)
{
    const size_t row = (size_t)target->width * rush_format_size(target->format);
    Random picture = {7};
    for (int32_t y = 0; y < target->height; y++) random_fill(&picture, row_of(target, y), row);
    rush_renderer *renderer = new_renderer(isa, threads);
    ASSERT_OK(job == 0          ? rush_light_picture(renderer, target)
              : job == JOBS - 1 ? rush_draw_outlines(renderer, target)
                                : rush_render(renderer, (rush_view)(job - 1), target));
    rush_renderer_destroy(renderer);
}

static void compare_layouts(Random *random, int32_t job, const rush_buffer *plain)
{
    const size_t row = (size_t)plain->width * rush_format_size(plain->format);
    do_job(job, RUSH_ISA_GENERIC, 1, plain);
    for (rush_isa isa = RUSH_ISA_BEST; isa < RUSH_ISA_COUNT; isa++) {
        if (!rush_isa_available(isa)) continue;
        const Guarded odd = lay_out(random, plain);
        do_job(job, isa, isa == RUSH_ISA_BEST ? random_int(random, 2, 9) : 1, &odd.buffer);
        for (int32_t y = 0; y < plain->height; y++)
            EXPECT(memcmp(row_of(plain, y), row_of(&odd.buffer, y), row) == 0,
                   "%s, job %d, format %d, row %d", rush_isa_name(isa), job, plain->format, y);
        for (size_t i = 0; i < odd.size; i++)
            EXPECT(i % (size_t)labs(odd.buffer.stride) < row || odd.bytes[i] == 0xe7,
                   "%s wrote between the rows", rush_isa_name(isa));
        guarded_release(odd.bytes, odd.size, odd.side);
    }
}

START_TEST(the_bytes_are_the_same_for_any_isa_threads_and_layout)
{
    Random random = stage_random_scene(3000 + _i);
    for (rush_format format = RUSH_FORMAT_RGBA8; format <= RUSH_FORMAT_A8; format++) {
        static Shot shot;
        shot.width = random_int(&random, 1, one_in(&random, 4) ? 9 : 150);
        shot.height = random_int(&random, 1, 120);
        const rush_buffer plain = buffer_of(&shot, format);
        compare_layouts(&random,
                        format == RUSH_FORMAT_A8
                            ? random_int(&random, 1, JOBS - 2)
                            : random_int(&random, 0, one_in(&random, 2) ? 2 : JOBS - 1),
                        &plain);
    }
}
END_TEST

static rush_colour read_pixel(const Shot *shot, rush_format format, int32_t x, int32_t y)
{
    const rush_colour p = shot->pixels[y][x];
    if (format == RUSH_FORMAT_BGRA8 || format == RUSH_FORMAT_BGRX8)
        return (rush_colour){p.b, p.g, p.r, p.a};
    if (format == RUSH_FORMAT_A8) return (rush_colour){.a = ((const uint8_t *)shot->pixels[y])[x]};
    if (format != RUSH_FORMAT_RGB565) return p;
    uint16_t word;
    memcpy(&word, (const uint8_t *)shot->pixels[y] + 2 * x, sizeof word);
    return (rush_colour){(uint8_t)((word >> 11) * 255 / 31), (uint8_t)((word >> 5 & 63) * 255 / 63),
                         (uint8_t)((word & 31) * 255 / 31), 0};
}

/* What a format keeps of a colour, where the fourth byte of an opaque one was `spare`. */
static rush_colour kept_by(rush_format format, rush_colour colour, uint8_t spare)
{
    if (format == RUSH_FORMAT_A8) return (rush_colour){.a = colour.a};
    if (format >= RUSH_FORMAT_RGBX8) colour.a = format == RUSH_FORMAT_RGB565 ? 0 : spare;
    return colour;
}

static void expect_conversion(const Shot *rgba, const Shot *shot, rush_format format, uint8_t spare)
{
    FOR_EACH_PIXEL (x, y, *rgba)
        EXPECT(difference(read_pixel(shot, format, x, y),
                          kept_by(format, rgba->pixels[y][x], spare)) <=
                   (format == RUSH_FORMAT_RGB565 ? 8 : 0),
               "format %d at (%d, %d)", format, x, y);
}

START_TEST(every_format_holds_the_same_view)
{
    stage_random_scene(4000 + _i);
    stage.width = stage.height = 131;
    const rush_view view = (rush_view)(_i % 2 ? _i / 2 % (RUSH_VIEW_SPECULAR + 1) : _i / 2 % 2);
    Shot rgba = shoot(view), shot = rgba;
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    for (rush_format format = RUSH_FORMAT_BGRA8; format <= RUSH_FORMAT_A8; format++) {
        memset(shot.pixels, 0x33, sizeof shot.pixels);
        const rush_buffer target = buffer_of(&shot, format);
        ASSERT_OK(rush_render(renderer, view, &target));
        expect_conversion(&rgba, &shot, format, 0x33);
    }
    rush_renderer_destroy(renderer);
}
END_TEST

START_TEST(every_format_is_lit_alike)
{
    stage_random_scene(5000 + _i);
    stage.width = stage.height = 131;
    Shot rgba = light_flat_picture((rush_colour){255, 255, 0, 255}), shot = rgba;
    static const rush_colour yellows[] = {[RUSH_FORMAT_BGRA8] = {0, 255, 255, 255},
                                          [RUSH_FORMAT_RGBX8] = {255, 255, 0, 0x33},
                                          [RUSH_FORMAT_BGRX8] = {0, 255, 255, 0x33}};
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    for (rush_format format = RUSH_FORMAT_BGRA8; format < RUSH_FORMAT_A8; format++) {
        const void *yellow = format == RUSH_FORMAT_RGB565
                                 ? (const void *)(const uint16_t[]){0xffe0, 0xffe0}
                                 : &yellows[format];
        FOR_EACH_PIXEL (x, y, shot) memcpy(&shot.pixels[y][x], yellow, 4);
        const rush_buffer picture = buffer_of(&shot, format);
        ASSERT_OK(rush_light_picture(renderer, &picture));
        expect_conversion(&rgba, &shot, format, 0x33);
    }
    rush_renderer_destroy(renderer);
}
END_TEST

START_TEST(bad_arguments_are_named_and_draw_nothing)
{
    rush_renderer *renderer = NULL;
    rush_renderer_config config = {.threads = 0};
    ASSERT_FAILS(rush_renderer_create(stage.scene, &config, &renderer), RUSH_ERROR_ARGUMENT,
                 "threads");
    config.threads = RUSH_MAX_THREADS + 1;
    ASSERT_FAILS(rush_renderer_create(stage.scene, &config, &renderer), RUSH_ERROR_LIMIT,
                 "threads");
    config = (rush_renderer_config){.isa = RUSH_ISA_COUNT, .threads = 1};
    ASSERT_FAILS(rush_renderer_create(stage.scene, &config, &renderer), RUSH_ERROR_ARGUMENT, "isa");
    ASSERT_FAILS(rush_renderer_create(NULL, NULL, &renderer), RUSH_ERROR_ARGUMENT, "scene");
    ck_assert_ptr_null(renderer);
    rush_renderer_destroy(NULL);

    renderer = new_renderer(RUSH_ISA_BEST, 1);
    uint32_t pixels[4] = {1, 2, 3, 4};
    const struct {
        rush_buffer buffer;
        rush_code code;
        const char *field;
    } bad[] = {
        {{NULL, 2, 2, 8, RUSH_FORMAT_RGBA8}, RUSH_ERROR_ARGUMENT, "pixels"},
        {{pixels, -1, 2, 8, RUSH_FORMAT_RGBA8}, RUSH_ERROR_ARGUMENT, "width"},
        {{pixels, 2, RUSH_MAX_SIDE + 1, 8, RUSH_FORMAT_RGBA8}, RUSH_ERROR_LIMIT, "height"},
        {{pixels, 2, 2, 7, RUSH_FORMAT_RGBA8}, RUSH_ERROR_ARGUMENT, "stride"},
        {{pixels, 2, 2, 8, (rush_format)9}, RUSH_ERROR_ARGUMENT, "format"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ASSERT_FAILS(rush_light_picture(renderer, &bad[i].buffer), bad[i].code, bad[i].field);
        ASSERT_FAILS(rush_draw_outlines(renderer, &bad[i].buffer), bad[i].code, bad[i].field);
        ASSERT_FAILS(rush_render(renderer, RUSH_VIEW_FINAL, &bad[i].buffer), bad[i].code,
                     bad[i].field);
    }
    const rush_buffer mask = {pixels, 2, 2, 8, RUSH_FORMAT_A8},
                      empty = {pixels, 0, 2, 8, RUSH_FORMAT_RGBA8};
    ASSERT_FAILS(rush_light_picture(renderer, &mask), RUSH_ERROR_ARGUMENT, "A8");
    ASSERT_FAILS(rush_render(renderer, (rush_view)99, &mask), RUSH_ERROR_ARGUMENT, "view");
    ASSERT_FAILS(rush_light_picture(renderer, NULL), RUSH_ERROR_ARGUMENT, "picture");
    ASSERT_FAILS(rush_render(NULL, RUSH_VIEW_FINAL, &mask), RUSH_ERROR_ARGUMENT, "renderer");
    ASSERT_OK(rush_light_picture(renderer, &empty));
    ck_assert_mem_eq(pixels, ((uint32_t[]){1, 2, 3, 4}), sizeof pixels);
    rush_renderer_destroy(renderer);
}
END_TEST

TCase *buffer_cases(void)
{
    TCase *tests = staged_case("buffers");
    tcase_add_loop_test(tests, the_bytes_are_the_same_for_any_isa_threads_and_layout, 0, seeds(48));
    tcase_add_loop_test(tests, every_format_holds_the_same_view, 0, seeds(44));
    tcase_add_loop_test(tests, every_format_is_lit_alike, 0, seeds(32));
    tcase_add_test(tests, bad_arguments_are_named_and_draw_nothing);
    return tests;
}
