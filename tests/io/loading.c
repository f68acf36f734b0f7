#include "cases.h"
#include "io/keys.h"

#include <jansson.h>
#include <sys/stat.h>

/* Defines `name` as the object that has this id in `file`. */
#define FETCH(kind, name, id)                                                                      \
    rush_##kind name;                                                                              \
    ASSERT_OK(rush_get_##kind(file->scene, rush_find_##kind(file, id), &(name)))

static bool is_at(rush_vec2 point, double x, double y) { return point.x == x && point.y == y; }

static bool has(rush_optional number, double value) { return number.set && number.value == value; }

static bool is(rush_optional_colour colour, uint32_t rgba)
{
    return colour.set && rgba_of(colour.value) == rgba;
}

static bool shows(const rush_scene_file *file, rush_image_id id, const char *name)
{
    const rush_image_id named = rush_find_image(file, name);
    return named.generation && id.index == named.index && id.generation == named.generation;
}

static void check_settings(const rush_scene_file *file)
{
    ck_assert(file->width == 200 && file->height == 150 && rush_get_time(file->scene) == 2.5);
    const rush_camera camera = rush_get_camera(file->scene);
    ck_assert(is_at(camera.position, 61.5, 70.25) && is_at(camera.anchor, 0.25, 0.375));
    ck_assert(camera.scale == 0.8 && camera.pixel_snap);

    const rush_options o = rush_get_options(file->scene);
    ck_assert(rgba_of(o.ambient.colour) == 0x203040ff && o.ambient.direction == 0.6);
    ck_assert(is(o.ambient.highlight, 0xffe0b0ff) && is(o.ambient.shadow, 0x100020ff));
    ck_assert(o.shading.enabled && o.shading.style == RUSH_NORMAL_SHADING_BANDS);
    ck_assert(o.shading.highlight_alpha == 0.3 && o.shading.shadow_alpha == 0.4);
    ck_assert(o.shading.specular_alpha == 0.5 && o.ground_everywhere && o.ground_aspect == 0.75);
    ck_assert(o.soft_shadows && o.soft_amount == 3 && o.penetration == 4);
    ck_assert(!o.smooth_masks && !o.implicit_masks && o.wall_shadows == RUSH_WALL_SHADOWS_RAYS);
    ck_assert(o.wall_offset == -12 && o.wall_cutoff == 16 && o.sprite_wall_length == 0.7);
    ck_assert(o.sprite_wall_intercept == 0.2 && o.ellipse_wall_length == 0.6);
    ck_assert(o.light_blend == RUSH_LIGHT_BLEND_ADD && o.scene_blend == RUSH_SCENE_BLEND_CANVAS);
    ck_assert(rgba_of(o.darkness) == 0x000010e0 && o.light_highlight == 0.1 && o.show_view_cones);
    ck_assert(o.dither && o.bands == 64 && o.cell_size == 1.5 && o.lightmap_scale == 2);

    const rush_sun sun = rush_get_sun(file->scene);
    ck_assert(sun.enabled && sun.time_of_day == 8 && sun.max_intensity == 1.25);
    ck_assert(sun.key_count == 2 && sun.keys[1].time == 12 && !sun.keys[0].highlight.set);
    ck_assert(is(sun.keys[1].highlight, 0x807060ff) && is(sun.keys[1].shadow, 0x202030ff));
    ck_assert_str_eq(rush_directional_light_file_id(file, sun.light).name, "daylight");
}

static void check_lights(const rush_scene_file *file)
{
    FETCH(light, torch, "torch");
    ck_assert(is_at(torch.position, 60, 90) && torch.radius == 140 && torch.core == 0.3);
    ck_assert(rgba_of(torch.colour) == 0xffc080ee && torch.strength == 1.5 && torch.lift == 0.05);
    ck_assert(torch.caster_mask == 3 && torch.falloff == RUSH_FALLOFF_SMOOTH && !torch.sun_managed);
    ck_assert(torch.cone.enabled && torch.cone.direction == -0.25);
    ck_assert(torch.cone.inner_angle == 3 && torch.cone.outer_angle == 4);
    ck_assert(torch.flicker.amount == 0.2 && torch.flicker.sway == 1.5 && torch.flicker.rate == 6);
    ck_assert(torch.flicker.seed == 4000000000 && has(torch.wall_offset, -8));
    ck_assert(torch.source_radius == 3 && has(torch.height, 40) && torch.ignored_count == 2);
    ck_assert(torch.ignored[0].index == rush_find_caster(file, "bearer").index);
    ck_assert(torch.ignored[1].index == rush_find_caster(file, "12").index);
    FETCH(light, lamp, "7");
    ck_assert(shows(file, lamp.cookie, "sheet") && lamp.rotation == 0.5 && !lamp.casts_shadows);
    FETCH(light, guard, "guard");
    ck_assert(guard.view_cone && guard.cone.enabled && rgba_of(guard.hidden_colour) == 0xff000030);
    FETCH(light, spare, "spare");
    ck_assert(!spare.enabled && !spare.cone.enabled);
    ck_assert_double_eq_tol(spare.cone.inner_angle, 0.2, 1e-12);
    FETCH(directional_light, day, "daylight");
    ck_assert(day.direction == 1 && day.elevation == 0.7 && rgba_of(day.colour) == 0xfff0d0ff);
    ck_assert(day.strength == 0.2 && day.caster_mask == 1 && day.shadow_length == 20);
}

static void check_receivers(const rush_scene_file *file)
{
    FETCH(ground, ground, "floor");
    const rush_art art = ground.art;
    ck_assert(is_at(ground.position, -4, -2) && is_at(ground.size, 260, 200) &&
              ground.z_index == -1);
    ck_assert(is(art.colour, 0xccccccff) && shows(file, art.sprite, "sheet"));
    ck_assert(shows(file, art.normal_map, "normals") && shows(file, art.specular_map, "glow"));
    ck_assert(is(art.emissive, 0x403020ff) && shows(file, art.emissive_map, "glow"));
    FETCH(wall, hero, "hero");
    ck_assert(!hero.art.colour.set && shows(file, hero.mask, "mask") && hero.flip_x && hero.flip_y);
    ck_assert(hero.layer == RUSH_WALL_LAYER_TWO && is_at(hero.surface_normal, -0.3, 0.9));
    ck_assert_mem_eq(&hero.source, (&(rush_pixel_rect){8, 1, 7, 6}), sizeof hero.source);
    ck_assert(hero.min_facing == 0.25 && hero.foot.left == 2 && hero.foot.right == 5);
    FETCH(wall, roof, "roof");
    ck_assert(roof.repeat && !roof.receives_light);
    FETCH(highlight, spark, "spark");
    ck_assert(is_at(spark.size, 16, 12) && rgba_of(spark.colour) == 0x80ffffff);
    ck_assert(shows(file, spark.sprite, "mask") && spark.source.width == 8);
}

static void check_casters(const rush_scene_file *file)
{
    FETCH(caster, box, "bearer");
    ck_assert(box.kind == RUSH_CASTER_BOX && is_at(box.position, 64, 86) && is_at(box.size, 8, 10));
    ck_assert(box.category == 2 && box.shadows_itself && has(box.height, 20) &&
              !box.light.generation);
    FETCH(caster, orphan, "orphan");
    ck_assert(orphan.light.generation);
    ASSERT_FAILS(rush_get_light(file->scene, orphan.light, &(rush_light){0}), RUSH_ERROR_STALE_ID,
                 "");
    FETCH(caster, fence, "fence");
    ck_assert(fence.polygon.point_count == 3 && is_at(fence.polygon.points[1], 14, 4.5));
    ck_assert(!fence.polygon.closed && fence.polygon.rotation == 0.3);
    ck_assert_str_eq(rush_light_file_id(file, fence.light).json, "\"torch\"");
    FETCH(caster, map, "map");
    ck_assert(is_at(map.size, 10, 8) && map.tiles.columns == 4 && map.tiles.rows == 2);
    ck_assert_mem_eq(map.tiles.cells, "\1\1\0\1\1\0\0\0", 8);
    FETCH(caster, hero, "hero");
    const rush_sprite_shape sprite = hero.sprite;
    ck_assert(shows(file, sprite.image, "mask") && sprite.source.x == 8 && sprite.flip_x &&
              sprite.flip_y);
    ck_assert(is_at(sprite.anchor, 0.4, 0.8) && is_at(sprite.offset, 0.45, 1));
    ck_assert(sprite.length.min == 20 && !sprite.length.max.set);
    FETCH(caster, jar, "12");
    ck_assert(is_at(jar.ellipse.anchor, 0.6, 0.7) && jar.ellipse.opacity == 0.8);
    ck_assert(jar.ellipse.distance.min == 2 && has(jar.ellipse.distance.max, 9));

    rush_caster_id first = {0};
    ck_assert(rush_next_caster(file->scene, &first) &&
              first.index == rush_find_caster(file, "12").index);
}

/* Later releases must pass this with the file as it is. */
START_TEST(reads_every_key_of_version_1)
{
    rush_scene_file file;
    ASSERT_OK(rush_load_scene(FIXTURES "/every-key.json", NULL, &file));
    check_settings(&file);
    check_lights(&file);
    check_receivers(&file);
    check_casters(&file);
    rush_close_scene_file(&file);
}
END_TEST

/* The value of a key in an object, or in the first of a list's objects that has it. */
static json_t *find_use(json_t *value, const char *name)
{
    json_t *found = json_object_get(value, name);
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = json_object_get(json_array_get(value, i), name);
    return found;
}

static void assert_uses(json_t *value, const Key *keys)
{
    FOR_EACH_KEY(key, keys)
    {
        json_t *use = find_use(value, key->name);
        ck_assert_msg(use, "every-key.json lacks %s", key->name);
        if (key->keys) assert_uses(use, key->keys);
    }
}

START_TEST(the_fixture_has_every_key)
{
    json_t *root = json_load_file(FIXTURES "/every-key.json", 0, NULL);
    assert_uses(root, rush_file_keys);
    json_decref(root);
}
END_TEST

START_TEST(takes_its_defaults_from_the_version)
{
    const bool ours = _i == 1;
    rush_scene_file loaded, *file = &loaded;
    ASSERT_OK(parse_text(ours ? "{'wallShadowReceivers': [{'id': 1}], 'version': 1.0}"
                              : "{'wallShadowReceivers': [{'id': 1}]}",
                         file));
    const rush_options o = rush_get_options(file->scene);
    ck_assert_int_eq(o.wall_shadows, ours ? RUSH_WALL_SHADOWS_FOOT : RUSH_WALL_SHADOWS_RAYS);
    ck_assert_int_eq(o.scene_blend, ours ? RUSH_SCENE_BLEND_MULTIPLY : RUSH_SCENE_BLEND_CANVAS);
    ck_assert_int_eq(o.shading.style,
                     ours ? RUSH_NORMAL_SHADING_SMOOTH : RUSH_NORMAL_SHADING_BANDS);
    ck_assert(is(o.ambient.highlight, 0xff) == !ours && is(o.ambient.shadow, 0xff) == !ours);
    ck_assert(o.implicit_masks == ours && o.ground_everywhere &&
              !rush_get_sun(file->scene).enabled);
    FETCH(wall, wall, "1");
    ck_assert(ours ? !wall.art.colour.set : is(wall.art.colour, 0xddddddff));
    ck_assert(is_at(rush_get_camera(file->scene).anchor, 0.5, 0.5));
    ck_assert(file->width == 1280 && file->height == 960);
    rush_close_scene_file(file);
}
END_TEST

START_TEST(a_list_of_grounds_ends_the_ground_everywhere)
{
    rush_scene_file loaded, *file = &loaded;
    ASSERT_OK(parse_text("{'groundShadowReceivers': []}", file));
    ck_assert(!rush_get_options(file->scene).ground_everywhere);
    rush_close_scene_file(file);
    ASSERT_OK(parse_text("{'version': 1, 'groundShadowReceivers': [{'id': 'g'}]}", file));
    FETCH(ground, ground, "g");
    ck_assert(is(ground.art.colour, 0xddddddff) && is_at(ground.size, 256, 256));
    rush_close_scene_file(file);
}
END_TEST

START_TEST(reads_files_as_people_save_them)
{
    ck_assert(mkdir("mes sc\xc3\xa8nes", 0700) == 0 &&
              mkdir("mes sc\xc3\xa8nes/lumi\xc3\xa8re", 0700) == 0);
    copy_file(FIXTURES "/images/ramp.jpg", "mes sc\xc3\xa8nes/lumi\xc3\xa8re/a b.JPG");
    const Content text = with_quotes(
        "\xef\xbb\xbf{\r\n\t'tileShadowCasters': [{'light': 1e1, 'id': 't', 'rows': ['\xc2\xb7#', "
        "'# ']}],\r\n"
        "'lights': [{'radius': 1.5E+2, 'casterMask': -2, 'cookieName': 'lumi\\u00e8re\\\\a "
        "b.JPG',\r\n"
        "'cone': null, 'ignore': null, 'id': 10}], 'viewport': {'y': 2e1, 'x': 30.0}}\r\n\r\n");
    write_text("mes sc\xc3\xa8nes/a.json", text.text);
    rush_scene_file loaded, *file = &loaded;
    ASSERT_OK(rush_load_scene("mes sc\xc3\xa8nes/a.json", NULL, file));
    FETCH(light, light, "10");
    ck_assert(light.radius == 150 && light.caster_mask == 0xfffffffe && !light.cone.enabled);
    ck_assert(light.cookie.generation && file->width == 30 && file->height == 20);
    FETCH(caster, tiles, "t");
    ck_assert_mem_eq(tiles.tiles.cells, "\0\1\1\0", 4);
    ck_assert_str_eq(rush_light_file_id(file, tiles.light).json, "10");
    rush_close_scene_file(file);
}
END_TEST

START_TEST(finds_only_what_has_one_name)
{
    rush_scene_file file;
    ASSERT_OK(parse_text("{'lights': [{}, {'id': 'twin'}, {'id': 'twin'}]}", &file));
    ck_assert(!rush_find_light(&file, "twin").generation &&
              !rush_find_light(&file, "x").generation);
    rush_light_id id = {0};
    ck_assert(rush_next_light(file.scene, &id) && !rush_light_file_id(&file, id).name);
    ck_assert(rush_next_light(file.scene, &id));
    ck_assert_str_eq(rush_light_file_id(&file, id).name, "twin");
    rush_close_scene_file(&file);
    ck_assert(!file.scene && !rush_find_wall(&file, "x").generation);
}
END_TEST

TCase *loading_tests(void)
{
    TCase *tests = scratch_case("loading");
    tcase_add_test(tests, reads_every_key_of_version_1);
    tcase_add_test(tests, the_fixture_has_every_key);
    tcase_add_loop_test(tests, takes_its_defaults_from_the_version, 0, 2);
    tcase_add_test(tests, a_list_of_grounds_ends_the_ground_everywhere);
    tcase_add_test(tests, reads_files_as_people_save_them);
    tcase_add_test(tests, finds_only_what_has_one_name);
    return tests;
}
