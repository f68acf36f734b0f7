/* Each wrong value is refused by name, and the scene stays as it was. */
#include "base/memory.h"
#include "cases.h"
#include "scene/scene.h"
#include "support/support.h"

static rush_scene *scene;
static rush_image_id image; /* 4 by 4 */

static void create(void)
{
    ASSERT_OK(rush_scene_create(NULL, &scene));
    const uint8_t alphas[16] = {0};
    ASSERT_OK(rush_add_image(scene, &(rush_image){alphas, 4, 4, 4, RUSH_FORMAT_A8, false}, &image));
}

static void destroy(void) { rush_scene_destroy(scene); }

/* A kind of struct, and the calls that take it. */
typedef struct {
    size_t size;
    rush_status (*add)(const void *def); /* NULL for the scene's settings */
    rush_status (*set)(const void *def); /* on the first object */
    void (*get)(void *def);
} Subject;

typedef union {
    rush_light light;
    rush_directional_light directional_light;
    rush_caster caster;
    rush_ground ground;
    rush_wall wall;
    rush_highlight highlight;
    rush_options options;
    rush_camera camera;
    rush_sun sun;
} Any;

#define OBJECT_SUBJECT(kind)                                                                       \
    static rush_##kind##_id first_##kind(void)                                                     \
    {                                                                                              \
        rush_##kind##_id id = {0};                                                                 \
        rush_next_##kind(scene, &id);                                                              \
        return id;                                                                                 \
    }                                                                                              \
    static rush_status add_##kind(const void *def) { return rush_add_##kind(scene, def, NULL); }   \
    static rush_status set_##kind(const void *def)                                                 \
    {                                                                                              \
        return rush_set_##kind(scene, first_##kind(), def);                                        \
    }                                                                                              \
    static void get_##kind(void *def) { ASSERT_OK(rush_get_##kind(scene, first_##kind(), def)); }  \
    static const Subject kind##_subject = {sizeof(rush_##kind), add_##kind, set_##kind, get_##kind};

#define SETTINGS_SUBJECT(kind)                                                                     \
    static rush_status set_##kind(const void *def) { return rush_set_##kind(scene, def); }         \
    static void get_##kind(void *def) { ((Any *)def)->kind = rush_get_##kind(scene); }             \
    static const Subject kind##_subject = {sizeof(rush_##kind), NULL, set_##kind, get_##kind};

OBJECT_SUBJECT(light)
OBJECT_SUBJECT(directional_light)
OBJECT_SUBJECT(caster)
OBJECT_SUBJECT(ground)
OBJECT_SUBJECT(wall)
OBJECT_SUBJECT(highlight)
SETTINGS_SUBJECT(options)
SETTINGS_SUBJECT(camera)
SETTINGS_SUBJECT(sun)

static const Subject *subject;
static Any good, bad;

#define BEGIN(kind, initial) (good.kind = (initial), begin(&kind##_subject))

static void begin(const Subject *next)
{
    subject = next;
    if (subject->add) ASSERT_OK(subject->add(&good));
    ASSERT_OK(subject->set(&good));
}

static void expect_refusal(rush_code code, const char *field)
{
    static Any before, after;
    const uint64_t revision = scene->revision;
    subject->get(&before);
    for (int call = 0; call < (subject->add ? 2 : 1); call++) {
        const rush_status status = call ? subject->add(&bad) : subject->set(&bad);
        ck_assert_msg(status.code == code && status.field && strcmp(status.field, field) == 0 &&
                          strstr(status.message, field),
                      "a bad %s gave %d: '%s'", field, status.code, status.message);
    }
    subject->get(&after);
    ck_assert_mem_eq(&before, &after, subject->size);
    ck_assert_uint_eq(scene->revision, revision);
}

#define REFUSES(code, field, member, ...)                                                          \
    (bad = good, bad.member = __VA_ARGS__, expect_refusal(RUSH_ERROR_##code, field))

typedef enum { NUMBER, LENGTH, FRACTION } Rule;

static void check_rule(Rule rule, const char *field, double *member)
{
    const double wrong[] = {NAN, INFINITY, -INFINITY, rule == FRACTION ? 1.01 : 1.01e10,
                            rule == NUMBER ? -1.01e10 : -0.01};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        bad = good;
        *member = wrong[i];
        expect_refusal(fabs(wrong[i]) == 1.01e10 ? RUSH_ERROR_LIMIT : RUSH_ERROR_ARGUMENT, field);
    }
}

#define SCALAR(rule, kind, member) check_rule(rule, #member, &bad.kind.member)
#define OPTIONAL(rule, kind, member)                                                               \
    (good.kind.member.set = true, check_rule(rule, #member, &bad.kind.member.value))
#define PAIR(rule, kind, member)                                                                   \
    (check_rule(rule, #member, &bad.kind.member.x), check_rule(rule, #member, &bad.kind.member.y))

static const rush_image_id NO_SUCH_IMAGE = {9, 1};

START_TEST(wrong_lights_are_refused)
{
    BEGIN(light, rush_default_light());
    PAIR(NUMBER, light, position);
    SCALAR(LENGTH, light, radius);
    SCALAR(FRACTION, light, core);
    SCALAR(LENGTH, light, strength);
    SCALAR(FRACTION, light, lift);
    SCALAR(NUMBER, light, cone.direction);
    SCALAR(LENGTH, light, cone.outer_angle);
    SCALAR(NUMBER, light, rotation);
    SCALAR(FRACTION, light, flicker.amount);
    SCALAR(LENGTH, light, flicker.sway);
    SCALAR(LENGTH, light, source_radius);
    OPTIONAL(NUMBER, light, wall_offset);
    OPTIONAL(LENGTH, light, height);
    REFUSES(ARGUMENT, "flicker.rate", light.flicker.rate, -1);
    REFUSES(ARGUMENT, "cone.inner_angle", light.cone.inner_angle, 2);
    REFUSES(ARGUMENT, "falloff", light.falloff, (rush_falloff)3);
    REFUSES(STALE_ID, "cookie", light.cookie, NO_SUCH_IMAGE);
    REFUSES(ARGUMENT, "ignored", light.ignored_count, 1);
    REFUSES(LIMIT, "ignored_count", light.ignored_count, RUSH_MAX_IGNORED + 1);
    ASSERT_FAILS(rush_move_light(scene, first_light(), (rush_vec2){0, NAN}), RUSH_ERROR_ARGUMENT,
                 "position");
    ASSERT_FAILS(rush_move_light(scene, first_light(), (rush_vec2){2e10, 0}), RUSH_ERROR_LIMIT,
                 "position");

    BEGIN(directional_light, rush_default_directional_light());
    SCALAR(NUMBER, directional_light, direction);
    SCALAR(LENGTH, directional_light, strength);
    SCALAR(LENGTH, directional_light, shadow_length);
    REFUSES(ARGUMENT, "elevation", directional_light.elevation, 45);
}
END_TEST

START_TEST(wrong_casters_are_refused)
{
    BEGIN(caster, rush_default_caster(RUSH_CASTER_BOX));
    PAIR(NUMBER, caster, position);
    PAIR(LENGTH, caster, size);
    OPTIONAL(LENGTH, caster, height);
    REFUSES(ARGUMENT, "kind", caster.kind, (rush_caster_kind)5);
    REFUSES(STALE_ID, "light", caster.light, (rush_light_id){1, 1});

    const rush_vec2 points[] = {{0, 0}, {1, 1}, {NAN, 0}};
    good.caster = rush_default_caster(RUSH_CASTER_POLYGON);
    good.caster.polygon = (rush_polygon_shape){points, 2, true, 0};
    SCALAR(NUMBER, caster, polygon.rotation);
    REFUSES(ARGUMENT, "polygon.point_count", caster.polygon.point_count, 1);
    REFUSES(LIMIT, "polygon.point_count", caster.polygon.point_count, RUSH_MAX_POINTS + 1);
    REFUSES(ARGUMENT, "polygon.points", caster.polygon.point_count, 3);
    REFUSES(ARGUMENT, "polygon.points", caster.polygon.points, NULL);

    good.caster = rush_default_caster(RUSH_CASTER_TILES);
    REFUSES(ARGUMENT, "tiles.columns", caster.tiles.columns, -1);
    REFUSES(LIMIT, "tiles.rows", caster.tiles.rows, INT32_MAX);
    REFUSES(LIMIT, "tiles.cells", caster.tiles, (rush_tiles_shape){NULL, 65536, 65536});

    good.caster = rush_default_caster(RUSH_CASTER_SPRITE);
    good.caster.sprite.image = image;
    PAIR(NUMBER, caster, sprite.anchor);
    PAIR(NUMBER, caster, sprite.offset);
    SCALAR(LENGTH, caster, sprite.length.min);
    OPTIONAL(LENGTH, caster, sprite.length.max);
    REFUSES(STALE_ID, "sprite.image", caster.sprite.image, NO_SUCH_IMAGE);
    REFUSES(ARGUMENT, "sprite.source", caster.sprite.source, (rush_pixel_rect){1, 0, 4, 4});

    good.caster = rush_default_caster(RUSH_CASTER_ELLIPSE);
    PAIR(NUMBER, caster, ellipse.anchor);
    SCALAR(LENGTH, caster, ellipse.distance.min);
    OPTIONAL(LENGTH, caster, ellipse.distance.max);
    SCALAR(FRACTION, caster, ellipse.opacity);
}
END_TEST

START_TEST(wrong_receivers_are_refused)
{
    BEGIN(ground, rush_default_ground());
    PAIR(NUMBER, ground, position);
    PAIR(LENGTH, ground, size);
    SCALAR(NUMBER, ground, z_index);
    REFUSES(STALE_ID, "art.sprite", ground.art.sprite, NO_SUCH_IMAGE);
    REFUSES(STALE_ID, "art.normal_map", ground.art.normal_map, NO_SUCH_IMAGE);

    BEGIN(wall, rush_default_wall());
    PAIR(NUMBER, wall, position);
    PAIR(LENGTH, wall, size);
    PAIR(NUMBER, wall, surface_normal);
    SCALAR(NUMBER, wall, z_index);
    SCALAR(FRACTION, wall, min_facing);
    SCALAR(NUMBER, wall, foot.left);
    SCALAR(NUMBER, wall, foot.right);
    REFUSES(ARGUMENT, "layer", wall.layer, (rush_wall_layer)2);
    REFUSES(STALE_ID, "mask", wall.mask, NO_SUCH_IMAGE);
    REFUSES(STALE_ID, "art.specular_map", wall.art.specular_map, NO_SUCH_IMAGE);
    REFUSES(STALE_ID, "art.emissive_map", wall.art.emissive_map, NO_SUCH_IMAGE);
    good.wall.art.emissive_map = image;
    REFUSES(ARGUMENT, "source", wall.source, (rush_pixel_rect){-1, 0, 2, 2});
    REFUSES(ARGUMENT, "source", wall.source, (rush_pixel_rect){1, 1, 0, 2});
    REFUSES(ARGUMENT, "source", wall.source, (rush_pixel_rect){0, INT32_MAX, 1, INT32_MAX});

    BEGIN(highlight, rush_default_highlight());
    PAIR(NUMBER, highlight, position);
    PAIR(LENGTH, highlight, size);
    REFUSES(STALE_ID, "sprite", highlight.sprite, NO_SUCH_IMAGE);
    ASSERT_OK(rush_remove_image(scene, image)); /* no refused object was counted as using it */
}
END_TEST

START_TEST(wrong_settings_are_refused)
{
    BEGIN(options, rush_default_options());
    SCALAR(NUMBER, options, ambient.direction);
    SCALAR(LENGTH, options, shading.highlight_alpha);
    SCALAR(LENGTH, options, shading.shadow_alpha);
    SCALAR(LENGTH, options, shading.specular_alpha);
    SCALAR(LENGTH, options, soft_amount);
    SCALAR(LENGTH, options, penetration);
    SCALAR(NUMBER, options, wall_offset);
    SCALAR(LENGTH, options, wall_cutoff);
    SCALAR(LENGTH, options, sprite_wall_length);
    SCALAR(NUMBER, options, sprite_wall_intercept);
    SCALAR(LENGTH, options, ellipse_wall_length);
    SCALAR(FRACTION, options, light_highlight);
    SCALAR(LENGTH, options, cell_size);
    REFUSES(ARGUMENT, "ground_aspect", options.ground_aspect, 0);
    REFUSES(ARGUMENT, "shading.style", options.shading.style, (rush_normal_shading)2);
    REFUSES(ARGUMENT, "wall_shadows", options.wall_shadows, (rush_wall_shadows)2);
    REFUSES(ARGUMENT, "light_blend", options.light_blend, (rush_light_blend)3);
    REFUSES(ARGUMENT, "scene_blend", options.scene_blend, (rush_scene_blend)4);
    REFUSES(ARGUMENT, "bands", options.bands, 256);
    REFUSES(ARGUMENT, "lightmap_scale", options.lightmap_scale, 3);

    BEGIN(camera, rush_default_camera());
    PAIR(NUMBER, camera, position);
    PAIR(NUMBER, camera, anchor);
    REFUSES(ARGUMENT, "scale", camera.scale, 0);
    REFUSES(ARGUMENT, "scale", camera.scale, NAN);

    BEGIN(sun, rush_default_sun());
    SCALAR(NUMBER, sun, time_of_day);
    SCALAR(LENGTH, sun, max_intensity);
    REFUSES(ARGUMENT, "key_count", sun.key_count, 0);
    REFUSES(LIMIT, "key_count", sun.key_count, RUSH_MAX_DAY_KEYS + 1);
    REFUSES(ARGUMENT, "keys.time", sun.keys[2].time, 24.5);
    REFUSES(STALE_ID, "light", sun.light, (rush_directional_light_id){1, 1});

    ASSERT_FAILS(rush_set_time(scene, INFINITY), RUSH_ERROR_ARGUMENT, "time");
    ck_assert(rush_get_time(scene) == 0);
    rush_scene *other = NULL;
    const rush_allocator half = {.allocate = scene->allocator.allocate};
    ASSERT_FAILS(rush_scene_create(&half, &other), RUSH_ERROR_ARGUMENT, "allocator");
    ck_assert_ptr_null(other);
}
END_TEST

TCase *error_cases(void)
{
    TCase *tests = tcase_create("errors");
    tcase_add_checked_fixture(tests, create, destroy);
    tcase_add_test(tests, wrong_lights_are_refused);
    tcase_add_test(tests, wrong_casters_are_refused);
    tcase_add_test(tests, wrong_receivers_are_refused);
    tcase_add_test(tests, wrong_settings_are_refused);
    return tests;
}
