/* A bad scene file's message names the file, the key and the value. */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* clang-format off */
static const struct {
    const char *text, *words;
    rush_code code;
} bad_files[] = {
#define BAD(text, words) {text, words, RUSH_ERROR_FORMAT}
    BAD("", "line 1, column 0: not valid JSON"),
    BAD("{\n'lights': [{},]}", "line 2, column 15: not valid JSON"),
    BAD("{'time': 1, 'time': 2}", "duplicate object key near"),
    BAD("{'time': 1e999}", "1e999"),
    BAD("\xff\xfe{", "UTF-16"),
    BAD("[1]", "the scene must be an object, not [1]"),
    BAD("{'warp': 9, 'version': 2}", "version is 2, but"),
    BAD("{'version': '1'}", "version must be 1"),
    BAD("{'lights': [{}, {'Radius': 5}]}",
        "lights[1].Radius is an unknown key, set to 5; the nearest known one is 'radius'"),
    BAD("{'lights': [{'color': 'red'}]}", "nearest known one is 'colour'"),
    BAD("{'options': {'ambientColour': 'red'}}", "nearest known one is 'ambientLightColour'"),
    BAD("{'light': []}", "nearest known one is 'lights'"),
    BAD("{'camera': {'position': {'z': 1}}}", "camera.position.z is an unknown key"),
    BAD("{'lights': {}}", "lights must be a list, not {}"),
    BAD("{'directionalLights': 3}", "directionalLights must be a list, not 3"),
    BAD("{'lights': [3]}", "lights[0] must be an object, not 3"),
    BAD("{'lights': [{'radius': '5'}]}", "lights[0].radius must be a number, not '5'"),
    BAD("{'lights': [{'radius': null}]}", "lights[0].radius must be a number, not null"),
    BAD("{'lights': [{'castShadows': 1}]}", "castShadows must be true or false, not 1"),
    BAD("{'lights': [{'position': [1, 2]}]}", "position must be an object with x and y, not [1, 2]"),
    BAD("{'lights': [{'colour': 'blurple'}]}", "colour must be a CSS colour, not 'blurple'"),
    BAD("{'lights': [{'colour': 255}]}", "colour must be a CSS colour, not 255"),
    BAD("{'lights': [{'falloff': 'cubic'}]}", "must be 'linear', 'quadratic' or 'smooth', not 'cubic'"),
    BAD("{'lights': [{'id': []}]}", "lights[0].id must be an id"),
    BAD("{'lights': [{'id': 'torch', 'intensity': 1.5}]}",
        "lights[0].intensity must be from 0 to 1, not 1.5 (id 'torch')"),
    BAD("{'lights': [{'cone': {'innerAngle': 2, 'outerAngle': 1}}]}",
        "lights[0].cone.innerAngle must be from 0 to 1, not 2"),
    BAD("{'lights': [{'ignore': ['ghost']}]}", "lights[0].ignore[0] is 'ghost', but no caster has"),
    BAD("{'lights': [{'id': 1}, {'id': 1}], 'regionShadowCasters': [{'light': 1}]}",
        "regionShadowCasters[0].light is 1, but more than one light has"),
    BAD("{'lights': [{'id': 1}], 'sun': {'light': 1}}", "sun.light is 1, but no directional light"),
    BAD("{'sun': {'keys': []}}", "sun.keys must hold at least 1, not []"),
    BAD("{'sun': {'keys': [{'time': 3}]}}", "sun.keys[0] must be an object with time and colour"),
    BAD("{'sun': {'keys': [{'time': 25, 'colour': 'red'}]}}",
        "sun.keys holds a value that must be from 0 to 24, not 25"),
    BAD("{'camera': {'scale': 0}}", "camera.scale must be from"),
    BAD("{'viewport': {'x': 0, 'y': 4}}", "viewport must be at least 1 by 1, not {'x': 0, 'y': 4}"),
    BAD("{'options': {'bands': 2.5}}", "options.bands must be a whole number, not 2.5"),
    BAD("{'options': {'lightmapScale': 3}}", "options.lightmapScale must be 1, 2 or 4, not 3"),
    BAD("{'options': {'softShadowsAmount': -1}}", "options.softShadowsAmount must be at least 0"),
    BAD("{'spriteShadowCasters': [{'maxShadowLength': -2}]}", "[0].maxShadowLength must be at least 0"),
    BAD("{'circleShadowCasters': [{'alpha': 2}]}", "circleShadowCasters[0].alpha must be from 0 to 1"),
    BAD("{'polygonShadowCasters': [{'points': [{'x': 1, 'y': 1}]}]}", "[0].points must hold at least 2"),
    BAD("{'polygonShadowCasters': [{}]}", "polygonShadowCasters[0].points"),
    BAD("{'polygonShadowCasters': [{'points': [{'x': 1, 'y': 1}, {'x': 2}]}]}",
        "points[1] must be an object with x and y, not {'x': 2}"),
    BAD("{'tileShadowCasters': [{'rows': ['##', '#']}]}",
        "rows[1] must have 2 cells, as the first row does, not 1"),
    BAD("{'tileShadowCasters': [{'rows': [[1]]}]}", "rows[0] must be a string, not [1]"),
    BAD("{'tileShadowCasters': [{'tileSize': {'x': -1}}]}", "[0].tileSize must be at least 0, not -1"),
    BAD("{'highlights': [{'spriteName': 'sheet', 'source': {'size': {'x': 17, 'y': 1}}}]}",
        "highlights[0].source is 17x1 at (0, 0)"),
    BAD("{'highlights': [{'spriteName': 4}]}", "spriteName must be an image"),
    BAD("{'highlights': [{'spriteName': '../images/sheet'}]}", "must not lead out"),
    BAD("{'highlights': [{'spriteName': 'a\\\\..\\\\..\\\\sheet'}]}", "must not lead out"),
    BAD("{'highlights': [{'spriteName': '/sheet'}]}", "must not lead out"),
    BAD("{'highlights': [{'spriteName': 'C:\\\\sheet'}]}", "must not lead out"),
    BAD("{'\\u001b[2J': 0}", "?[2J is an unknown key"),
#undef BAD
    {"{'wallShadowReceivers': [{'maskName': 'lost'}]}", "wallShadowReceivers[0].maskName is 'lost': ",
     RUSH_ERROR_SYSTEM},
    {"{'lights': [{'position': {'x': 1e11}}]}", "lights[0].position is 100000000000, past the limit",
     RUSH_ERROR_LIMIT},
    {"{'time': -1e11}", "time is -100000000000, past the limit", RUSH_ERROR_LIMIT},
    {"{'lights': [{'casterMask': 4294967296}]}", "is 4294967296, past the limit of 4294967295",
     RUSH_ERROR_LIMIT},
    {"{'viewport': {'x': 16385}}", "past the limit of 16384", RUSH_ERROR_LIMIT},
};
/* clang-format on */

START_TEST(names_the_file_the_key_and_the_value)
{
    rush_scene_file file = {.width = 7};
    const rush_status status = parse_text(bad_files[_i].text, &file);
    const Content words = with_quotes(bad_files[_i].words);
    ASSERT_FAILS(status, bad_files[_i].code, words.text);
    ck_assert_ptr_eq(strstr(status.message, "scene.json: "), status.message);
    ck_assert(!file.scene && file.width == 7);
}
END_TEST

/* Parses `head`, `count` copies of `unit`, and `tail`. */
static rush_status parse_repeated(const char *head, const char *unit, size_t count,
                                  const char *tail)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs(head, stream);
    while (count-- > 0) fputs(unit, stream);
    fputs(tail, stream);
    fclose(stream);
    const rush_status status =
        rush_parse_scene(text, size, "scene.json", NULL, &(rush_scene_file){0});
    free(text);
    return status;
}

START_TEST(names_the_limit)
{
    ASSERT_FAILS(parse_repeated("", "[", 100000, ""), RUSH_ERROR_LIMIT,
                 "nesting is past the limit");
    ASSERT_FAILS(parse_repeated("[", "0,0,0,0,", RUSH_MAX_FILE_VALUES / 4, "0]"), RUSH_ERROR_LIMIT,
                 "16777217 values, past the limit of 16777216");
    ASSERT_FAILS(parse_repeated("{\"lights\": [", "null,", RUSH_MAX_OBJECTS, "{}]}"),
                 RUSH_ERROR_LIMIT, "lights holds 1000001 items, past the limit of 1000000");
    ASSERT_FAILS(parse_repeated("{\"polygonShadowCasters\": [{\"points\": [", "0,", RUSH_MAX_POINTS,
                                "0]}]}"),
                 RUSH_ERROR_LIMIT, "points holds 100001 items");
}
END_TEST

START_TEST(keeps_the_cause_when_paths_and_values_are_long)
{
    ASSERT_FAILS(parse_repeated("{\"time\": \"", "\xc3\xa9", 500, "\"}"), RUSH_ERROR_FORMAT,
                 "\xc3\xa9...");
    char path[600] = {0};
    memset(path, 'a', sizeof path - 1);
    ASSERT_FAILS(rush_parse_scene("7", 1, path, NULL, &(rush_scene_file){0}), RUSH_ERROR_FORMAT,
                 "must be an object, not 7");
}
END_TEST

START_TEST(follows_links_only_within_the_image_folder)
{
    ck_assert_int_eq(mkdir("art", 0700), 0);
    ck_assert_int_eq(symlink("art", "images"), 0);
    copy_file(FIXTURES "/images/mask.png", "art/real.png");
    copy_file(FIXTURES "/images/mask.png", "art-outside.png");
    write_text("scene.json", with_quotes("{'highlights': [{'spriteName': 'x'}]}").text);
    rush_scene_file file;

    ck_assert_int_eq(symlink("real.png", "art/x.png"), 0);
    ASSERT_OK(rush_load_scene("scene.json", NULL, &file));
    rush_close_scene_file(&file);
    ck_assert(unlink("art/x.png") == 0 && symlink("../art-outside.png", "art/x.png") == 0);
    ASSERT_FAILS(rush_load_scene("scene.json", NULL, &file), RUSH_ERROR_FORMAT, "leads out");
    ck_assert(unlink("art/x.png") == 0 && mkfifo("art/x.png", 0600) == 0);
    ASSERT_FAILS(rush_load_scene("scene.json", NULL, &file), RUSH_ERROR_FORMAT, "not a plain file");
}
END_TEST

START_TEST(reports_what_it_cannot_read)
{
    rush_scene_file file;
    ASSERT_FAILS(rush_load_scene("lost.json", NULL, &file), RUSH_ERROR_SYSTEM,
                 "lost.json: cannot read");
    ASSERT_FAILS(rush_load_scene(".", NULL, &file), RUSH_ERROR_SYSTEM, "cannot read");
    ASSERT_FAILS(rush_load_scene(NULL, NULL, &file), RUSH_ERROR_ARGUMENT, "path");
}
END_TEST

static void *allocate_while_allowed(void *allowed, size_t size)
{
    return (*(int *)allowed)-- > 0 ? malloc(size) : NULL;
}

static void release(void *user, void *block) { (void)user, free(block); }

START_TEST(survives_each_failure_of_the_scenes_allocator)
{
    int failures = 0, allowed = 0;
    const rush_allocator allocator = {allocate_while_allowed, release, &allowed};
    const rush_load_config config = {.allocator = &allocator};
    rush_scene_file file;
    rush_status status;
    while ((status = rush_load_scene(FIXTURES "/every-key.json", &config, &file)).code != RUSH_OK) {
        ASSERT_FAILS(status, RUSH_ERROR_MEMORY, "out of memory");
        allowed = ++failures;
    }
    ck_assert_int_gt(failures, 10);
    rush_close_scene_file(&file);
}
END_TEST

TCase *error_tests(void)
{
    TCase *tests = scratch_case("errors");
    tcase_add_loop_test(tests, names_the_file_the_key_and_the_value, 0, COUNT_OF(bad_files));
    tcase_add_test(tests, names_the_limit);
    tcase_add_test(tests, keeps_the_cause_when_paths_and_values_are_long);
    tcase_add_test(tests, follows_links_only_within_the_image_folder);
    tcase_add_test(tests, reports_what_it_cannot_read);
    tcase_add_test(tests, survives_each_failure_of_the_scenes_allocator);
    return tests;
}
