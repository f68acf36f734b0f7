/* The order in which a file becomes a scene, so that references may point either way. */
#include "io/file.h"
#include "io/loader.h"

#include <rushlight/io.h>
#include <stdlib.h>
#include <string.h>

static rush_status read_object(Loader *loader, const Place *place, const Key *list, Object *object)
{
    *object = rush_file_default_object(loader->version, list->family, list->kind);
    return rush_load_keys(loader, place, list->keys, object);
}

static rush_status add_object(Loader *loader, const Place *root, const Key *list, size_t index,
                              AnyId *id)
{
    const Place items = member_of(root, list->name), place = item_of(&items, index);
    Object object;
    TRY(read_object(loader, &place, list, &object));
    TRY(rush_restate(loader, &place, list->keys,
                     rush_add_any(loader->scene, list->family, &object, id)));
    const json_t *name = json_object_get(place.value, "id");
    if (name && !json_is_null(name) && !rush_names_add(loader->names, list->family, name, *id))
        return no_memory(loader->path);
    return success();
}

/* An object of the file, waiting for its turn. */
typedef struct {
    const Key *list;
    size_t index;
    double order;
} Entry;

static int by_order(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    if (a->list != b->list) return a->list < b->list ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Counts a family's objects, and lists them unless `entries` is NULL. */
static size_t list_family(const json_t *root, Family family, Entry *entries)
{
    size_t count = 0;
    FOR_EACH_KEY(list, rush_file_keys)
    {
        if (list->type != VALUE_LIST || list->family != family) continue;
        const json_t *items = json_object_get(root, list->name);
        for (size_t i = 0; entries && i < json_array_size(items); i++) {
            const json_t *order =
                family == FAMILY_CASTER ? json_object_get(json_array_get(items, i), "order") : NULL;
            entries[count + i] = (Entry){list, i, json_number_value(order)};
        }
        count += json_array_size(items);
    }
    return count;
}

static rush_status add_family(Loader *loader, const Place *root, Family family)
{
    const size_t count = list_family(root->value, family, NULL);
    Entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries) return no_memory(loader->path);
    list_family(root->value, family, entries);
    if (family == FAMILY_CASTER) qsort(entries, count, sizeof *entries, by_order);
    rush_status status = success();
    for (size_t i = 0; i < count && status.code == RUSH_OK; i++)
        status = add_object(loader, root, entries[i].list, entries[i].index, &(AnyId){0});
    free(entries);
    return status;
}

/* Casters name lights and lights name casters, so the lights that do are read a second time. */
static rush_status add_ignored_casters(Loader *loader, const Place *root)
{
    loader->has_casters = true;
    const Key *list = rush_find_key(rush_file_keys, "lights");
    const Place lights = member_of(root, list->name);
    rush_light_id id = {0};
    for (size_t i = 0; i < json_array_size(lights.value); i++) {
        rush_next_light(loader->scene, &id);
        const Place place = item_of(&lights, i);
        if (!json_object_get(place.value, "ignore")) continue;
        Object object;
        TRY(read_object(loader, &place, list, &object));
        TRY(rush_restate(loader, &place, list->keys,
                         rush_set_light(loader->scene, id, &object.light)));
    }
    return success();
}

/* Before any other key, since a later version may have keys that this one does not know. */
static rush_status read_version(Loader *loader, const Place *root)
{
    const Place version = member_of(root, "version");
    const double number = json_number_value(version.value);
    if (number > RUSH_SCENE_FILE_VERSION)
        return FAIL_AT(loader, &version, RUSH_ERROR_FORMAT,
                       "is %s, but Rushlight %s reads nothing later than version %d",
                       rush_excerpt(version.value).text, rush_version(), RUSH_SCENE_FILE_VERSION);
    if (version.value && number != RUSH_SCENE_FILE_VERSION)
        return must_be(loader, &version, "1, or left out as in lighting-2d's files");
    loader->version = (int32_t)number;
    return success();
}

static rush_status check_viewport(const Loader *loader, const Place *root, rush_pixel_rect size)
{
    const Place viewport = member_of(root, "viewport");
    if (size.width < 1 || size.height < 1) return must_be(loader, &viewport, "at least 1 by 1");
    if (size.width <= RUSH_MAX_SIDE && size.height <= RUSH_MAX_SIDE) return success();
    return FAIL_AT(loader, &viewport, RUSH_ERROR_LIMIT, "is %s, past the limit of %d a side",
                   rush_excerpt(viewport.value).text, RUSH_MAX_SIDE);
}

static rush_status restate_setting(const Loader *loader, const Place *root, const char *name,
                                   rush_status status)
{
    const Place place = member_of(root, name);
    return rush_restate(loader, &place, rush_find_key(rush_file_keys, name)->keys, status);
}

static rush_status apply_settings(Loader *loader, const Place *root, rush_scene_file *file)
{
    const bool lists_grounds = json_object_get(root->value, GROUNDS_KEY);
    Settings settings = rush_file_default_settings(loader->version, lists_grounds);
    TRY(rush_load_keys(loader, root, rush_file_keys, &settings));
    TRY(check_viewport(loader, root, settings.viewport));
    file->width = settings.viewport.width;
    file->height = settings.viewport.height;
    rush_scene *scene = loader->scene;
    TRY(restate_setting(loader, root, "time", rush_set_time(scene, settings.time)));
    TRY(restate_setting(loader, root, "camera", rush_set_camera(scene, &settings.camera)));
    TRY(restate_setting(loader, root, "options", rush_set_options(scene, &settings.options)));
    return restate_setting(loader, root, "sun", rush_set_sun(scene, &settings.sun));
}

static rush_status build(Loader *loader, const Place *root, rush_scene_file *file)
{
    TRY(read_version(loader, root));
    TRY(add_family(loader, root, FAMILY_DIRECTIONAL_LIGHT));
    TRY(apply_settings(loader, root, file));
    TRY(add_family(loader, root, FAMILY_LIGHT));
    TRY(add_family(loader, root, FAMILY_CASTER));
    TRY(add_ignored_casters(loader, root));
    if (!is_none((AnyId){.light = loader->no_light}))
        TRY(rush_remove_light(loader->scene, loader->no_light));
    TRY(add_family(loader, root, FAMILY_GROUND));
    TRY(add_family(loader, root, FAMILY_WALL));
    return add_family(loader, root, FAMILY_HIGHLIGHT);
}

static bool starts_with(const char *text, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

static rush_status parse_json(const char *text, size_t size, const char *path, json_t **root)
{
    TRY(rush_check_scene_size(path, text, size));
    if (starts_with(text, size, "\xff\xfe") || starts_with(text, size, "\xfe\xff"))
        return IO_FAIL(RUSH_ERROR_FORMAT, path, "the text is UTF-16; save it as UTF-8");
    const size_t mark = starts_with(text, size, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t error;
    *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (*root) return success();
    /* Jansson leaves some failed allocations without a message. */
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        return no_memory(path);
    if (json_error_code(&error) == json_error_stack_overflow)
        return IO_FAIL(RUSH_ERROR_LIMIT, path, "line %d: nesting is past the limit of %d levels",
                       error.line, JSON_PARSER_MAX_DEPTH);
    return IO_FAIL(RUSH_ERROR_FORMAT, path, "line %d, column %d: not valid JSON: %s", error.line,
                   error.column, error.text);
}

static rush_status load_json(json_t *json, const char *path, rush_load_config config,
                             rush_scene_file *file)
{
    Loader loader = {.path = path};
    TRY(rush_image_folder(path, config.image_folder, &loader.image_folder));
    TRY(rush_scene_create(config.allocator, &file->scene));
    loader.scene = file->scene;
    loader.names = file->names = rush_names_create();
    if (!loader.names) return no_memory(path);
    const rush_status status = build(&loader, &(Place){.value = json}, file);
    free(loader.array);
    return status;
}

rush_status rush_parse_scene(const char *text, size_t size, const char *path,
                             const rush_load_config *config, rush_scene_file *file)
{
    IO_REQUIRE(text);
    IO_REQUIRE(path);
    IO_REQUIRE(file);
    json_t *json = NULL;
    TRY(parse_json(text, size, path, &json));
    rush_scene_file loaded = {0};
    const rush_status status =
        load_json(json, path, config ? *config : (rush_load_config){0}, &loaded);
    json_decref(json);
    if (status.code == RUSH_OK)
        *file = loaded;
    else
        rush_close_scene_file(&loaded);
    return status;
}

rush_status rush_load_scene(const char *path, const rush_load_config *config, rush_scene_file *file)
{
    IO_REQUIRE(path);
    Bytes text;
    TRY(rush_read_file(path, &text));
    const rush_status status = rush_parse_scene((char *)text.data, text.size, path, config, file);
    free(text.data);
    return status;
}

void rush_close_scene_file(rush_scene_file *file)
{
    if (!file) return;
    rush_scene_destroy(file->scene);
    rush_names_destroy(file->names);
    *file = (rush_scene_file){0};
}
