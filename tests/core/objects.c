/* Ids, copies and the order of objects. */
#include "cases.h"
#include "support/support.h"

#include <rushlight/rushlight.h>

static rush_scene *scene;

static void create(void) { ASSERT_OK(rush_scene_create(NULL, &scene)); }
static void destroy(void) { rush_scene_destroy(scene); }

/* `member` is a number that tells the objects apart. */
#define LIFE_TEST(kind, initial, member)                                                           \
    START_TEST(ids_of_##kind##s_keep_their_order_and_go_stale)                                     \
    {                                                                                              \
        rush_##kind def = initial;                                                                 \
        rush_##kind##_id ids[4], id = {0};                                                         \
        for (int i = 0; i < 4; i++) {                                                              \
            if (i == 3) ASSERT_OK(rush_remove_##kind(scene, ids[0]));                              \
            def.member = i;                                                                        \
            ASSERT_OK(rush_add_##kind(scene, &def, &ids[i]));                                      \
        }                                                                                          \
        const rush_##kind##_id stale[] = {ids[0], {0, 0}, {UINT32_MAX, 1}, {ids[1].index, 77}};    \
        for (int i = 0; i < 4; i++) {                                                              \
            ASSERT_FAILS(rush_get_##kind(scene, stale[i], &def), RUSH_ERROR_STALE_ID, "id");       \
            ASSERT_FAILS(rush_set_##kind(scene, stale[i], &def), RUSH_ERROR_STALE_ID, "id");       \
            ASSERT_FAILS(rush_remove_##kind(scene, stale[i]), RUSH_ERROR_STALE_ID, "id");          \
        }                                                                                          \
        ASSERT_FAILS(rush_add_##kind(NULL, &def, NULL), RUSH_ERROR_ARGUMENT, "scene");             \
        ASSERT_FAILS(rush_add_##kind(scene, NULL, NULL), RUSH_ERROR_ARGUMENT, "null");             \
        ASSERT_FAILS(rush_set_##kind(scene, ids[1], NULL), RUSH_ERROR_ARGUMENT, "null");           \
        ASSERT_FAILS(rush_get_##kind(scene, ids[1], NULL), RUSH_ERROR_ARGUMENT, "null");           \
        for (int i = 1; i < 4; i++) {                                                              \
            ck_assert(rush_next_##kind(scene, &id));                                               \
            ASSERT_OK(rush_get_##kind(scene, id, &def));                                           \
            ck_assert(def.member == i && id.index == ids[i].index);                                \
        }                                                                                          \
        ck_assert(!rush_next_##kind(scene, &id));                                                  \
    }                                                                                              \
    END_TEST

LIFE_TEST(light, rush_default_light(), radius)
LIFE_TEST(directional_light, rush_default_directional_light(), strength)
LIFE_TEST(caster, rush_default_caster(RUSH_CASTER_BOX), size.x)
LIFE_TEST(ground, rush_default_ground(), z_index)
LIFE_TEST(wall, rush_default_wall(), z_index)
LIFE_TEST(highlight, rush_default_highlight(), position.y)

START_TEST(a_scene_copies_arrays_and_may_be_given_its_own_back)
{
    rush_vec2 points[] = {{1, 2}, {3, 4}, {5, 6}};
    rush_caster caster = rush_default_caster(RUSH_CASTER_POLYGON);
    caster.polygon.points = points;
    caster.polygon.point_count = 3;
    rush_caster_id id;
    ASSERT_OK(rush_add_caster(scene, &caster, &id));
    points[2].x = 0;
    ASSERT_OK(rush_turn_polygon(scene, id, 1));
    ASSERT_OK(rush_move_caster(scene, id, (rush_vec2){7, 8}));
    ASSERT_OK(rush_get_caster(scene, id, &caster));
    caster.polygon.points++;
    caster.polygon.point_count--;
    ASSERT_OK(rush_set_caster(scene, id, &caster));
    ASSERT_OK(rush_get_caster(scene, id, &caster));
    ck_assert(caster.polygon.points[1].x == 5 && caster.polygon.rotation == 1 &&
              caster.position.y == 8);
    ASSERT_FAILS(rush_set_tile(scene, id, 0, 0, true), RUSH_ERROR_ARGUMENT, "not a tile grid");

    caster = rush_default_caster(RUSH_CASTER_TILES);
    caster.tiles = (rush_tiles_shape){NULL, 3, 2};
    ASSERT_OK(rush_set_caster(scene, id, &caster));
    ASSERT_OK(rush_set_tile(scene, id, 1, 1, true));
    ASSERT_FAILS(rush_set_tile(scene, id, 3, 0, true), RUSH_ERROR_ARGUMENT, "column");
    ASSERT_FAILS(rush_set_tile(scene, id, 0, -1, true), RUSH_ERROR_ARGUMENT, "row");
    ASSERT_FAILS(rush_turn_polygon(scene, id, 1), RUSH_ERROR_ARGUMENT, "not a polygon");
    ASSERT_OK(rush_get_caster(scene, id, &caster));
    ck_assert_mem_eq(caster.tiles.cells, "\0\0\0\0\1\0", 6);
}
END_TEST

START_TEST(an_object_that_names_a_removed_one_can_still_be_edited)
{
    rush_caster bearer = rush_default_caster(RUSH_CASTER_BOX);
    rush_caster_id bearer_id;
    ASSERT_OK(rush_add_caster(scene, &bearer, &bearer_id));
    rush_light torch = rush_default_light();
    torch.ignored = &bearer_id;
    torch.ignored_count = 1;
    rush_light_id torch_id;
    ASSERT_OK(rush_add_light(scene, &torch, &torch_id));
    ASSERT_OK(rush_remove_caster(scene, bearer_id));
    ASSERT_OK(rush_set_light(scene, torch_id, &torch));
    ASSERT_FAILS(rush_add_light(scene, &torch, NULL), RUSH_ERROR_STALE_ID, "ignored");
}
END_TEST

START_TEST(images_of_every_format_become_premultiplied_rgba)
{
    static const struct {
        rush_format format;
        bool straight;
        uint8_t given[4], held[4];
    } cases[] = {
        {RUSH_FORMAT_RGBA8, true, {255, 100, 0, 51}, {51, 20, 0, 51}},
        {RUSH_FORMAT_BGRA8, false, {10, 20, 30, 51}, {30, 20, 10, 51}},
        {RUSH_FORMAT_RGBX8, true, {10, 20, 30, 0}, {10, 20, 30, 255}},
        {RUSH_FORMAT_BGRX8, false, {10, 20, 30, 7}, {30, 20, 10, 255}},
        {RUSH_FORMAT_RGB565, true, {255, 255}, {255, 255, 255, 255}},
        {RUSH_FORMAT_A8, true, {90}, {90, 90, 90, 90}},
    };
    uint8_t rows[2][5] = {{0}};
    memcpy(rows[0], cases[_i].given, 4);
    rush_image image = {rows[1], 1, 2, -5, cases[_i].format, cases[_i].straight};
    rush_image_id id;
    ASSERT_OK(rush_add_image(scene, &image, &id));
    ASSERT_OK(rush_get_image(scene, id, &image));
    ASSERT_OK(rush_set_image(scene, id, &image));
    ASSERT_OK(rush_get_image(scene, id, &image));
    ck_assert_mem_eq((const uint8_t *)image.pixels + image.stride, cases[_i].held, 4);
}
END_TEST

START_TEST(an_image_in_use_keeps_its_size_and_stays)
{
    const uint8_t alphas[4] = {0};
    const rush_image small = {alphas, 1, 1, 1, RUSH_FORMAT_A8, false},
                     large = {alphas, 2, 2, 2, RUSH_FORMAT_A8, false};
    rush_wall wall = rush_default_wall();
    ASSERT_OK(rush_add_image(scene, &small, &wall.mask));
    wall.art.sprite = wall.mask;
    rush_wall_id id;
    ASSERT_OK(rush_add_wall(scene, &wall, &id));
    ASSERT_FAILS(rush_set_image(scene, wall.mask, &large), RUSH_ERROR_ARGUMENT, "objects use it");
    wall.art.sprite = (rush_image_id){0};
    ASSERT_OK(rush_set_wall(scene, id, &wall));
    ASSERT_FAILS(rush_remove_image(scene, wall.mask), RUSH_ERROR_ARGUMENT, "in use");
    ASSERT_OK(rush_remove_wall(scene, id));
    ASSERT_OK(rush_set_image(scene, wall.mask, &large));
    ASSERT_OK(rush_remove_image(scene, wall.mask));
    ASSERT_FAILS(rush_set_image(scene, wall.mask, &large), RUSH_ERROR_STALE_ID, "image");
    ASSERT_FAILS(rush_move_wall(scene, id, wall.position), RUSH_ERROR_STALE_ID, "wall");
}
END_TEST

START_TEST(objects_and_images_have_limits)
{
    const rush_directional_light light = rush_default_directional_light();
    rush_directional_light_id last;
    for (int i = 0; i < RUSH_MAX_OBJECTS; i++)
        ASSERT_OK(rush_add_directional_light(scene, &light, &last));
    ASSERT_FAILS(rush_add_directional_light(scene, &light, NULL), RUSH_ERROR_LIMIT, "1000000");
    ASSERT_OK(rush_remove_directional_light(scene, last));
    ASSERT_OK(rush_add_directional_light(scene, &light, NULL));

    rush_image image = {&light, RUSH_MAX_SIDE, RUSH_MAX_SIDE, RUSH_MAX_SIDE, RUSH_FORMAT_A8, false};
    ASSERT_FAILS(rush_add_image(scene, &image, NULL), RUSH_ERROR_LIMIT, "texels");
    image.height++;
    ASSERT_FAILS(rush_add_image(scene, &image, NULL), RUSH_ERROR_LIMIT, "height");
    image.height = 0;
    ASSERT_FAILS(rush_add_image(scene, &image, NULL), RUSH_ERROR_ARGUMENT, "height");
}
END_TEST

TCase *object_cases(void)
{
    TCase *tests = tcase_create("objects");
    tcase_add_checked_fixture(tests, create, destroy);
    tcase_add_test(tests, ids_of_lights_keep_their_order_and_go_stale);
    tcase_add_test(tests, ids_of_directional_lights_keep_their_order_and_go_stale);
    tcase_add_test(tests, ids_of_casters_keep_their_order_and_go_stale);
    tcase_add_test(tests, ids_of_grounds_keep_their_order_and_go_stale);
    tcase_add_test(tests, ids_of_walls_keep_their_order_and_go_stale);
    tcase_add_test(tests, ids_of_highlights_keep_their_order_and_go_stale);
    tcase_add_test(tests, a_scene_copies_arrays_and_may_be_given_its_own_back);
    tcase_add_test(tests, an_object_that_names_a_removed_one_can_still_be_edited);
    tcase_add_loop_test(tests, images_of_every_format_become_premultiplied_rgba, 0, 6);
    tcase_add_test(tests, an_image_in_use_keeps_its_size_and_stays);
    tcase_add_test(tests, objects_and_images_have_limits);
    return tests;
}
