/* Values at the ends of what is legal must draw, and the same on every instruction set. */
#include "cases.h"
#include "rescale.h"

static double extreme_length(Random *random)
{
    static const double lengths[] = {
        0, 5e-324, 1e-300, 1e-30, 1e-9, 1e-3, 1e4, 1e7, RUSH_MAX_COORDINATE};
    return lengths[random_bits(random) % COUNT_OF(lengths)];
}

static void strain_length(Random *random, double *length)
{
    if (one_in(random, 8)) *length = extreme_length(random);
}

static void strain_number(Random *random, double *number)
{
    if (!one_in(random, 12)) return;
    *number = extreme_length(random);
    if (one_in(random, 2)) *number = -*number;
}

static void strain_point(Random *random, Vec2 *point)
{
    strain_number(random, &point->x);
    strain_number(random, &point->y);
}

static void strain_area(Random *random, Vec2 *position, Vec2 *size)
{
    strain_point(random, position);
    strain_length(random, &size->x);
    strain_length(random, &size->y);
}

static void strain_light(Random *random, rush_light *light)
{
    double *const lengths[] = {&light->radius,        &light->strength,
                               &light->source_radius, &light->height.value,
                               &light->flicker.sway,  &light->cone.outer_angle};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) strain_length(random, lengths[i]);
    light->cone.inner_angle = min(light->cone.inner_angle, light->cone.outer_angle);
    strain_point(random, &light->position);
    strain_number(random, &light->wall_offset.value);
    strain_number(random, &light->rotation);
}

static void strain_caster(Random *random, rush_caster *caster)
{
    static Vec2 points[16];
    strain_area(random, &caster->position, &caster->size);
    strain_length(random, &caster->height.value);
    if (caster->kind == RUSH_CASTER_TILES)
        caster->size = (Vec2){min(caster->size.x, 1e8), min(caster->size.y, 1e8)};
    if (caster->kind == RUSH_CASTER_POLYGON) {
        caster->polygon.points =
            memcpy(points, caster->polygon.points, caster->polygon.point_count * sizeof *points);
        for (uint32_t i = 0; i < caster->polygon.point_count; i++) strain_point(random, &points[i]);
    }
    if (caster->kind < RUSH_CASTER_SPRITE) return;
    const bool sprite = caster->kind == RUSH_CASTER_SPRITE;
    rush_throw *reach = sprite ? &caster->sprite.length : &caster->ellipse.distance;
    strain_length(random, &reach->min);
    strain_length(random, &reach->max.value);
    strain_point(random, sprite ? &caster->sprite.offset : &caster->ellipse.anchor);
}

static void strain_wall(Random *random, rush_wall *wall)
{
    strain_area(random, &wall->position, &wall->size);
    strain_point(random, &wall->surface_normal);
    strain_number(random, &wall->foot.left);
}

static void strain_settings(Random *random)
{
    rush_options *o = &stage.options;
    double *const lengths[] = {&o->soft_amount,
                               &o->penetration,
                               &o->wall_cutoff,
                               &o->cell_size,
                               &o->sprite_wall_length,
                               &o->ellipse_wall_length,
                               &o->shading.specular_alpha,
                               &o->shading.shadow_alpha};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) strain_length(random, lengths[i]);
    strain_number(random, &o->wall_offset);
    strain_number(random, &o->sprite_wall_intercept);
    if (one_in(random, 8)) o->ground_aspect = one_in(random, 2) ? 0.01 : 100;
    rush_camera camera = rush_get_camera(stage.scene);
    if (one_in(random, 4)) camera.scale = one_in(random, 2) ? RUSH_MIN_SCALE : RUSH_MAX_SCALE;
    strain_point(random, &camera.position);
    ASSERT_OK(rush_set_camera(stage.scene, &camera));
}

START_TEST(extreme_values_draw_alike_on_every_isa)
{
    Random random = stage_random_scene(13000 + _i);
    EDIT_EACH(light, strain_light(&random, &def))
    EDIT_EACH(directional_light, strain_length(&random, &def.shadow_length))
    EDIT_EACH(caster, strain_caster(&random, &def))
    EDIT_EACH(wall, strain_wall(&random, &def))
    EDIT_EACH(ground, strain_area(&random, &def.position, &def.size))
    EDIT_EACH(highlight, strain_area(&random, &def.position, &def.size))
    strain_settings(&random);
    stage.width = 100;
    stage.height = 70;
    const Shot best = shoot(RUSH_VIEW_FINAL);
    for (rush_isa isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_COUNT; isa++) {
        if (!rush_isa_available(isa)) continue;
        Shot shot = best;
        const rush_buffer target = buffer_of(&shot, RUSH_FORMAT_RGBA8);
        rush_renderer *renderer = new_renderer(isa, 1);
        ASSERT_OK(rush_render(renderer, RUSH_VIEW_FINAL, &target));
        EXPECT_ALIKE(best, shot, 0);
        ASSERT_OK(rush_draw_outlines(renderer, &target));
        rush_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_light_and_its_shadow_are_right_at_the_limits)
{
    static const struct {
        double factor;
        Vec2 shift;
    } worlds[] = {{1e4, {0, 0}},
                  {1e-4, {0, 0}},
                  {1, {9.9e9, -9.9e9}},
                  {1e4, {-9e9, 9e9}},
                  {1e-2, {9e9, 9e9}}};
    add_light(plain_light(50, 128, 200));
    add_caster(box_caster((Rect){100, 110, 120, 146}));
    add_wall(wall_at((Rect){20, 30, 80, 100}));
    rescale_stage(worlds[_i].factor, worlds[_i].shift);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 90, 128, 204);
    EXPECT_GREY(shot, 150, 128, 0);
    EXPECT_GREY(shot, 50, 58, 204);
}
END_TEST

START_TEST(a_light_far_larger_than_the_screen_still_casts)
{
    const double radius = _i ? 1e9 : 1e5;
    add_light(plain_light(-radius / 2, 128, radius));
    add_caster(box_caster((Rect){100, 110, 120, 146}));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 20, 128, 127.5);
    EXPECT_GREY(shot, 200, 100, 127.5);
    EXPECT_GREY(shot, 200, 128, 0);
}
END_TEST

TCase *extreme_cases(void)
{
    TCase *tests = staged_case("extremes");
    tcase_add_loop_test(tests, extreme_values_draw_alike_on_every_isa, 0, seeds(300));
    tcase_add_loop_test(tests, a_light_and_its_shadow_are_right_at_the_limits, 0, 5);
    tcase_add_loop_test(tests, a_light_far_larger_than_the_screen_still_casts, 0, 2);
    return tests;
}
