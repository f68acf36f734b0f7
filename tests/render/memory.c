/* What a renderer allocates, and what happens when it cannot. */
#include "cases.h"
#include "stage.h"

enum { COLUMNS = 40, ROWS = 24, PITCH = 64, LIGHTS = 120, OBJECTS = 3 * COLUMNS * ROWS + LIGHTS };

/* A figure, its shadow and a pillar in each square of a grid. */
static void furnish_level(Random *random)
{
    rush_colour sheet[16 * 32];
    random_fill(random, sheet, sizeof sheet);
    const rush_image_id image = add_image(sheet, 32, 16);
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        const int32_t column = i % COLUMNS, row = i / COLUMNS;
        const Vec2 at = {column * PITCH, row * PITCH + random_int(random, 0, 30)};
        rush_wall figure = wall_at(rect_at(at, (Vec2){16, 32}));
        figure.art.sprite = figure.art.normal_map = image;
        add_wall(figure);
        rush_caster shadow = rush_default_caster(i % 2 ? RUSH_CASTER_SPRITE : RUSH_CASTER_ELLIPSE);
        shadow.position = at;
        shadow.size = figure.size;
        if (i % 2) shadow.sprite.image = image;
        add_caster(shadow);
        add_caster(box_caster(rect_at(plus(at, (Vec2){30, 10}), (Vec2){12, 12})));
    }
    for (int i = 0; i < LIGHTS; i++) {
        const double x = random_between(random, 0, COLUMNS * PITCH);
        add_light(plain_light(x, random_between(random, 0, ROWS * PITCH), 160));
    }
}

/* Lights go round in circles, and the camera scrolls and starts again, in this many frames. */
enum { CYCLE = 24 };

static void animate(int32_t frame)
{
    aim_camera(along((Vec2){100, 80}, (Vec2){1.3, 0.7}, frame % CYCLE), 1);
    for (rush_light_id id = {0}; rush_next_light(stage.scene, &id);) {
        rush_light light;
        rush_get_light(stage.scene, id, &light);
        ASSERT_OK(rush_move_light(
            stage.scene, id,
            plus(light.position, rush_direction(id.index + frame * (2 * PI / CYCLE)))));
    }
    for (rush_wall_id id = {0}; rush_next_wall(stage.scene, &id);) {
        rush_wall figure;
        rush_get_wall(stage.scene, id, &figure);
        figure.source = (rush_pixel_rect){frame % 4 * 8, 0, 8, 16};
        figure.flip_x = frame & 4;
        ASSERT_OK(rush_set_wall(stage.scene, id, &figure));
    }
}

START_TEST(a_steady_frame_allocates_nothing_and_memory_is_bounded)
{
    enum { WIDTH = 1280, HEIGHT = 720 };
    furnish_level(&(Random){1});
    const int32_t threads = _i == 1 ? 3 : 1;
    stage.options.shading.enabled = _i == 2;
    stage.options.soft_shadows = _i == 3;
    stage.options.light_highlight = _i == 3 ? 0.2 : 0;
    ASSERT_OK(rush_set_options(stage.scene, &stage.options));
    const long scene_bytes = stage.ledger.bytes;
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, threads);
    static uint32_t pixels[HEIGHT][WIDTH];
    long calls = 0;
    for (int32_t frame = 0; frame < 2 * CYCLE; frame++) {
        /* Each thread finds its own high-water mark, as lamps move from one to another. */
        if (frame == (threads > 1 ? CYCLE : 3)) calls = stage.ledger.calls;
        animate(frame);
        ASSERT_OK(rush_light_picture(
            renderer, &(rush_buffer){pixels, WIDTH, HEIGHT, sizeof pixels[0], RUSH_FORMAT_BGRX8}));
    }
    ck_assert_int_eq(stage.ledger.calls, calls);
    ck_assert_int_le(stage.ledger.bytes - scene_bytes,
                     (_i == 2 ? 16 : 10) * WIDTH * HEIGHT + 512 * OBJECTS + threads * 1000000);
    rush_renderer_destroy(renderer);
}
END_TEST

/* Makes the nth allocation from now fail, or none for 0. */
static void fail_allocation(long n) { stage.ledger.failing_call = n ? stage.ledger.calls + n : 0; }

/* Whether the allocation that was to fail was reached. If so, the call must have said so. */
static bool failed_for_memory(rush_status status)
{
    const bool reached = stage.ledger.calls >= stage.ledger.failing_call;
    fail_allocation(0);
    EXPECT(status.code == (reached ? RUSH_ERROR_MEMORY : RUSH_OK), "%d: '%s'", status.code,
           status.message);
    return reached;
}

START_TEST(a_scene_that_cannot_be_built_leaks_nothing)
{
    const rush_allocator allocator = allocator_of(&stage.ledger);
    const long blocks = stage.ledger.blocks;
    long n = 0;
    for (bool failed = true; failed;) {
        rush_scene *scene = NULL;
        fail_allocation(++n);
        rush_status status = rush_scene_create(&allocator, &scene);
        if (status.code == RUSH_OK) status = random_scene(&(Random){(uint64_t)_i}, scene);
        failed = failed_for_memory(status);
        rush_scene_destroy(scene);
        ck_assert_int_eq(stage.ledger.blocks, blocks);
    }
    ck_assert_int_gt(n, 10);
}
END_TEST

static Shot shoot_as_it_is(void)
{
    stage.options = rush_get_options(stage.scene);
    return shoot(RUSH_VIEW_FINAL);
}

START_TEST(an_edit_that_runs_out_of_memory_changes_nothing)
{
    Random random = {(uint64_t)_i};
    aim_camera((Vec2){0, 0}, 0.5);
    stage.width = stage.height = 100;
    int failures = 0;
    for (int edit = 0; edit < 120; edit++) {
        const Random start = random;
        const Shot before = shoot_as_it_is();
        for (long n = 1;; n++, failures++) {
            random = start;
            fail_allocation(n);
            if (!failed_for_memory(random_edit(&random, stage.scene))) break;
            const Shot after = shoot_as_it_is();
            EXPECT_ALIKE(before, after, 0);
        }
    }
    ck_assert_int_gt(failures, 10);
}
END_TEST

START_TEST(a_frame_that_runs_out_of_memory_leaves_the_target_and_the_next_is_right)
{
    stage_random_scene(12000 + _i);
    if (_i % 4 == 3) stage.options.cell_size = 6;
    stage.width = stage.height = 120;
    const Shot right = light_flat_picture(WHITE);
    Shot blank = right;
    memset(blank.pixels, 255, sizeof blank.pixels);
    const rush_renderer_config config = {.threads = _i % 3 ? 1 : 2};
    for (long n = 1, failed = true; failed; n++) {
        Shot shot = blank;
        const rush_buffer picture = buffer_of(&shot, RUSH_FORMAT_RGBA8);
        rush_renderer *renderer = NULL;
        fail_allocation(n);
        rush_status status = rush_renderer_create(stage.scene, &config, &renderer);
        if (renderer) status = rush_light_picture(renderer, &picture);
        failed = failed_for_memory(status);
        if (failed) EXPECT_ALIKE(shot, blank, 0);
        for (int repeat = 0; renderer && repeat < 3; repeat++) {
            shot = blank;
            ASSERT_OK(rush_light_picture(renderer, &picture));
            EXPECT_ALIKE(shot, right, 0);
        }
        rush_renderer_destroy(renderer);
    }
}
END_TEST

TCase *memory_cases(void)
{
    TCase *tests = staged_case("memory");
    tcase_add_loop_test(tests, a_steady_frame_allocates_nothing_and_memory_is_bounded, 0, 4);
    tcase_add_loop_test(tests, a_scene_that_cannot_be_built_leaks_nothing, 0, seeds(4));
    tcase_add_loop_test(tests, an_edit_that_runs_out_of_memory_changes_nothing, 0, seeds(6));
    tcase_add_loop_test(tests,
                        a_frame_that_runs_out_of_memory_leaves_the_target_and_the_next_is_right, 0,
                        seeds(24));
    return tests;
}
