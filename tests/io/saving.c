#include "cases.h"
#include "frames.h"

#include <jansson.h>
#include <math.h>
#include <sys/stat.h>

static rush_scene *new_scene(void)
{
    rush_scene *scene = NULL;
    ASSERT_OK(rush_scene_create(NULL, &scene));
    return scene;
}

static bool is_spelled_anew(const char *key)
{
    static const char *const keys[] = {"$schema", "type", "id", "order", "light", "ignore"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i], key) == 0) return true;
    return false;
}

/* Each number of the original must be in the saved file, unless it is 0 or 1 and so may be a
 * default. */
static void assert_keeps_numbers(json_t *original, json_t *saved, const char *name)
{
    const double number = json_number_value(original);
    if (number != 0 && number != 1)
        ck_assert_msg(json_number_value(saved) == number, "%s was lost", name);
    for (size_t i = 0; i < json_array_size(original); i++)
        assert_keeps_numbers(json_array_get(original, i), json_array_get(saved, i), name);
    const char *key;
    json_t *value;
    json_object_foreach (original, key, value)
        if (!is_spelled_anew(key)) assert_keeps_numbers(value, json_object_get(saved, key), key);
}

START_TEST(keeps_every_key)
{
    rush_scene_file file;
    ASSERT_OK(rush_load_scene(FIXTURES "/every-key.json", NULL, &file));
    rush_scene_file again = save_and_reload(file.scene, file.width, file.height);
    json_t *original = json_load_file(FIXTURES "/every-key.json", 0, NULL);
    json_t *saved = json_load_file("saved.json", 0, NULL);
    assert_keeps_numbers(original, saved, "");
    json_decref(original);
    json_decref(saved);

    ASSERT_OK(rush_save_scene(again.scene, "again.json", &(rush_save_config){NULL, 200, 150}));
    const Content first = content_of("saved.json"), second = content_of("again.json");
    ck_assert_int_eq(strcmp(first.text, second.text), 0);
    ck_assert_int_eq(count_files("."), 2 + 4);
    rush_close_scene_file(&again);
    rush_close_scene_file(&file);
}
END_TEST

START_TEST(keeps_the_defaults_of_the_c_api)
{
    rush_scene *scene = new_scene();
    rush_options options = rush_default_options();
    options.ground_everywhere = _i & 1;
    ASSERT_OK(rush_set_options(scene, &options));
    const rush_ground ground = rush_default_ground();
    if (_i & 2) ASSERT_OK(rush_add_ground(scene, &ground, NULL));
    const rush_light light = rush_default_light();
    ASSERT_OK(rush_add_light(scene, &light, NULL));
    ASSERT_OK(rush_set_sun(scene, &(rush_sun){0}));

    rush_scene_file again = save_and_reload(scene, 300, 40);
    ck_assert(rush_get_options(again.scene).ground_everywhere == options.ground_everywhere);
    ck_assert(rush_get_camera(again.scene).anchor.x == 0 && !rush_get_sun(again.scene).enabled);
    rush_close_scene_file(&again);
    rush_scene_destroy(scene);
}
END_TEST

START_TEST(keeps_casters_in_order_and_numbers_exact)
{
    enum { COUNT = 200 };
    rush_scene *scene = new_scene();
    Random random = {1};
    const rush_vec2 points[] = {{0, 0}, {0.1, 1e-300}};
    for (int i = 0; i < COUNT; i++) {
        rush_caster caster =
            rush_default_caster((rush_caster_kind)random_int(&random, 0, RUSH_CASTER_ELLIPSE));
        caster.position = (rush_vec2){
            ldexp(random_between(&random, -1, 1), random_int(&random, -60, 30)), i / 10.0};
        if (caster.kind == RUSH_CASTER_POLYGON)
            caster.polygon = (rush_polygon_shape){points, 2, false, 0};
        rush_caster_id id;
        ASSERT_OK(rush_add_caster(scene, &caster, &id));
        if (i % 7 == 0) ASSERT_OK(rush_remove_caster(scene, id));
    }
    rush_scene_file again = save_and_reload(scene, 8, 8);
    rush_caster_id copy_id = {0};
    for (rush_caster_id id = {0}; rush_next_caster(scene, &id);) {
        rush_caster caster, copy;
        ck_assert(rush_next_caster(again.scene, &copy_id));
        ASSERT_OK(rush_get_caster(scene, id, &caster));
        ASSERT_OK(rush_get_caster(again.scene, copy_id, &copy));
        ck_assert(copy.kind == caster.kind && copy.position.x == caster.position.x &&
                  copy.position.y == caster.position.y);
    }
    ck_assert(!rush_next_caster(again.scene, &copy_id));
    rush_close_scene_file(&again);
    rush_scene_destroy(scene);
}
END_TEST

START_TEST(does_not_revive_references_to_removed_objects)
{
    rush_scene_file file;
    ASSERT_OK(
        parse_text("{'lights': [{'id': 'gone'}, {'ignore': ['gone']}], 'sun': {'light': 'gone', "
                   "'timeOfDay': 0},"
                   "'directionalLights': [{'id': 'gone'}], 'regionShadowCasters': [{'id': 'gone'},"
                   "{'light': 'gone', 'position': {'x': 9, 'y': 9}}]}",
                   &file));
    ASSERT_OK(rush_remove_light(file.scene, rush_find_light(&file, "gone")));
    ASSERT_OK(rush_remove_caster(file.scene, rush_find_caster(&file, "gone")));
    ASSERT_OK(
        rush_remove_directional_light(file.scene, rush_find_directional_light(&file, "gone")));
    /* These take the freed slots. */
    const rush_light light = rush_default_light();
    rush_caster caster = rush_default_caster(RUSH_CASTER_BOX);
    caster.position = (rush_vec2){-80, -80};
    ASSERT_OK(rush_add_light(file.scene, &light, NULL));
    ASSERT_OK(rush_add_caster(file.scene, &caster, NULL));

    rush_scene_file again = save_and_reload(file.scene, 200, 200);
    const Content saved = content_of("saved.json");
    ck_assert(strstr(saved.text, "\"light\": false") && strstr(saved.text, "\"ignore\": []"));
    rush_close_scene_file(&again);
    rush_close_scene_file(&file);
}
END_TEST

START_TEST(keeps_an_additive_sprite)
{
    rush_scene *scene = new_scene();
    const rush_colour texels[] = {{200, 100, 0, 0}, {90, 10, 10, 30}};
    rush_highlight glow = rush_default_highlight();
    ASSERT_OK(rush_add_image(scene, &(rush_image){texels, 2, 1, 8, RUSH_FORMAT_RGBA8, false},
                             &glow.sprite));
    ASSERT_OK(rush_add_highlight(scene, &glow, NULL));
    ck_assert_int_eq(mkdir("images", 0700), 0);

    rush_scene_file again = save_and_reload(scene, 64, 64);
    ck_assert_int_eq(count_files("images"), 1);
    rush_image_id id = {0};
    rush_image image;
    ck_assert(rush_next_image(again.scene, &id));
    ASSERT_OK(rush_get_image(again.scene, id, &image));
    ck_assert_int_eq(memcmp(image.pixels, texels, sizeof texels), 0);
    rush_close_scene_file(&again);
    rush_scene_destroy(scene);
}
END_TEST

START_TEST(keeps_the_old_file_if_an_image_cannot_be_written)
{
    rush_scene_file file;
    ASSERT_OK(parse_text("{'highlights': [{'spriteName': 'mask'}]}", &file));
    write_text("saved.json", "old");
    ASSERT_FAILS(
        rush_save_scene(file.scene, "saved.json", &(rush_save_config){.image_folder = "lost"}),
        RUSH_ERROR_SYSTEM, "lost/image-");
    ASSERT_FAILS(rush_save_scene(file.scene, "saved.json", &(rush_save_config){.width = 5}),
                 RUSH_ERROR_ARGUMENT, "5x0");
    ck_assert_uint_eq(content_of("saved.json").size, 3);
    rush_close_scene_file(&file);
}
END_TEST

TCase *saving_tests(void)
{
    TCase *tests = scratch_case("saving");
    tcase_add_test(tests, keeps_every_key);
    tcase_add_loop_test(tests, keeps_the_defaults_of_the_c_api, 0, 4);
    tcase_add_test(tests, keeps_casters_in_order_and_numbers_exact);
    tcase_add_test(tests, does_not_revive_references_to_removed_objects);
    tcase_add_test(tests, keeps_an_additive_sprite);
    tcase_add_test(tests, keeps_the_old_file_if_an_image_cannot_be_written);
    return tests;
}
