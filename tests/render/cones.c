/* Cones are interpolated, and cast only the shadows that they can show. Neither may be seen. */
#include "cases.h"
#include "stage.h"

static rush_cone random_cone(Random *random)
{
    rush_cone cone = {.enabled = true};
    cone.direction = random_between(random, -7, 7);
    cone.outer_angle = random_between(random, 0.2, one_in(random, 3) ? 2 * PI : 2);
    cone.inner_angle = cone.outer_angle * saturate(random_between(random, -0.2, 1.2));
    return cone;
}

START_TEST(a_cone_follows_its_formula_near_and_far)
{
    Random random = {7100 + (uint64_t)_i};
    const Vec2 at = {random_between(&random, -200, 400), 128.3};
    rush_light light = plain_light(at.x, at.y, 2000);
    light.core = 0.9;
    light.cone = random_cone(&random);
    light.cone.direction = atan2(0.1, 128 - at.x) + light.cone.outer_angle / 2.5;
    add_light(light);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);

    const double middle = (light.cone.outer_angle + light.cone.inner_angle) / 4,
                 half = (light.cone.outer_angle - light.cone.inner_angle) / 4;
    FOR_EACH_PIXEL (x, y, shot) {
        const Vec2 offset = minus(centre_of(&shot, x, y), at);
        const double distance = length(offset), width = max(2 * sin(half) * distance, 1);
        const double angle =
            fabs(remainder(atan2(offset.y, offset.x) - light.cone.direction, 2 * PI));
        const double inside = distance * sin(clamp(middle - angle, -PI / 2, PI / 2));
        if (distance > 8) EXPECT_GREY(shot, x, y, 255 * smoothstep(saturate(0.5 + inside / width)));
    }
}
END_TEST

static Shot shoot_with(rush_light_id id, rush_light light, bool cone, bool shadows)
{
    light.cone.enabled = cone;
    light.casts_shadows = shadows;
    ASSERT_OK(rush_set_light(stage.scene, id, &light));
    return shoot(RUSH_VIEW_LIGHTMAP);
}

static int brightest_of(rush_colour c) { return max_int(c.r, max_int(c.g, c.b)); }

/* So that the lightmap is the one lamp's light and nothing else. */
static void darken_stage(void)
{
    EDIT_EACH(light, def.enabled = false);
    EDIT_EACH(directional_light, def.enabled = false);
    const rush_sun none = {.enabled = false};
    ASSERT_OK(rush_set_sun(stage.scene, &none));
    stage.options.ambient = (rush_ambient){.colour = BLACK};
    stage.options.shading.enabled = false;
    stage.options.bands = 0;
}

START_TEST(a_cone_has_the_shadows_of_the_whole_light)
{
    Random random = stage_random_scene(7200 + _i);
    darken_stage();
    const Vec2 at = random_place(&random);
    rush_light light = plain_light(at.x, at.y, 160);
    light.cone = random_cone(&random);
    light.source_radius = one_in(&random, 3) ? 6 : 0;
    const rush_light_id id = add_light(light);

    static Shot cone[2], whole[2];
    for (int shadows = 0; shadows < 2; shadows++) {
        cone[shadows] = shoot_with(id, light, true, shadows);
        whole[shadows] = shoot_with(id, light, false, shadows);
    }
    FOR_EACH_PIXEL (x, y, cone[0]) {
        const int narrowed =
            brightest_of(whole[0].pixels[y][x]) - brightest_of(cone[0].pixels[y][x]);
        const int lost = brightest_of(whole[1].pixels[y][x]) - brightest_of(cone[1].pixels[y][x]);
        EXPECT(lost >= -2 && lost <= narrowed + 2, "(%d, %d) loses %d, but %d without shadows", x,
               y, lost, narrowed);
    }
}
END_TEST

TCase *cone_cases(void)
{
    TCase *tests = staged_case("cones");
    tcase_add_loop_test(tests, a_cone_follows_its_formula_near_and_far, 0, seeds(24));
    tcase_add_loop_test(tests, a_cone_has_the_shadows_of_the_whole_light, 0, seeds(48));
    return tests;
}
