/* Adding, changing and removing objects: what is the same for every kind. */
#ifndef RUSH_SCENE_OBJECTS_H
#define RUSH_SCENE_OBJECTS_H

#include "base/status.h"
#include "scene/scene.h"

enum { MOST_IMAGES = 5 };

/* What a def refers to outside itself. */
typedef struct {
    struct {
        const char *field;
        rush_image_id id;
    } images[MOST_IMAGES];
    const char *source_field;
    rush_pixel_rect source; /* must lie within each of the images */

    size_t array_member; /* the offset of a pointer to data that the scene copies, or 0 */
    size_t array_size;   /* bytes of that data */
    size_t array_spare;  /* zeroed bytes to keep after it */
} References;

/* The def follows the Object in each slot. */
typedef struct {
    const char *name;
    PoolName pool;
    size_t def_size;
    size_t position_member; /* an offset into the def */
    /* `old` is the def being replaced, or NULL. */
    void (*check)(rush_status *status, const rush_scene *scene, const void *def, const void *old);
    References (*references)(const void *def);
    /* Optional: works out what is kept beside the def, apart from its position. */
    void (*derive)(rush_scene *scene, Object *object);
    /* Sets the bounds, and says whether the object can have any effect. Also called just before the
     * object is changed or removed. */
    bool (*place)(rush_scene *scene, Object *object);
} Kind;

extern const Kind rush_lights, rush_casters;

rush_status rush_add_object(rush_scene *scene, const Kind *kind, const void *def, Id *id);
rush_status rush_set_object(rush_scene *scene, const Kind *kind, Id id, const void *def);
rush_status rush_get_object(const rush_scene *scene, const Kind *kind, Id id, void *def);
rush_status rush_move_object(rush_scene *scene, const Kind *kind, Id id, Vec2 position);
rush_status rush_remove_object(rush_scene *scene, const Kind *kind, Id id);

/* Stamps an object whose def has changed, and files it again. */
void rush_object_changed(rush_scene *scene, const Kind *kind, Object *object);

/* Frees the arrays of all of a kind's objects. */
void rush_release_arrays(rush_scene *scene, const Kind *kind);

rush_status rush_stale_id(const char *field, const char *kind_name);

/* An id in a def must be none, alive, or the one that the def held before. */
void rush_check_reference(rush_status *status, const char *field, const char *kind_name,
                          const Pool *pool, Id id, Id old);

/* The public calls differ only in their types. */
#define DEFINE_NEXT(name, pool)                                                                    \
    bool rush_next_##name(const rush_scene *scene, rush_##name##_id *id)                           \
    {                                                                                              \
        const Object *next = scene && id ? rush_pool_next(&scene->pools[pool], ID(*id)) : NULL;    \
        if (next) *id = (rush_##name##_id){next->id.index, next->id.generation};                   \
        return next != NULL;                                                                       \
    }

#define DEFINE_MOVE(name, kind)                                                                    \
    rush_status rush_move_##name(rush_scene *scene, rush_##name##_id id, rush_vec2 position)       \
    {                                                                                              \
        return rush_move_object(scene, &(kind), ID(id), position);                                 \
    }

#define DEFINE_CALLS(name, kind)                                                                   \
    rush_status rush_add_##name(rush_scene *scene, const rush_##name *def, rush_##name##_id *id)   \
    {                                                                                              \
        Id added = {0};                                                                            \
        TRY(rush_add_object(scene, &(kind), def, &added));                                         \
        if (id) *id = (rush_##name##_id){added.index, added.generation};                           \
        return success();                                                                          \
    }                                                                                              \
    rush_status rush_set_##name(rush_scene *scene, rush_##name##_id id, const rush_##name *def)    \
    {                                                                                              \
        return rush_set_object(scene, &(kind), ID(id), def);                                       \
    }                                                                                              \
    rush_status rush_get_##name(const rush_scene *scene, rush_##name##_id id, rush_##name *def)    \
    {                                                                                              \
        return rush_get_object(scene, &(kind), ID(id), def);                                       \
    }                                                                                              \
    rush_status rush_remove_##name(rush_scene *scene, rush_##name##_id id)                         \
    {                                                                                              \
        return rush_remove_object(scene, &(kind), ID(id));                                         \
    }                                                                                              \
    DEFINE_NEXT(name, (kind).pool)

#endif
