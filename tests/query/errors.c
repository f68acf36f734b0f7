/* Bad arguments, and running out of memory. */
#include "fixture.h"
#include "support/ledger.h"

#define ASSERT_BAD(call, words) ASSERT_FAILS(call, RUSH_ERROR_ARGUMENT, words)
#define ASSERT_STALE(call) ASSERT_FAILS(call, RUSH_ERROR_STALE_ID, "stale")

static const Vec2 ORIGIN = {0, 0};

/* Somewhere for each kind of answer to go. */
static rush_rgb lights[2];
static rush_contributions reaching;
static rush_sight sight;
static rush_probe probe;
static Vec2 outside;
static bool yes;

START_TEST(a_point_must_be_finite)
{
    const Vec2 bad = (Vec2[]){{NAN, 0}, {0, INFINITY}, {-2e10, 0}}[_i];
    const rush_code code = rush_move_light(scene, add_light(rush_default_light()), bad).code;
    ck_assert_int_ne(code, RUSH_OK);
    rush_sensor sensor = rush_default_sensor();
    rush_sensor_id id;
    ASSERT_OK(rush_add_sensor(query, &sensor, &id));
    sensor.position = bad;
    lights[0].r = -1;
    ASSERT_FAILS(rush_light_at(query, NULL, bad, lights), code, "point");
    ASSERT_FAILS(rush_light_at_points(query, NULL, (Vec2[]){ORIGIN, bad}, 2, lights), code,
                 "index 1");
    ASSERT_FAILS(rush_lights_reaching(query, NULL, bad, &reaching), code, "point");
    ASSERT_FAILS(rush_view_cone_sees(query, (rush_light_id){0}, bad, &yes), code, "point");
    ASSERT_FAILS(rush_line_of_sight(query, bad, ORIGIN, 1, &sight), code, "from");
    ASSERT_FAILS(rush_line_of_sight(query, ORIGIN, bad, 1, &sight), code, "to");
    ASSERT_FAILS(rush_nearest_outside(query, bad, 0, 1, &outside), code, "point");
    ASSERT_FAILS(rush_probe_at(query, bad, 3, &probe), code, "point");
    ASSERT_FAILS(rush_move_sensor(query, id, bad), code, "position");
    ASSERT_FAILS(rush_set_sensor(query, id, &sensor), code, "position");
    ck_assert(lights[0].r == -1);
}

START_TEST(an_id_must_be_alive)
{
    const rush_wall wall = rush_default_wall();
    rush_surface surface = {0};
    ASSERT_OK(rush_add_wall(scene, &wall, &surface.wall));
    ASSERT_OK(rush_remove_wall(scene, surface.wall));
    ASSERT_STALE(rush_light_at(query, &surface, ORIGIN, lights));
    ASSERT_STALE(rush_lights_reaching(query, &surface, ORIGIN, &reaching));

    const rush_light_id lamp = add_light(rush_default_light());
    ASSERT_BAD(rush_view_cone_sees(query, lamp, ORIGIN, &yes), "not a view cone");
    ASSERT_OK(rush_remove_light(scene, lamp));
    ASSERT_STALE(rush_view_cone_sees(query, lamp, ORIGIN, &yes));

    rush_sensor sensor = rush_default_sensor();
    rush_sensor_id id;
    ASSERT_OK(rush_add_sensor(query, &sensor, &id));
    ASSERT_OK(rush_remove_sensor(query, id));
    ASSERT_OK(rush_add_sensor(query, &sensor, NULL));
    ASSERT_STALE(rush_set_sensor(query, id, &sensor));
    ASSERT_STALE(rush_get_sensor(query, id, &sensor));
    ASSERT_STALE(rush_move_sensor(query, id, ORIGIN));
    ASSERT_STALE(rush_sensor_is_lit(query, id, &yes));
    ASSERT_STALE(rush_remove_sensor(query, id));
}

START_TEST(other_arguments_are_checked)
{
    rush_query *other;
    ASSERT_BAD(rush_query_create(NULL, NULL, &other), "scene");
    ASSERT_BAD(rush_query_create(scene, &(rush_query_config){.scale = {true, 0}}, &other), "scale");
    ASSERT_BAD(rush_light_at(NULL, NULL, ORIGIN, lights), "query");
    ASSERT_BAD(rush_light_at_points(query, NULL, NULL, 1, lights), "points");
    ASSERT_OK(rush_light_at_points(query, NULL, NULL, 0, NULL));
    ASSERT_BAD(rush_nearest_outside(query, ORIGIN, -1, 1, &outside), "clearance");
    ASSERT_BAD(rush_add_sensor(query, &(rush_sensor){.threshold = 80}, NULL), "threshold");
    ASSERT_BAD(rush_remove_sensor(NULL, (rush_sensor_id){0}), "query");
    ASSERT_FAILS(rush_probe_at(query, ORIGIN, 9, &probe), RUSH_ERROR_LIMIT, "most_lights");

    ASSERT_OK(rush_probe_at(query, ORIGIN, 3, &probe));
    rush_material material = rush_default_material();
    const float xyz[3] = {0};
    rush_colour colour;
    const rush_vertices mesh = {xyz, xyz, 12, 3, 1, &colour, NULL};
    ASSERT_BAD(rush_light_vertices(query, &probe, &material, &mesh, NULL), "normal_stride");
    material.exponent = 0;
    ASSERT_BAD(rush_light_vertices(query, &probe, &material, &mesh, NULL), "exponent");
}

static rush_code ask_everything(rush_query *asker)
{
    const Vec2 middle = {100, 100};
    rush_code code = rush_light_at(asker, NULL, middle, lights).code;
    if (!code) code = rush_probe_at(asker, middle, 3, &probe).code;
    if (!code) code = rush_line_of_sight(asker, ORIGIN, middle, RUSH_ALL_CASTERS, &sight).code;
    if (!code) code = rush_nearest_outside(asker, middle, 30, RUSH_ALL_CASTERS, &outside).code;
    if (!code) code = rush_update_sensors(asker, NULL).code;
    return code;
}

START_TEST(memory_can_run_out_anywhere_and_steady_use_needs_none)
{
    Ledger ledger = {0};
    const rush_allocator allocator = allocator_of(&ledger);
    rush_scene *own;
    ASSERT_OK(rush_scene_create(&allocator, &own));
    ASSERT_OK(random_scene(&(Random){(uint64_t)_i}, own));
    rush_sensor sensor = rush_default_sensor();
    sensor.leeway = 50;
    rush_code code = RUSH_ERROR_MEMORY;
    for (long failing = 1; code != RUSH_OK; failing++) {
        rush_query *asker;
        ASSERT_OK(rush_query_create(own, NULL, &asker));
        ASSERT_OK(rush_add_sensor(asker, &sensor, NULL));
        ledger.failing_call = ledger.calls + failing;
        code = ask_everything(asker);
        ck_assert_int_eq(code, ledger.calls >= ledger.failing_call ? RUSH_ERROR_MEMORY : RUSH_OK);

        ledger.failing_call = 0;
        ck_assert_int_eq(ask_everything(asker), RUSH_OK);
        const float recovered = lights[0].r;
        const rush_options options = rush_get_options(own);
        ASSERT_OK(rush_set_options(own, &options)); /* so that nothing is remembered */
        const long calls = ledger.calls;
        ck_assert_int_eq(ask_everything(asker), RUSH_OK);
        ck_assert(lights[0].r == recovered && ledger.calls == calls);
        rush_query_destroy(asker);
    }
    rush_scene_destroy(own);
    ck_assert(ledger.blocks == 0);
}

TCase *error_cases(void)
{
    TCase *cases = case_with_fixture("errors");
    tcase_add_loop_test(cases, a_point_must_be_finite, 0, 3);
    tcase_add_test(cases, an_id_must_be_alive);
    tcase_add_test(cases, other_arguments_are_checked);
    tcase_add_loop_test(cases, memory_can_run_out_anywhere_and_steady_use_needs_none, 0, 8);
    return cases;
}
