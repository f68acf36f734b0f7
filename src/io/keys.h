/* The keys of a scene file, and the members that they stand for. These tables drive loading, saving
 * and the reports of unknown keys. */
#ifndef RUSH_IO_KEYS_H
#define RUSH_IO_KEYS_H

#include "io/objects.h"

/* Each comment gives the member's type. */
typedef enum {
    VALUE_IGNORED,         /* none */
    VALUE_ID,              /* none: the object's own name */
    VALUE_BOOL,            /* bool */
    VALUE_NUMBER,          /* double */
    VALUE_OPTIONAL_NUMBER, /* rush_optional */
    VALUE_INTEGER,         /* int32_t */
    VALUE_BITS,            /* uint32_t */
    VALUE_CHOICE,          /* an enum */
    VALUE_COLOUR,          /* rush_colour */
    VALUE_OPTIONAL_COLOUR, /* rush_optional_colour */
    VALUE_IMAGE,           /* rush_image_id */
    VALUE_LIGHT,           /* rush_light_id */
    VALUE_SUN_LIGHT,       /* rush_directional_light_id */
    VALUE_PAIR,            /* a struct whose keys are all saved if one is */
    VALUE_GROUP,           /* a struct */
    VALUE_SWITCHED_GROUP,  /* a struct that starts with `enabled`, which its presence turns on */
    VALUE_CONE,            /* rush_cone: switched likewise, and either angle implies the other */
    VALUE_POINTS,          /* rush_polygon_shape */
    VALUE_ROWS,            /* rush_tiles_shape */
    VALUE_CASTERS,         /* none: the light's ignored casters */
    VALUE_DAY_KEYS,        /* none: the sun's keys */
    VALUE_LIST,            /* none: objects, which are loaded after the settings */
} ValueType;

/* A table ends with a key that has no name. */
typedef struct Key {
    const char *name;
    ValueType type;
    const char *member; /* as the core's errors spell it; "" if the group is no struct of its own */
    size_t offset;
    const struct Key *keys;     /* of a pair, a group, or the items of a list */
    const char *const *choices; /* in the enum's order, ending with NULL */
    Family family;              /* of a list */
    rush_caster_kind kind;      /* of a list of casters */
} Key;

#define FOR_EACH_KEY(key, keys) for (const Key *(key) = (keys); (key)->name; (key)++)

/* The file's top level, over Settings. */
extern const Key rush_file_keys[];

#define GROUNDS_KEY "groundShadowReceivers"

/* NULL if there is none. */
const Key *rush_find_key(const Key *keys, const char *name);

/* The key that takes the fewest edits to reach from `name`. */
const Key *rush_nearest_key(const Key *keys, const char *name);

#endif
