/* Nothing that a renderer has drawn before may show in a frame. */
#include "cases.h"
#include "stage.h"

enum { IN_PLACE = -1 };

/* What the next frame is to be. */
typedef struct {
    int32_t width, height;
    int32_t view; /* or IN_PLACE */
    rush_format format;
} Request;

static void draw(rush_renderer *renderer, Request request, Shot *shot)
{
    memset(shot->pixels, 0xb4, sizeof shot->pixels);
    shot->width = request.width;
    shot->height = request.height;
    const rush_buffer target = buffer_of(shot, request.format);
    ASSERT_OK(request.view == IN_PLACE ? rush_light_picture(renderer, &target)
                                       : rush_render(renderer, (rush_view)request.view, &target));
}

static void draw_afresh(Request request, Shot *shot)
{
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    draw(renderer, request, shot);
    rush_renderer_destroy(renderer);
}

static Request random_request(Random *random)
{
    Request request = {.view = IN_PLACE};
    request.width = random_int(random, 1, SIDE);
    request.height = random_int(random, 1, SIDE);
    if (one_in(random, 2))
        request.view =
            random_int(random, 0, one_in(random, 3) ? RUSH_VIEW_SPECULAR : RUSH_VIEW_LIGHTMAP);
    request.format =
        (rush_format)random_int(random, 0, RUSH_FORMAT_A8 - (request.view == IN_PLACE));
    return request;
}

/* Gives a word for what it did. */
static const char *change_something(Random *random, Request *request)
{
    rush_camera camera = rush_get_camera(stage.scene);
    const Request other = random_request(random);
    const int32_t choice = random_int(random, 0, 15);
    if (choice <= 2) {
        const double unit = choice == 0 ? 0.1 / camera.scale : 1 / camera.scale;
        camera.position.x += random_int(random, -40, 40) * unit;
        camera.position.y += random_int(random, -40, 40) * unit;
    } else if (choice == 3) {
        camera = random_camera(random);
    } else if (choice == 4) {
        request->width = other.width;
        request->height = other.height;
        return "resize";
    } else if (choice == 5) {
        request->view = other.view;
        request->format = other.format;
        return "change of view and format";
    } else {
        ASSERT_OK(random_edit(random, stage.scene));
        return "edit";
    }
    ASSERT_OK(rush_set_camera(stage.scene, &camera));
    return "move of the camera";
}

static void run_backwards(void *user, int32_t count, void (*task)(void *context, int32_t i),
                          void *context)
{
    ++*(int *)user;
    while (count-- > 0) task(context, count);
}

START_TEST(every_frame_equals_a_fresh_renderers)
{
    Random random = stage_random_scene(_i);
    int batches = 0;
    const rush_renderer_config configs[] = {{.threads = 1},
                                            {.threads = 1},
                                            {.threads = 3},
                                            {RUSH_ISA_BEST, 5, run_backwards, &batches}};
    rush_renderer *renderer;
    ASSERT_OK(rush_renderer_create(stage.scene, &configs[_i % 4], &renderer));

    Request request = {230, 210, IN_PLACE, RUSH_FORMAT_RGBA8};
    for (int step = 0; step < 40; step++) {
        const char *change = change_something(&random, &request);
        static Shot fresh, reused;
        draw_afresh(request, &fresh);
        /* A tile is kept once it has been the same twice, and is reused after that. */
        for (int32_t repeat = 0, count = random_int(&random, 0, 3); repeat < count; repeat++) {
            draw(renderer, request, &reused);
            EXPECT(memcmp(fresh.pixels, reused.pixels, sizeof fresh.pixels) == 0,
                   "step %d, frame %d after the %s, view %d, format %d", step, repeat, change,
                   request.view, request.format);
        }
    }
    ck_assert_int_eq(batches > 0, configs[_i % 4].parallel_for != NULL);
    rush_renderer_destroy(renderer);
}
END_TEST

START_TEST(no_edit_leaves_a_kept_tile_stale)
{
    Random random = stage_random_scene(1000 + _i);
    const Request request = {SIDE, SIDE, RUSH_VIEW_LIGHTMAP, RUSH_FORMAT_RGBA8};
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    for (int step = 0; step < 40; step++) {
        static Shot fresh, reused;
        draw_afresh(request, &fresh);
        for (int repeat = 0; repeat < 2; repeat++) {
            draw(renderer, request, &reused);
            EXPECT(memcmp(fresh.pixels, reused.pixels, sizeof fresh.pixels) == 0,
                   "frame %d after edit %d", repeat, step);
        }
        ASSERT_OK(random_edit(&random, stage.scene));
    }
    rush_renderer_destroy(renderer);
}
END_TEST

START_TEST(any_view_is_a_crop_of_a_larger_one)
{
    Random random = stage_random_scene(2000 + _i);
    const double scale = rush_get_camera(stage.scene).scale;
    const Vec2 corner = rush_get_viewport(stage.scene, SIDE, SIDE).origin;
    for (int crop = 0; crop < 8; crop++) {
        const Request small = random_request(&random),
                      large = {SIDE, SIDE, small.view, small.format};
        const int32_t left = random_int(&random, 0, SIDE - small.width);
        const int32_t top = random_int(&random, 0, SIDE - small.height);
        static Shot whole, part;
        aim_camera(times(corner, 1 / scale), scale);
        draw_afresh(large, &whole);
        aim_camera(times(plus(corner, (Vec2){left, top}), 1 / scale), scale);
        draw_afresh(small, &part);

        const size_t size = (size_t)rush_format_size(small.format);
        for (int32_t y = 0; y < small.height; y++)
            EXPECT(memcmp(part.pixels[y], (uint8_t *)whole.pixels[top + y] + left * size,
                          small.width * size) == 0,
                   "row %d of %dx%d at (%d, %d), view %d", y, small.width, small.height, left, top,
                   small.view);
    }
}
END_TEST

TCase *cache_cases(void)
{
    TCase *tests = staged_case("cache");
    tcase_add_loop_test(tests, every_frame_equals_a_fresh_renderers, 0, seeds(48));
    tcase_add_loop_test(tests, no_edit_leaves_a_kept_tile_stale, 0, seeds(32));
    tcase_add_loop_test(tests, any_view_is_a_crop_of_a_larger_one, 0, seeds(64));
    return tests;
}
