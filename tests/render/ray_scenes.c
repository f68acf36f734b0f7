/* Random scenes against the brute-force model, a group of features at a time. */
#include "cases.h"
#include "rays.h"
#include "support/random_objects.h"

typedef enum {
    SHAPES = 1 << 0, /* falloffs, lift, strength, colour, blends, ambient light and aspect */
    CONES = 1 << 1,
    COOKIES = 1 << 2,
    BOXES = 1 << 3,
    POLYGONS = 1 << 4,
    TILES = 1 << 5,
    MASKS = 1 << 6, /* categories, owners and ignore lists */
    HEIGHTS = 1 << 7,
    PENUMBRAS = 1 << 8,
    DIRECTIONAL = 1 << 9,
    CASTERS = BOXES | POLYGONS | TILES,
} Feature;

/* Concave, in either winding, and never crossing itself. */
static void make_star(Maker *maker, rush_polygon_shape *polygon)
{
    const double turn = (one_in(maker->random, 2) ? 2 : -2) * PI / polygon->point_count;
    for (uint32_t i = 0; i < polygon->point_count; i++)
        maker->points[i] =
            times((Vec2){cos(i * turn), sin(i * turn)}, random_between(maker->random, 5, 30));
}

static void add_hard_caster(Maker *maker, uint32_t features)
{
    rush_caster caster;
    do caster = make_caster(maker);
    while (caster.kind > RUSH_CASTER_TILES || !(features & BOXES << caster.kind));
    if (caster.kind == RUSH_CASTER_POLYGON && caster.polygon.closed)
        make_star(maker, &caster.polygon);
    if (!(features & MASKS)) caster.category = 1, caster.light = (rush_light_id){0};
    caster.height = (rush_optional){features & HEIGHTS && !one_in(maker->random, 5),
                                    random_between(maker->random, 0, 45)};
    add_caster(caster);
}

/* A source's disc that reaches into a caster has no one right shadow. */
static bool is_clear(Vec2 point, double radius)
{
    for (rush_caster_id id = {0}; rush_next_caster(stage.scene, &id);) {
        rush_caster caster;
        ASSERT_OK(rush_get_caster(stage.scene, id, &caster));
        Rect bounds = rect_at(caster.position, caster.size);
        if (caster.kind == RUSH_CASTER_POLYGON)
            bounds = rect_around(caster.position, (Vec2){34, 34});
        if (caster.kind == RUSH_CASTER_TILES)
            bounds = rect_at(caster.position, (Vec2){caster.size.x * caster.tiles.columns,
                                                     caster.size.y * caster.tiles.rows});
        if (rects_meet(bounds, rect_around(point, (Vec2){radius, radius}))) return false;
    }
    return true;
}

static void add_point_light(Maker *maker, uint32_t features)
{
    Random *random = maker->random;
    rush_light light = make_light(maker);
    if (!(features & SHAPES)) {
        const rush_light any = light;
        light = plain_light(0, 0, any.radius + 80);
        light.cone = any.cone;
        light.rotation = any.rotation;
    }
    light.cone.enabled = features & CONES && !one_in(random, 4);
    light.cookie = features & COOKIES && !one_in(random, 4) ? any_image(maker) : (rush_image_id){0};
    light.height =
        (rush_optional){features & HEIGHTS && !one_in(random, 5), random_between(random, 20, 80)};
    light.source_radius = features & PENUMBRAS ? random_between(random, 1, 12) : 0;
    light.flicker = (rush_flicker){0};
    light.view_cone = false;
    for (int tries = 0; tries < 100; tries++) {
        light.position.x = random_between(random, -20, RANDOM_WORLD + 20);
        light.position.y = random_between(random, -20, RANDOM_WORLD + 20);
        if (light.source_radius > 0 && !is_clear(light.position, light.source_radius + 2)) continue;
        add_light(light);
        return;
    }
}

static void add_solid_wall(Maker *maker)
{
    rush_wall wall = make_wall(maker);
    wall.art = (rush_art){0};
    wall.mask = (rush_image_id){0};
    add_wall(wall);
}

static void build(int seed, uint32_t features)
{
    Random random = {(uint64_t)seed * 4096 + features};
    Maker maker = {.random = &random, .scene = stage.scene};
    const rush_camera camera = random_camera(&random);
    ASSERT_OK(rush_set_camera(stage.scene, &camera));
    const rush_options any = make_options(&maker);
    if (features & SHAPES) {
        stage.options.ambient = any.ambient;
        stage.options.light_blend = any.light_blend;
        stage.options.ground_aspect = any.ground_aspect;
        stage.options.wall_offset = any.wall_offset;
        stage.options.wall_cutoff = any.wall_cutoff;
    }
    for (int i = 0; i < 3; i++) {
        const rush_image image = make_image(&maker);
        ASSERT_OK(rush_add_image(stage.scene, &image, NULL));
    }
    const int32_t casters = features & CASTERS ? 3 : 0;
    for (int32_t i = 0; i < 2 * casters; i++) add_hard_caster(&maker, features);
    for (int32_t i = features & SHAPES ? 3 : !(features & DIRECTIONAL); i > 0; i--)
        add_point_light(&maker, features);
    for (int32_t i = 0; i < casters && features & MASKS; i++) add_hard_caster(&maker, features);
    if (features & DIRECTIONAL) {
        rush_directional_light light = make_directional_light(&maker);
        light.elevation = max(light.elevation, 0.05);
        add_directional_light(light);
    }
    for (int i = 0; i < 5; i++) add_solid_wall(&maker);
}

#define MODEL_TEST(name, features, step, tolerance)                                                \
    START_TEST(name)                                                                               \
    {                                                                                              \
        build(_i, features);                                                                       \
        expect_model(step, tolerance);                                                             \
    }                                                                                              \
    END_TEST

MODEL_TEST(falloffs_colours_and_blends, SHAPES, 3, 2)
MODEL_TEST(cones, CONES, 3, 2)
MODEL_TEST(cookies, COOKIES | CONES, 5, 2)
MODEL_TEST(box_shadows, BOXES, 3, 2)
MODEL_TEST(polygon_shadows, POLYGONS, 3, 2)
MODEL_TEST(tile_shadows, TILES, 9, 2)
MODEL_TEST(shadows_of_low_casters, CASTERS | HEIGHTS, 5, 2)
MODEL_TEST(directional_shadows, CASTERS | HEIGHTS | DIRECTIONAL, 5, 2)
MODEL_TEST(penumbras, CASTERS | PENUMBRAS, 61, 8)
MODEL_TEST(penumbras_of_low_casters, CASTERS | PENUMBRAS | HEIGHTS, 61, 8)
MODEL_TEST(everything_together, SHAPES | CONES | COOKIES | CASTERS | MASKS | HEIGHTS | DIRECTIONAL,
           19, 2)

TCase *ray_cases(void)
{
    const TTest *const all[] = {falloffs_colours_and_blends,
                                cones,
                                cookies,
                                box_shadows,
                                polygon_shadows,
                                tile_shadows,
                                shadows_of_low_casters,
                                directional_shadows,
                                penumbras,
                                penumbras_of_low_casters,
                                everything_together,
                                NULL};
    TCase *tests = staged_case("rays");
    for (const TTest *const *test = all; *test; test++)
        tcase_add_loop_test(tests, *test, 0, seeds(24));
    return tests;
}
