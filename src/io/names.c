#include "io/names.h"

#include <inttypes.h>
#include <math.h>
#include <rushlight/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Jansson's objects serve as hash tables. */
struct rush_names {
    json_t *ids[FAMILY_COUNT]; /* name -> packed id, or null if several objects share the name */
    json_t *lights;            /* light_key() -> [name, the same as JSON] */
};

Names *rush_names_create(void)
{
    Names *names = calloc(1, sizeof *names);
    bool made = names && (names->lights = json_object());
    for (int family = 0; made && family < FAMILY_COUNT; family++)
        made = (names->ids[family] = json_object());
    if (made) return names;
    rush_names_destroy(names);
    return NULL;
}

void rush_names_destroy(Names *names)
{
    if (!names) return;
    for (int family = 0; family < FAMILY_COUNT; family++) json_decref(names->ids[family]);
    json_decref(names->lights);
    free(names);
}

const char *rush_name_text(const json_t *name, Digits *digits)
{
    if (!json_is_number(name)) return json_string_value(name);
    *digits = (Digits){{0}};
    const double number = json_number_value(name);
    if (json_is_real(name) && number == floor(number) && fabs(number) < 1e18)
        snprintf(digits->text, sizeof digits->text, "%.0f", number); /* 1.0 and 1e0 are 1 */
    else
        json_dumpb(name, digits->text, sizeof digits->text - 1,
                   JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return digits->text;
}

static json_int_t pack(AnyId id) { return (json_int_t)((uint64_t)id.generation << 32 | id.index); }

static Digits light_key(Family family, AnyId id)
{
    Digits key;
    snprintf(key.text, sizeof key.text, "%d %" PRIx64, (int)family, (uint64_t)pack(id));
    return key;
}

static bool remember_light(Names *names, Family family, const json_t *name, const char *text,
                           AnyId id)
{
    char *quoted = json_is_string(name) ? json_dumps(name, JSON_ENCODE_ANY) : NULL;
    json_t *spellings = json_pack("[ss]", text, json_is_string(name) ? quoted : text);
    void (*release)(void *);
    json_get_alloc_funcs(NULL, &release);
    if (quoted) release(quoted);
    return json_object_set_new_nocheck(names->lights, light_key(family, id).text, spellings) == 0;
}

bool rush_names_add(Names *names, Family family, const json_t *name, AnyId id)
{
    Digits digits;
    const char *text = rush_name_text(name, &digits);
    json_t *ids = names->ids[family];
    json_t *entry = json_object_get(ids, text) ? json_null() : json_integer(pack(id));
    if (json_object_set_new_nocheck(ids, text, entry) != 0) return false;
    const bool is_light = family == FAMILY_LIGHT || family == FAMILY_DIRECTIONAL_LIGHT;
    return !is_light || remember_light(names, family, name, text, id);
}

NameSearch rush_names_find(const Names *names, Family family, const char *name, AnyId *id)
{
    const json_t *entry = json_object_get(names->ids[family], name);
    const uint64_t packed = (uint64_t)json_integer_value(entry);
    *id = (AnyId){.index = (uint32_t)packed, .generation = (uint32_t)(packed >> 32)};
    return !entry ? NAME_UNKNOWN : json_is_null(entry) ? NAME_SHARED : NAME_FOUND;
}

static AnyId find(const rush_scene_file *file, Family family, const char *name)
{
    AnyId id = {0};
    if (file && file->names && name) rush_names_find(file->names, family, name, &id);
    return id;
}

#define DEFINE_FIND(kind, family)                                                                  \
    rush_##kind##_id rush_find_##kind(const rush_scene_file *file, const char *name)               \
    {                                                                                              \
        return find(file, family, name).kind;                                                      \
    }

DEFINE_FIND(light, FAMILY_LIGHT)
DEFINE_FIND(directional_light, FAMILY_DIRECTIONAL_LIGHT)
DEFINE_FIND(caster, FAMILY_CASTER)
DEFINE_FIND(ground, FAMILY_GROUND)
DEFINE_FIND(wall, FAMILY_WALL)
DEFINE_FIND(highlight, FAMILY_HIGHLIGHT)
DEFINE_FIND(image, FAMILY_IMAGE)

static rush_file_id file_id(const rush_scene_file *file, Family family, AnyId id)
{
    if (!file || !file->names) return (rush_file_id){0};
    const json_t *spellings = json_object_get(file->names->lights, light_key(family, id).text);
    return (rush_file_id){json_string_value(json_array_get(spellings, 0)),
                          json_string_value(json_array_get(spellings, 1))};
}

rush_file_id rush_light_file_id(const rush_scene_file *file, rush_light_id id)
{
    return file_id(file, FAMILY_LIGHT, (AnyId){.light = id});
}

rush_file_id rush_directional_light_file_id(const rush_scene_file *file,
                                            rush_directional_light_id id)
{
    return file_id(file, FAMILY_DIRECTIONAL_LIGHT, (AnyId){.directional_light = id});
}
