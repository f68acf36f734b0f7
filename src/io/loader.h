/* What the parts of the scene loader share. */
#ifndef RUSH_IO_LOADER_H
#define RUSH_IO_LOADER_H

#include "io/error.h"
#include "io/keys.h"
#include "io/names.h"
#include "io/paths.h"

/* A value and the way to it from the top of the file, where `parent` is NULL. */
typedef struct Place {
    json_t *value; /* NULL if the key is left out */
    const struct Place *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
} Place;

static inline Place member_of(const Place *object, const char *key)
{
    return (Place){json_object_get(object->value, key), object, key, 0};
}

static inline Place item_of(const Place *list, size_t index)
{
    return (Place){json_array_get(list->value, index), list, NULL, index};
}

typedef struct {
    const char *path;
    Path image_folder;
    int32_t version;
    rush_scene *scene;
    Names *names;
    int64_t texels;         /* of the images so far */
    bool has_casters;       /* until then, a light's `ignore` is passed over */
    rush_light_id no_light; /* made for `"light": false`, and removed at the end */
    void *array;            /* the points, cells or ids of the object being read */
} Loader;

/* ---- load_values.c ---- */

/* Reads a JSON object over the defaults in `into`. */
rush_status rush_load_keys(Loader *loader, const Place *object, const Key *keys, void *into);

/* ---- load_images.c ---- */

/* Adds the image that a string names, unless it is there already. */
rush_status rush_load_image(Loader *loader, const Place *name, rush_image_id *id);

/* ---- load_errors.c: each message names the file and the place ---- */

/* The complaint follows the place's path, as in "lights[2].radius". */
__attribute__((format(printf, 4, 5), cold)) rush_status rush_place_message(const Loader *loader,
                                                                           const Place *place,
                                                                           rush_code code,
                                                                           const char *format, ...);

#define FAIL_AT(loader, place, code, ...)                                                          \
    with_code(rush_place_message(loader, place, code, __VA_ARGS__), code)

typedef struct {
    char text[64];
} Excerpt;

/* The start of a value, as JSON. */
Excerpt rush_excerpt(const json_t *value);

static inline rush_status must_be(const Loader *loader, const Place *place, const char *wanted)
{
    return FAIL_AT(loader, place, RUSH_ERROR_FORMAT, "must be %s, not %s", wanted,
                   rush_excerpt(place->value).text);
}

/* Passes success through, and restates the core's error about an object in terms of its keys. */
rush_status rush_restate(const Loader *loader, const Place *object, const Key *keys,
                         rush_status status);

#endif
