/* From JSON values to members. Types are checked here; ranges are the core's to check. */
#include "io/loader.h"

#include <math.h>
#include <rushlight/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool means_none(const json_t *value)
{
    return json_is_null(value) || (json_is_string(value) && json_string_length(value) == 0);
}

static rush_status load_bool(const Loader *loader, const Place *place, bool *into)
{
    if (!json_is_boolean(place->value)) return must_be(loader, place, "true or false");
    *into = json_is_true(place->value);
    return success();
}

static rush_status load_number(const Loader *loader, const Place *place, double *into)
{
    if (!json_is_number(place->value)) return must_be(loader, place, "a number");
    *into = json_number_value(place->value);
    return success();
}

static rush_status load_optional(const Loader *loader, const Place *place, rush_optional *into)
{
    *into = (rush_optional){!json_is_null(place->value), 0};
    return into->set ? load_number(loader, place, &into->value) : success();
}

/* Into either 32-bit type. Bits may be negative too, as JavaScript's operators make them. */
static rush_status load_whole(const Loader *loader, const Place *place, double most, void *into)
{
    const double number = json_number_value(place->value);
    if (!json_is_number(place->value) || number != floor(number))
        return must_be(loader, place, "a whole number");
    if (number < INT32_MIN || number > most)
        return FAIL_AT(loader, place, RUSH_ERROR_LIMIT, "is %s, past the limit of %.0f",
                       rush_excerpt(place->value).text, number < 0 ? INT32_MIN : most);
    *(uint32_t *)into = (uint32_t)(int64_t)number;
    return success();
}

static rush_status load_choice(const Loader *loader, const Place *place, const char *const *choices,
                               unsigned *into)
{
    const char *text = json_string_value(place->value);
    for (*into = 0; text && choices[*into]; ++*into)
        if (strcmp(choices[*into], text) == 0) return success();

    char wanted[128] = "";
    for (size_t i = 0, used = 0; choices[i]; i++, used = strlen(wanted))
        snprintf(wanted + used, sizeof wanted - used, "%s\"%s\"",
                 i == 0 ? "" : (choices[i + 1] ? ", " : " or "), choices[i]);
    return must_be(loader, place, wanted);
}

static rush_status load_colour(const Loader *loader, const Place *place, rush_colour *into)
{
    *into = (rush_colour){0};
    if (means_none(place->value) ||
        rush_parse_colour(json_string_value(place->value), into).code == RUSH_OK)
        return success();
    return must_be(loader, place, "a CSS colour");
}

static rush_status load_optional_colour(const Loader *loader, const Place *place,
                                        rush_optional_colour *into)
{
    into->set = !means_none(place->value);
    return load_colour(loader, place, &into->value);
}

static rush_status load_image_name(Loader *loader, const Place *place, rush_image_id *into)
{
    if (means_none(place->value)) return success();
    if (!json_is_string(place->value)) return must_be(loader, place, "an image's name");
    return rush_load_image(loader, place, into);
}

static rush_status check_id(const Loader *loader, const Place *place)
{
    if (json_is_string(place->value) || json_is_number(place->value)) return success();
    return must_be(loader, place, "an id, which is a string or a number");
}

static rush_status load_reference(const Loader *loader, const Place *place, Family family,
                                  void *into)
{
    TRY(check_id(loader, place));
    Digits digits;
    AnyId id;
    const NameSearch search =
        rush_names_find(loader->names, family, rush_name_text(place->value, &digits), &id);
    memcpy(into, &id, sizeof id);
    if (search == NAME_FOUND) return success();
    const char *noun = family == FAMILY_CASTER  ? "caster"
                       : family == FAMILY_LIGHT ? "light"
                                                : "directional light";
    return FAIL_AT(loader, place, RUSH_ERROR_FORMAT, "is %s, but %s %s has that id",
                   rush_excerpt(place->value).text, search == NAME_UNKNOWN ? "no" : "more than one",
                   noun);
}

/* `false` is a light that has been removed, so that the caster casts for none. */
static rush_status load_own_light(Loader *loader, const Place *place, rush_light_id *into)
{
    if (means_none(place->value)) return success();
    if (!json_is_false(place->value)) return load_reference(loader, place, FAMILY_LIGHT, into);
    if (is_none((AnyId){.light = loader->no_light})) {
        const rush_light light = rush_default_light();
        TRY(rush_restate(loader, place, NULL,
                         rush_add_light(loader->scene, &light, &loader->no_light)));
    }
    *into = loader->no_light;
    return success();
}

static rush_status check_list(const Loader *loader, const Place *place, size_t least, size_t limit)
{
    if (!json_is_array(place->value)) return must_be(loader, place, "a list");
    const size_t count = json_array_size(place->value);
    if (count < least)
        return FAIL_AT(loader, place, RUSH_ERROR_FORMAT, "must hold at least %d, not %s",
                       (int)least, rush_excerpt(place->value).text);
    if (count > limit)
        return FAIL_AT(loader, place, RUSH_ERROR_LIMIT, "holds %d items, past the limit of %d",
                       (int)count, (int)limit);
    return success();
}

/* Zeroed, and good until the next call. NULL when out of memory. */
static void *new_array(Loader *loader, size_t count, size_t size)
{
    free(loader->array);
    return loader->array = calloc(count + 1, size);
}

/* For the keys that have no sensible default. */
static rush_status require_keys(const Loader *loader, const Place *object, const char *first,
                                const char *second)
{
    if (json_object_get(object->value, first) && json_object_get(object->value, second))
        return success();
    return FAIL_AT(loader, object, RUSH_ERROR_FORMAT, "must be an object with %s and %s, not %s",
                   first, second, rush_excerpt(object->value).text);
}

static rush_status load_points(Loader *loader, const Place *list, const Key *keys,
                               rush_polygon_shape *into)
{
    TRY(check_list(loader, list, 2, RUSH_MAX_POINTS));
    const size_t count = json_array_size(list->value);
    rush_vec2 *points = new_array(loader, count, sizeof *points);
    if (!points) return no_memory(loader->path);
    for (size_t i = 0; i < count; i++) {
        const Place point = item_of(list, i);
        TRY(require_keys(loader, &point, "x", "y"));
        TRY(rush_load_keys(loader, &point, keys, &points[i]));
    }
    into->points = points;
    into->point_count = (uint32_t)count;
    return success();
}

/* A cell is a character, however many bytes it takes. Sets the cells unless that is NULL. */
static size_t read_cells(const char *row, uint8_t *cells)
{
    size_t count = 0;
    for (; row && *row; row++) {
        if (continues_character(*row)) continue;
        if (cells) cells[count] = *row == '#';
        count++;
    }
    return count;
}

static rush_status load_rows(Loader *loader, const Place *list, rush_tiles_shape *into)
{
    TRY(check_list(loader, list, 0, RUSH_MAX_CELLS));
    const size_t rows = json_array_size(list->value);
    const size_t columns = read_cells(json_string_value(item_of(list, 0).value), NULL);
    if ((uint64_t)rows * columns > RUSH_MAX_CELLS)
        return FAIL_AT(loader, list, RUSH_ERROR_LIMIT, "has %d by %d cells, past the limit of %d",
                       (int)columns, (int)rows, RUSH_MAX_CELLS);
    uint8_t *cells = new_array(loader, rows * columns, 1);
    if (!cells) return no_memory(loader->path);
    for (size_t i = 0; i < rows; i++) {
        const Place row = item_of(list, i);
        const char *text = json_string_value(row.value);
        if (!text) return must_be(loader, &row, "a string");
        if (read_cells(text, NULL) != columns)
            return FAIL_AT(loader, &row, RUSH_ERROR_FORMAT,
                           "must have %d cells, as the first row does, not %d: %s", (int)columns,
                           (int)read_cells(text, NULL), rush_excerpt(row.value).text);
        read_cells(text, cells + i * columns);
    }
    *into = (rush_tiles_shape){cells, (int32_t)columns, (int32_t)rows};
    return success();
}

static rush_status load_ignored(Loader *loader, const Place *list, rush_light *into)
{
    if (!loader->has_casters || json_is_null(list->value)) return success();
    TRY(check_list(loader, list, 0, RUSH_MAX_IGNORED));
    const size_t count = json_array_size(list->value);
    rush_caster_id *ids = new_array(loader, count, sizeof *ids);
    if (!ids) return no_memory(loader->path);
    for (size_t i = 0; i < count; i++) {
        const Place id = item_of(list, i);
        TRY(load_reference(loader, &id, FAMILY_CASTER, &ids[i]));
    }
    into->ignored = ids;
    into->ignored_count = (uint32_t)count;
    return success();
}

static rush_status load_day_keys(Loader *loader, const Place *list, const Key *keys, rush_sun *into)
{
    const bool is_off = json_is_false(member_of(list->parent, "enabled").value);
    TRY(check_list(loader, list, is_off ? 0 : 1, RUSH_MAX_DAY_KEYS));
    memset(into->keys, 0, sizeof into->keys);
    into->key_count = (uint32_t)json_array_size(list->value);
    for (size_t i = 0; i < into->key_count; i++) {
        const Place key = item_of(list, i);
        if (json_is_object(key.value)) TRY(rush_load_keys(loader, &key, keys, &into->keys[i]));
        TRY(require_keys(loader, &key, "time", "colour"));
    }
    return success();
}

static rush_status load_group(Loader *loader, const Place *place, const Key *key, void *into)
{
    if (key->type == VALUE_PAIR && !json_is_object(place->value))
        return require_keys(loader, place, key->keys[0].name, key->keys[1].name);
    if (json_is_null(place->value)) return success();
    if (key->type == VALUE_SWITCHED_GROUP || key->type == VALUE_CONE) *(bool *)into = true;
    return rush_load_keys(loader, place, key->keys, into);
}

/* An angle that is left out keeps the defaults' proportion to the one that is given. */
static rush_status load_cone(Loader *loader, const Place *place, const Key *key, rush_cone *into)
{
    const double share = into->inner_angle / into->outer_angle;
    TRY(load_group(loader, place, key, into));
    const bool has_inner = json_object_get(place->value, "innerAngle");
    const bool has_outer = json_object_get(place->value, "outerAngle");
    if (has_outer && !has_inner) into->inner_angle = into->outer_angle * share;
    if (has_inner && !has_outer) into->outer_angle = fabs(into->inner_angle) / share;
    return success();
}

static rush_status load_value(Loader *loader, const Place *place, const Key *key, void *into)
{
    switch (key->type) {
    case VALUE_IGNORED: break;
    case VALUE_ID: return json_is_null(place->value) ? success() : check_id(loader, place);
    case VALUE_BOOL: return load_bool(loader, place, into);
    case VALUE_NUMBER: return load_number(loader, place, into);
    case VALUE_OPTIONAL_NUMBER: return load_optional(loader, place, into);
    case VALUE_INTEGER: return load_whole(loader, place, INT32_MAX, into);
    case VALUE_BITS: return load_whole(loader, place, UINT32_MAX, into);
    case VALUE_CHOICE: return load_choice(loader, place, key->choices, into);
    case VALUE_COLOUR: return load_colour(loader, place, into);
    case VALUE_OPTIONAL_COLOUR: return load_optional_colour(loader, place, into);
    case VALUE_IMAGE: return load_image_name(loader, place, into);
    case VALUE_LIGHT: return load_own_light(loader, place, into);
    case VALUE_SUN_LIGHT:
        if (means_none(place->value)) break;
        return load_reference(loader, place, FAMILY_DIRECTIONAL_LIGHT, into);
    case VALUE_PAIR:
    case VALUE_GROUP:
    case VALUE_SWITCHED_GROUP: return load_group(loader, place, key, into);
    case VALUE_CONE: return load_cone(loader, place, key, into);
    case VALUE_POINTS: return load_points(loader, place, key->keys, into);
    case VALUE_ROWS: return load_rows(loader, place, into);
    case VALUE_CASTERS: return load_ignored(loader, place, into);
    case VALUE_DAY_KEYS: return load_day_keys(loader, place, key->keys, into);
    case VALUE_LIST: return check_list(loader, place, 0, RUSH_MAX_OBJECTS);
    }
    return success();
}

rush_status rush_load_keys(Loader *loader, const Place *object, const Key *keys, void *into)
{
    if (!json_is_object(object->value)) return must_be(loader, object, "an object");
    Place place = {.parent = object};
    json_object_foreach (object->value, place.key, place.value) {
        const Key *key = rush_find_key(keys, place.key);
        if (!key)
            return FAIL_AT(loader, &place, RUSH_ERROR_FORMAT,
                           "is an unknown key, set to %s; the nearest known one is \"%s\"",
                           rush_excerpt(place.value).text, rush_nearest_key(keys, place.key)->name);
        TRY(load_value(loader, &place, key, (char *)into + key->offset));
    }
    return success();
}
