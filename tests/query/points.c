/* Light at points, against values worked out from the formulas. */
#include "fixture.h"

#define ASSERT_LEVEL(x, y, expected) ck_assert_double_eq_tol(level_at(x, y), expected, 0.6)

START_TEST(the_bearer_does_not_block_its_torch)
{
    const rush_caster_id bearer = add_caster(box_at(124, 130, 16, 16));
    add_caster(box_at(170, 120, 10, 16));
    rush_light torch = lamp_at(128, 128, 100);
    torch.ignored = &bearer;
    torch.ignored_count = 1;
    add_light(torch);
    ASSERT_LEVEL(128, 160, 173.4);
    ASSERT_LEVEL(200, 128, 0);
}

START_TEST(it_works_far_from_the_origin_and_the_camera)
{
    const double far = -9e9;
    add_light(lamp_at(far, far, 100));
    add_caster(box_at(far + 20, far - 5, 10, 10));
    const Vec2 points[] = {{far - 50, far}, {1e10, 1e10}, {far + 50, far}, {0, 0}};
    rush_rgb lights[4];
    ASSERT_OK(rush_light_at_points(query, NULL, points, 4, lights));
    ck_assert_double_eq_tol(lights[0].g, 0.5, 0.002);
    ck_assert(lights[1].g == 0 && lights[2].g == 0 && lights[3].g == 0);
}

START_TEST(lights_blend_as_the_options_say)
{
    add_light(lamp_at(-40, 0, 100));
    add_light(lamp_at(40, 0, 100));
    rush_options options = rush_default_options();
    options.light_blend = (rush_light_blend)_i;
    ASSERT_OK(rush_set_options(scene, &options));
    ASSERT_LEVEL(0, 0, ((double[]){214.2, 255, 153})[_i]);
}

START_TEST(ambient_can_be_left_out_but_emissive_stays)
{
    set_ambient((rush_colour){51, 51, 51, 255});
    rush_ground lava = rush_default_ground();
    lava.art.emissive = (rush_optional_colour){true, {102, 0, 0, 255}};
    ASSERT_OK(rush_add_ground(scene, &lava, NULL));
    ASSERT_LEVEL(-10, 10, 51);
    ASSERT_LEVEL(10, 10, 132.6);
    rush_rgb light;
    ASSERT_OK(
        rush_light_at(query, &(rush_surface){.without_ambient = true}, (Vec2){10, 10}, &light));
    ck_assert_double_eq_tol(light.r, 0.4, 0.002);
    ck_assert(light.g == 0);
}

START_TEST(a_wall_is_lit_from_in_front_of_its_foot)
{
    const rush_wall wall = rush_default_wall();
    rush_surface face = {0};
    ASSERT_OK(rush_add_wall(scene, &wall, &face.wall));
    const rush_light_id lamp = add_light(lamp_at(32, 100, 100));
    rush_rgb light, beyond;
    ASSERT_OK(rush_light_at(query, &face, (Vec2){32, 20}, &light));
    ck_assert_double_eq_tol(light.r, 0.5, 0.002); /* the light is 30 higher on walls */

    ASSERT_OK(rush_light_at(query, &face, (Vec2){63.5, 20}, &light));
    ASSERT_OK(rush_light_at(query, &face, (Vec2){500, 20}, &beyond));
    ck_assert(light.r > 0 && light.r == beyond.r);

    ASSERT_OK(rush_move_light(scene, lamp, (Vec2){32, 30}));
    ASSERT_OK(rush_light_at(query, &face, (Vec2){32, 20}, &light));
    ck_assert(light.r == 0);
}

START_TEST(reaching_lights_come_strongest_first)
{
    const rush_light_id weak = add_light(lamp_at(-75, 0, 100)),
                        strong = add_light(lamp_at(0, 25, 100));
    add_light(lamp_at(0, -101, 100));
    add_light(lamp_at(50, 0, 100));
    add_caster(box_at(20, -5, 10, 10));
    rush_light cone = lamp_at(0, 0, 100);
    cone.view_cone = true;
    add_light(cone);
    rush_directional_light moon = rush_default_directional_light();
    moon.strength = 0.5;
    rush_directional_light_id moon_id;
    ASSERT_OK(rush_add_directional_light(scene, &moon, &moon_id));

    rush_contributions found;
    ASSERT_OK(rush_lights_reaching(query, NULL, (Vec2){0, 0}, &found));
    ck_assert_uint_eq(found.count, 3);
    ck_assert_uint_eq(found.items[0].light.index, strong.index);
    ck_assert(found.items[1].directional.index == moon_id.index && !found.items[1].light.index);
    ck_assert_uint_eq(found.items[2].light.index, weak.index);
    for (int i = 0; i < 3; i++)
        ck_assert_double_eq_tol(found.items[i].colour.b, 0.75 - 0.25 * i, 0.002);
}

static bool sees(rush_light_id cone, double x, double y)
{
    bool seen;
    ASSERT_OK(rush_view_cone_sees(query, cone, (Vec2){x, y}, &seen));
    return seen;
}

START_TEST(a_view_cone_sees_within_its_outer_angle_and_not_through_walls)
{
    rush_light guard = lamp_at(0, 0, 100);
    guard.view_cone = guard.cone.enabled = true; /* a quarter turn wide, looking along x */
    guard.colour = (rush_colour){0};
    guard.caster_mask = 2;
    const rush_light_id cone = add_light(guard);
    rush_caster wall = box_at(40, 10, 10, 10);
    wall.category = 2;
    add_caster(wall);
    add_caster(box_at(40, -20, 10, 10));

    ck_assert(sees(cone, 98, 0) && !sees(cone, 102, 0) && !sees(cone, -20, 0));
    ck_assert(sees(cone, 50, -47) && !sees(cone, 50, -53));
    ck_assert(sees(cone, 80, -27) && !sees(cone, 80, 27));
    ASSERT_LEVEL(20, 0, 0);
    guard.enabled = false;
    ASSERT_OK(rush_set_light(scene, cone, &guard));
    ck_assert(!sees(cone, 50, 0));
}

TCase *point_cases(void)
{
    TCase *cases = case_with_fixture("points");
    tcase_add_test(cases, the_bearer_does_not_block_its_torch);
    tcase_add_test(cases, it_works_far_from_the_origin_and_the_camera);
    tcase_add_loop_test(cases, lights_blend_as_the_options_say, 0, 3);
    tcase_add_test(cases, ambient_can_be_left_out_but_emissive_stays);
    tcase_add_test(cases, a_wall_is_lit_from_in_front_of_its_foot);
    tcase_add_test(cases, reaching_lights_come_strongest_first);
    tcase_add_test(cases, a_view_cone_sees_within_its_outer_angle_and_not_through_walls);
    return cases;
}
