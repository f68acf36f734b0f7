/* The motion and the figures of `rushlight bench`. */
#include "cli/motion.h"
#include "cli/timing.h"
#include "support/support.h"

#include <math.h>

enum { SIDE = 100, LIGHTS = 4 };

static rush_scene *scene;
static rush_light_id ids[LIGHTS];
static const rush_vec2 homes[LIGHTS] = {
    {-100, 0}, {0, 0}, {25, 25}, {30, 30}}; /* the first is off screen */

static void make_scene(void)
{
    ASSERT_OK(rush_scene_create(NULL, &scene));
    ASSERT_OK(rush_set_camera(scene, &(rush_camera){.scale = 2}));
    rush_light light = rush_default_light();
    light.radius = 10;
    for (int i = 0; i < LIGHTS; i++) {
        light.position = homes[i];
        ASSERT_OK(rush_add_light(scene, &light, &ids[i]));
    }
}

static void destroy_scene(void) { rush_scene_destroy(scene); }

static rush_vec2 position_of(int i)
{
    rush_light light;
    ASSERT_OK(rush_get_light(scene, ids[i], &light));
    return light.position;
}

static double pixels_between(rush_vec2 a, rush_vec2 b)
{
    return 2 * (fabs(a.x - b.x) + fabs(a.y - b.y));
}

START_TEST(the_camera_and_the_chosen_lights_move_a_pixel_a_frame)
{
    const int32_t moving = _i == 0 ? ALL_LIGHTS : 2;
    Motion motion;
    ASSERT_OK(start_motion(scene, (MotionStyle){SIDE, SIDE, moving, false}, &motion));
    for (int32_t frame = 1; frame < 20; frame++) {
        const rush_vec2 camera = rush_get_camera(scene).position;
        rush_vec2 before[LIGHTS];
        for (int i = 0; i < LIGHTS; i++) before[i] = position_of(i);
        ASSERT_OK(apply_motion(&motion, frame));
        ck_assert_double_eq(pixels_between(camera, rush_get_camera(scene).position), 1);
        for (int i = 0; i < LIGHTS; i++)
            ck_assert_double_eq(pixels_between(before[i], position_of(i)),
                                moving == ALL_LIGHTS || i == 1 || i == 2);
    }
    end_motion(&motion);
    for (int i = 0; i < LIGHTS; i++)
        ck_assert_double_eq(pixels_between(homes[i], position_of(i)), 0);
}
END_TEST

START_TEST(subpixel_phases_do_not_repeat)
{
    enum { FRAMES = 100 };
    Motion motion;
    ASSERT_OK(start_motion(scene, (MotionStyle){SIDE, SIDE, ALL_LIGHTS, true}, &motion));
    double phases[FRAMES];
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        ASSERT_OK(apply_motion(&motion, frame));
        phases[frame] = fmod(2 * position_of(2).x, 1);
        for (int32_t earlier = 0; earlier < frame; earlier++)
            ck_assert_double_ne_tol(phases[frame], phases[earlier], 1.0 / 256);
    }
    end_motion(&motion);
}
END_TEST

START_TEST(discs_count_as_far_as_they_are_on_screen)
{
    ck_assert_double_eq_tol(count_disc_pixels(scene, SIDE, SIDE), 2.25 * 3.14159 * 20 * 20, 8);
}
END_TEST

START_TEST(times_are_summarised_by_rank)
{
    double ms[200];
    for (int i = 0; i < 200; i++) ms[i] = 200 - i;
    const Timing timing = summarise_times(ms, 200);
    ck_assert(timing.min_ms == 1 && timing.median_ms == 101 && timing.p99_ms == 198);
    ck_assert(summarise_times(ms, 1).p99_ms == 1);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("motion");
    tcase_add_checked_fixture(tests, make_scene, destroy_scene);
    tcase_add_loop_test(tests, the_camera_and_the_chosen_lights_move_a_pixel_a_frame, 0, 2);
    tcase_add_test(tests, subpixel_phases_do_not_repeat);
    tcase_add_test(tests, discs_count_as_far_as_they_are_on_screen);
    tcase_add_test(tests, times_are_summarised_by_rank);
    return run_cases("motion", (TCase *[]){tests, NULL});
}
