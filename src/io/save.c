/* Lays a scene out as text, with a line for each setting and each object. */
#include "io/file.h"
#include "io/saver.h"

#include <rushlight/io.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Saver saver;
    char *text;
    size_t size, room;
} Writer;

static int append(const char *text, size_t size, void *user)
{
    Writer *writer = user;
    if (size > writer->room - writer->size) {
        const size_t room = 2 * (writer->size + size);
        char *grown = realloc(writer->text, room);
        if (!grown) return -1;
        writer->text = grown;
        writer->room = room;
    }
    memcpy(writer->text + writer->size, text, size);
    writer->size += size;
    return 0;
}

static void put(Writer *writer, const char *text)
{
    check_json(&writer->saver, append(text, strlen(text), writer));
}

static void put_json(Writer *writer, const json_t *value)
{
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(writer->saver.digits);
    check_json(&writer->saver, json_dump_callback(value, append, writer, flags));
    note_failure(&writer->saver, rush_check_file_size(writer->saver.path, writer->size));
}

static void put_key(Writer *writer, const char *name)
{
    put(writer, writer->size == 0 ? "{\n  \"" : ",\n  \"");
    put(writer, name);
    put(writer, "\": ");
}

static bool lists_grounds(const rush_scene *scene)
{
    return rush_next_ground(scene, &(rush_ground_id){0}) ||
           !rush_get_options(scene).ground_everywhere;
}

static void put_settings(Writer *writer, rush_save_config config)
{
    const rush_scene *scene = writer->saver.scene;
    Settings defaults = rush_file_default_settings(RUSH_SCENE_FILE_VERSION, lists_grounds(scene));
    defaults.viewport = (rush_pixel_rect){0};
    const Settings settings = {.version = RUSH_SCENE_FILE_VERSION,
                               .viewport = {.width = config.width, .height = config.height},
                               .time = rush_get_time(scene),
                               .camera = rush_get_camera(scene),
                               .options = rush_get_options(scene),
                               .sun = rush_get_sun(scene)};
    writer->saver.digits = FEW_DIGITS;
    json_t *root = rush_save_keys(&writer->saver, rush_file_keys, &settings, &defaults, (AnyId){0});
    const char *name;
    json_t *value;
    json_object_foreach (root, name, value) {
        put_key(writer, name);
        put_json(writer, value);
    }
    json_decref(root);
}

/* Whether loading the lists one after another, which is by kind, would change
 * the casters' order. */
static bool mixes_casters(const rush_scene *scene)
{
    rush_caster_kind last = RUSH_CASTER_BOX;
    Object object;
    for (AnyId id = {0}; rush_next_any(scene, FAMILY_CASTER, &id, &object);) {
        if (object.ordered.caster.kind < last) return true;
        last = object.ordered.caster.kind;
    }
    return false;
}

static void put_list(Writer *writer, const Key *list, bool numbers_casters)
{
    Saver *saver = &writer->saver;
    const Object defaults =
        rush_file_default_object(RUSH_SCENE_FILE_VERSION, list->family, list->kind);
    size_t seen = 0, written = 0;
    Object object;
    for (AnyId id = {0}; rush_next_any(saver->scene, list->family, &id, &object); seen++) {
        if (saver->status.code != RUSH_OK) return;
        if (list->family == FAMILY_CASTER) {
            if (object.ordered.caster.kind != list->kind) continue;
            object.ordered.order = numbers_casters ? (double)seen : 0;
        }
        if (written == 0) put_key(writer, list->name);
        put(writer, written++ == 0 ? "[\n    " : ",\n    ");
        saver->digits = FEW_DIGITS;
        json_t *item = rush_save_keys(saver, list->keys, &object, &defaults, id);
        put_json(writer, item);
        json_decref(item);
    }
    if (written > 0) {
        put(writer, "\n  ]");
    } else if (list->family == FAMILY_GROUND && lists_grounds(saver->scene)) {
        put_key(writer, list->name);
        put(writer, "[]");
    }
}

static void put_scene(Writer *writer, rush_save_config config)
{
    put_settings(writer, config);
    const bool numbers_casters = mixes_casters(writer->saver.scene);
    FOR_EACH_KEY(key, rush_file_keys)
    if (key->type == VALUE_LIST) put_list(writer, key, numbers_casters);
    put(writer, "\n}\n");
    note_failure(&writer->saver,
                 rush_check_scene_size(writer->saver.path, writer->text, writer->size));
}

static rush_status check_viewport(int width, int height)
{
    const bool fits = width > 0 && height > 0 && width <= RUSH_MAX_SIDE && height <= RUSH_MAX_SIDE;
    if (fits || (width == 0 && height == 0)) return success();
    return IO_FAIL(RUSH_ERROR_ARGUMENT, NULL, "width and height must be from 1 to %d, not %dx%d",
                   RUSH_MAX_SIDE, width, height);
}

rush_status rush_save_scene(const rush_scene *scene, const char *path,
                            const rush_save_config *config)
{
    IO_REQUIRE(scene);
    IO_REQUIRE(path);
    const rush_save_config chosen = config ? *config : (rush_save_config){0};
    TRY(check_viewport(chosen.width, chosen.height));
    Writer writer = {.saver = {.scene = scene, .path = path}};
    TRY(rush_image_folder(path, chosen.image_folder, &writer.saver.image_folder));
    writer.saver.image_names = json_object();
    if (!writer.saver.image_names) return no_memory(path);

    put_scene(&writer, chosen);
    if (writer.saver.status.code == RUSH_OK)
        writer.saver.status = rush_write_file(path, writer.text, writer.size);
    json_decref(writer.saver.image_names);
    free(writer.text);
    return writer.saver.status;
}
