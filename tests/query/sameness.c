/* An answer depends on the scene and the point alone: not on the instruction set, the batch, the
 * camera's position, earlier questions or other threads. */
#include "fixture.h"
#include "support/random_objects.h"

#include <pthread.h>

enum { COUNT = 700, SCENES = 40 };

typedef struct {
    rush_surface surface;
    Vec2 points[COUNT];
    rush_rgb lights[COUNT];
} Questions;

static void ask_at_random(Random *random, Questions *q)
{
    q->surface = (rush_surface){.without_ambient = one_in(random, 4)};
    if (one_in(random, 3)) q->surface.wall = any_wall(&(Maker){.random = random, .scene = scene});
    for (int i = 0; i < COUNT; i++) q->points[i] = random_place(random);
    ASSERT_OK(rush_light_at_points(query, &q->surface, q->points, COUNT, q->lights));
}

static bool same_lights(const rush_rgb *a, const rush_rgb *b, int count)
{
    for (int i = 0; i < count; i++)
        if (a[i].r != b[i].r || a[i].g != b[i].g || a[i].b != b[i].b) return false;
    return true;
}

/* It makes no assertion, so any thread may call it. */
static bool a_new_query_agrees(const Questions *q, rush_isa isa, rush_rgb lights[COUNT])
{
    rush_query *other = NULL;
    const bool agrees =
        rush_query_create(scene, &(rush_query_config){.isa = isa}, &other).code == RUSH_OK &&
        rush_light_at_points(other, &q->surface, q->points, COUNT, lights).code == RUSH_OK &&
        same_lights(lights, q->lights, COUNT);
    rush_query_destroy(other);
    return agrees;
}

START_TEST(on_every_instruction_set)
{
    Random random = {(uint64_t)_i};
    ASSERT_OK(random_scene(&random, scene));
    Questions *q = guarded_allocate(sizeof *q, AGAINST_START);
    rush_rgb *lights = guarded_allocate(sizeof q->lights, AGAINST_END);
    ask_at_random(&random, q);
    for (rush_isa isa = RUSH_ISA_BEST; isa < RUSH_ISA_COUNT; isa++)
        ck_assert_msg(!rush_isa_available(isa) || a_new_query_agrees(q, isa, lights), "%s differs",
                      rush_isa_name(isa));
    guarded_release(lights, sizeof q->lights, AGAINST_END);
    guarded_release(q, sizeof *q, AGAINST_START);
}

START_TEST(singly_and_wherever_the_camera_is)
{
    Random random = {(uint64_t)_i};
    ASSERT_OK(random_scene(&random, scene));
    static Questions q;
    ask_at_random(&random, &q);
    rush_camera camera = rush_get_camera(scene);
    camera.position.x += 1000.37;
    camera.position.y -= 0.5;
    ASSERT_OK(rush_set_camera(scene, &camera));
    rush_rgb lights[COUNT];
    ck_assert(a_new_query_agrees(&q, RUSH_ISA_BEST, lights));
    for (int i = 0; i < COUNT; i++)
        ASSERT_OK(rush_light_at(query, &q.surface, q.points[i], &lights[i]));
    ck_assert(same_lights(lights, q.lights, COUNT));
}

START_TEST(after_any_edit)
{
    Random random = {(uint64_t)_i};
    ASSERT_OK(random_scene(&random, scene));
    for (int edit = 0; edit < 20; edit++) {
        static Questions q;
        rush_rgb lights[COUNT];
        ask_at_random(&random, &q);
        ck_assert_msg(a_new_query_agrees(&q, RUSH_ISA_BEST, lights), "after edit %d", edit);
        ASSERT_OK(random_edit(&random, scene));
    }
}

/* More points than are sorted at once, and more lamps than are remembered. */
START_TEST(in_a_large_batch_over_a_large_world)
{
    enum { ACROSS = 50, LAMPS = ACROSS * ACROSS, POINTS = 8 * LAMPS };
    static Vec2 points[POINTS];
    static rush_rgb lights[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const int column = i % ACROSS, row = i % LAMPS / ACROSS;
        const Vec2 lamp = {column * 300, row * 300};
        points[i] = (Vec2){lamp.x + (i / LAMPS % 2 ? 50 : -50), lamp.y};
        if (i >= LAMPS) continue;
        add_light(lamp_at(lamp.x, lamp.y, 100));
        add_caster(box_at(lamp.x + 20, lamp.y - 5, 10, 10));
    }
    ASSERT_OK(rush_light_at_points(query, NULL, points, POINTS, lights));
    for (int i = 0; i < POINTS; i++)
        if (fabs(lights[i].r - (i / LAMPS % 2 ? 0 : 0.5)) > 0.002) ck_abort_msg("point %d", i);
}

static void *ask_again(void *questions)
{
    rush_rgb lights[COUNT];
    return a_new_query_agrees(questions, RUSH_ISA_BEST, lights) ? questions : NULL;
}

START_TEST(on_several_threads)
{
    enum { THREADS = 4 };
    Random random = {(uint64_t)_i};
    ASSERT_OK(random_scene(&random, scene));
    static Questions q;
    ask_at_random(&random, &q);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) ck_assert(!pthread_create(&threads[i], NULL, ask_again, &q));
    for (int i = 0; i < THREADS; i++) {
        void *agreed;
        ck_assert(!pthread_join(threads[i], &agreed) && agreed);
    }
}

TCase *sameness_cases(void)
{
    TCase *cases = case_with_fixture("sameness");
    tcase_add_loop_test(cases, on_every_instruction_set, 0, SCENES);
    tcase_add_loop_test(cases, singly_and_wherever_the_camera_is, 0, SCENES);
    tcase_add_loop_test(cases, after_any_edit, 0, SCENES / 4);
    tcase_add_test(cases, in_a_large_batch_over_a_large_world);
    tcase_add_loop_test(cases, on_several_threads, 0, 4);
    return cases;
}
