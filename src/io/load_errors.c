#include "io/loader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[128];
} KeyPath;

static void spell_path(const Place *place, KeyPath *path)
{
    if (!place->parent) return;
    spell_path(place->parent, path);
    const size_t used = strlen(path->text), room = sizeof path->text - used;
    if (place->key)
        snprintf(path->text + used, room, "%s%.48s", used ? "." : "", place->key);
    else
        snprintf(path->text + used, room, "[%lu]", (unsigned long)place->index);
}

/* The id of the listed object that holds the place, if it has one. */
static const json_t *enclosing_id(const Place *place)
{
    for (; place; place = place->parent) {
        const json_t *id = place->key ? NULL : json_object_get(place->value, "id");
        if (place->parent && (json_is_string(id) || json_is_number(id))) return id;
    }
    return NULL;
}

/* Jansson may call this again after it has asked to stop. */
static int append_to_excerpt(const char *text, size_t size, void *user)
{
    Excerpt *excerpt = user;
    const size_t used = strlen(excerpt->text), room = sizeof excerpt->text - 1 - used;
    memcpy(excerpt->text + used, text, size < room ? size : room);
    return size < room ? 0 : -1;
}

Excerpt rush_excerpt(const json_t *value)
{
    static const char more[] = "...";
    Excerpt excerpt = {{0}};
    json_dump_callback(value, append_to_excerpt, &excerpt,
                       JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (strlen(excerpt.text) < sizeof excerpt.text - 1) return excerpt;
    size_t cut = sizeof excerpt.text - sizeof more;
    while (cut > 0 && continues_character(excerpt.text[cut])) cut--;
    memcpy(excerpt.text + cut, more, sizeof more);
    return excerpt;
}

rush_status rush_place_message(const Loader *loader, const Place *place, rush_code code,
                               const char *format, ...)
{
    char complaint[sizeof(rush_status){0}.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);

    KeyPath path = {{0}};
    spell_path(place, &path);
    const json_t *id = enclosing_id(place);
    return rush_io_message(code, loader->path, "%s %s%s%s%s",
                           place->parent ? path.text : "the scene", complaint, id ? " (id " : "",
                           id ? rush_excerpt(id).text : "", id ? ")" : "");
}

/* What is left of a field, such as "cone.outer_angle", below a member; NULL if it is not within. */
static const char *below(const char *field, const char *member)
{
    const size_t length = strlen(member);
    if (length == 0 || strncmp(field, member, length) != 0) return NULL;
    return field[length] == '.' ? field + length + 1 : field[length] ? NULL : "";
}

/* The key whose member is the longest that holds the field. */
static const Key *key_of_field(const Key *keys, const char *field)
{
    const Key *best = NULL;
    FOR_EACH_KEY(key, keys)
    if (below(field, key->member) && (!best || strlen(key->member) > strlen(best->member)))
        best = key;
    return best;
}

static rush_status restate_within(const Loader *loader, const Place *place, const Key *keys,
                                  const char *field, const rush_status *status)
{
    const Key *key = keys ? key_of_field(keys, field) : NULL;
    if (key) {
        const Place inner = member_of(place, key->name);
        const bool is_struct = json_is_object(inner.value);
        return restate_within(loader, &inner, is_struct ? key->keys : NULL,
                              below(field, key->member), status);
    }
    /* The core's message starts with its field, which is kept as far as no key stands for it. */
    const char *complaint = status->message + (status->field ? strlen(status->field) + 1 : 0);
    if (status->field && !*field) return FAIL_AT(loader, place, status->code, "%s", complaint);
    if (json_is_array(place->value))
        return FAIL_AT(loader, place, status->code, "holds a value that %s", complaint);
    return FAIL_AT(loader, place, status->code, "is refused: %s%s%s", field, *field ? " " : "",
                   complaint);
}

rush_status rush_restate(const Loader *loader, const Place *object, const Key *keys,
                         rush_status status)
{
    if (status.code == RUSH_OK) return success();
    if (status.code == RUSH_ERROR_ARGUMENT) status.code = RUSH_ERROR_FORMAT;
    return restate_within(loader, object, keys, status.field ? status.field : "", &status);
}
