/* What a scene file holds, in the core's structs, and one way to handle every kind of object. */
#ifndef RUSH_IO_OBJECTS_H
#define RUSH_IO_OBJECTS_H

#include <rushlight/rushlight.h>

/* The things that share a type of id, and so a set of names in a file. */
typedef enum {
    FAMILY_LIGHT,
    FAMILY_DIRECTIONAL_LIGHT,
    FAMILY_CASTER,
    FAMILY_GROUND,
    FAMILY_WALL,
    FAMILY_HIGHLIGHT,
    FAMILY_IMAGE,
    FAMILY_COUNT,
} Family;

typedef union {
    struct {
        uint32_t index, generation;
    };
    rush_light_id light;
    rush_directional_light_id directional_light;
    rush_caster_id caster;
    rush_ground_id ground;
    rush_wall_id wall;
    rush_highlight_id highlight;
    rush_image_id image;
} AnyId;

static inline bool is_none(AnyId id) { return id.index == 0 && id.generation == 0; }

/* A file lists each kind of caster apart. `order` keeps their order across those lists. */
typedef struct {
    rush_caster caster;
    double order;
} OrderedCaster;

typedef union {
    rush_light light;
    rush_directional_light directional_light;
    OrderedCaster ordered;
    rush_ground ground;
    rush_wall wall;
    rush_highlight highlight;
} Object;

/* Everything but the objects. */
typedef struct {
    int32_t version;          /* 0 for lighting-2d's files */
    rush_pixel_rect viewport; /* its size alone is used */
    double time;
    rush_camera camera;
    rush_options options;
    rush_sun sun;
} Settings;

/* What a file of this version means by leaving keys out. */
Settings rush_file_default_settings(int32_t version, bool lists_grounds);
Object rush_file_default_object(int32_t version, Family family, rush_caster_kind kind);

rush_status rush_add_any(rush_scene *scene, Family family, const Object *object, AnyId *id);

/* Visits a family's objects in order, from a zeroed id. */
bool rush_next_any(const rush_scene *scene, Family family, AnyId *id, Object *object);

#endif
