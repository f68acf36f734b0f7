/* From members to JSON values. Each function gives a new reference, or NULL after a failure. */
#include "io/saver.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool same_number(double a, double b) { return a == b && copysign(1, a) == copysign(1, b); }

static bool same_optional(const rush_optional *a, const rush_optional *b)
{
    return a->set == b->set && (!a->set || same_number(a->value, b->value));
}

static bool same_optional_colour(const rush_optional_colour *a, const rush_optional_colour *b)
{
    return a->set == b->set && (!a->set || memcmp(&a->value, &b->value, sizeof a->value) == 0);
}

static bool same_keys(const Key *keys, const char *a, const char *b);

static bool same_day_keys(const Key *keys, const rush_sun *a, const rush_sun *b)
{
    bool same = a->key_count == b->key_count;
    for (uint32_t i = 0; same && i < a->key_count; i++)
        same = same_keys(keys, (const char *)&a->keys[i], (const char *)&b->keys[i]);
    return same;
}

static bool same_value(const Key *key, const void *a, const void *b)
{
    switch (key->type) {
    case VALUE_IGNORED:
    case VALUE_LIST: return true;
    case VALUE_ID:
    case VALUE_POINTS:
    case VALUE_ROWS: return false;
    case VALUE_BOOL: return *(const bool *)a == *(const bool *)b;
    case VALUE_NUMBER: return same_number(*(const double *)a, *(const double *)b);
    case VALUE_OPTIONAL_NUMBER: return same_optional(a, b);
    case VALUE_INTEGER:
    case VALUE_BITS:
    case VALUE_CHOICE:
    case VALUE_COLOUR: return memcmp(a, b, sizeof(uint32_t)) == 0;
    case VALUE_OPTIONAL_COLOUR: return same_optional_colour(a, b);
    case VALUE_IMAGE:
    case VALUE_LIGHT:
    case VALUE_SUN_LIGHT: return memcmp(a, b, sizeof(AnyId)) == 0;
    case VALUE_PAIR:
    case VALUE_GROUP:
    case VALUE_SWITCHED_GROUP:
    case VALUE_CONE: return same_keys(key->keys, a, b);
    case VALUE_CASTERS: return ((const rush_light *)a)->ignored_count == 0;
    case VALUE_DAY_KEYS: return same_day_keys(key->keys, a, b);
    }
    return false;
}

static bool same_keys(const Key *keys, const char *a, const char *b)
{
    FOR_EACH_KEY(key, keys)
    if (!same_value(key, a + key->offset, b + key->offset)) return false;
    return true;
}

static json_t *save_number(Saver *saver, double number)
{
    const json_int_t whole = fabs(number) < 1e15 ? (json_int_t)number : 0;
    if (same_number((double)whole, number)) return json_integer(whole);
    char text[32];
    snprintf(text, sizeof text, "%.*g", FEW_DIGITS, number);
    if (strtod(text, NULL) != number) saver->digits = ALL_DIGITS;
    return json_real(number);
}

static json_t *save_optional(Saver *saver, const rush_optional *number)
{
    return number->set ? save_number(saver, number->value) : json_null();
}

static json_t *save_colour(const rush_colour *c)
{
    char text[10];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", c->r, c->g, c->b, c->a);
    return json_stringn(text, c->a == 255 ? 7 : 9);
}

static json_t *save_optional_colour(const rush_optional_colour *colour)
{
    return colour->set ? save_colour(&colour->value) : json_string("");
}

/* An id can outlive its object. Each kind of reference says what that means. */
static json_t *save_own_light(const Saver *saver, rush_light_id id)
{
    rush_light light;
    const bool lives = rush_get_light(saver->scene, id, &light).code == RUSH_OK;
    return lives ? json_integer(id.index) : json_false();
}

static json_t *save_sun_light(const Saver *saver, rush_directional_light_id id)
{
    rush_directional_light light;
    const bool lives = rush_get_directional_light(saver->scene, id, &light).code == RUSH_OK;
    return lives ? json_integer(id.index) : json_null();
}

static json_t *save_ignored(Saver *saver, const rush_light *light)
{
    json_t *ids = json_array();
    for (uint32_t i = 0; i < light->ignored_count; i++) {
        rush_caster caster;
        if (rush_get_caster(saver->scene, light->ignored[i], &caster).code == RUSH_OK)
            check_json(saver, json_array_append_new(ids, json_integer(light->ignored[i].index)));
    }
    return ids;
}

static json_t *save_all_keys(Saver *saver, const Key *keys, const void *from)
{
    return rush_save_keys(saver, keys, from, NULL, (AnyId){0});
}

static json_t *save_items(Saver *saver, const Key *keys, const void *items, size_t count,
                          size_t size)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *item = save_all_keys(saver, keys, (const char *)items + i * size);
        check_json(saver, json_array_append_new(list, item));
    }
    return list;
}

static json_t *save_points(Saver *saver, const Key *keys, const rush_polygon_shape *polygon)
{
    return save_items(saver, keys, polygon->points, polygon->point_count, sizeof(rush_vec2));
}

static json_t *save_day_keys(Saver *saver, const Key *keys, const rush_sun *sun)
{
    return save_items(saver, keys, sun->keys, sun->key_count, sizeof(rush_day_key));
}

static json_t *save_rows(Saver *saver, const rush_tiles_shape *tiles)
{
    const size_t columns = (size_t)tiles->columns;
    char *text = malloc(columns + 1);
    if (!text) return NULL;
    json_t *rows = json_array();
    for (size_t row = 0; row < (size_t)tiles->rows; row++) {
        for (size_t i = 0; i < columns; i++)
            text[i] = tiles->cells && tiles->cells[row * columns + i] ? '#' : '.';
        check_json(saver, json_array_append_new(rows, json_stringn(text, columns)));
    }
    free(text);
    return rows;
}

static json_t *save_switched(Saver *saver, const Key *keys, const void *from, const void *defaults)
{
    json_t *group = rush_save_keys(saver, keys, from, defaults, (AnyId){0});
    if (*(const bool *)from)
        json_object_del(group, "enabled");
    else
        check_json(saver, json_object_set_new(group, "enabled", json_false()));
    return group;
}

static json_t *save_value(Saver *saver, const Key *key, const void *from, const void *defaults,
                          AnyId id)
{
    switch (key->type) {
    case VALUE_IGNORED:
    case VALUE_LIST: break;
    case VALUE_ID: return json_integer(id.index);
    case VALUE_BOOL: return json_boolean(*(const bool *)from);
    case VALUE_NUMBER: return save_number(saver, *(const double *)from);
    case VALUE_OPTIONAL_NUMBER: return save_optional(saver, from);
    case VALUE_INTEGER: return json_integer(*(const int32_t *)from);
    case VALUE_BITS: return json_integer(*(const uint32_t *)from);
    case VALUE_CHOICE: return json_string(key->choices[*(const unsigned *)from]);
    case VALUE_COLOUR: return save_colour(from);
    case VALUE_OPTIONAL_COLOUR: return save_optional_colour(from);
    case VALUE_IMAGE: return rush_save_image(saver, *(const rush_image_id *)from);
    case VALUE_LIGHT: return save_own_light(saver, *(const rush_light_id *)from);
    case VALUE_SUN_LIGHT: return save_sun_light(saver, *(const rush_directional_light_id *)from);
    case VALUE_PAIR: return save_all_keys(saver, key->keys, from);
    case VALUE_GROUP: return rush_save_keys(saver, key->keys, from, defaults, id);
    case VALUE_SWITCHED_GROUP: return save_switched(saver, key->keys, from, defaults);
    case VALUE_CONE: return save_switched(saver, key->keys, from, NULL);
    case VALUE_POINTS: return save_points(saver, key->keys, from);
    case VALUE_ROWS: return save_rows(saver, from);
    case VALUE_CASTERS: return save_ignored(saver, from);
    case VALUE_DAY_KEYS: return save_day_keys(saver, key->keys, from);
    }
    return json_null();
}

json_t *rush_save_keys(Saver *saver, const Key *keys, const void *from, const void *defaults,
                       AnyId id)
{
    json_t *object = json_object();
    FOR_EACH_KEY(key, keys)
    {
        const char *member = (const char *)from + key->offset;
        const char *usual = defaults ? (const char *)defaults + key->offset : NULL;
        if (usual && same_value(key, member, usual)) continue;
        json_t *value = save_value(saver, key, member, usual, id);
        check_json(saver, json_object_set_new_nocheck(object, key->name, value));
    }
    return object;
}
