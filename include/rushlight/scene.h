/* A scene holds images, lights, casters, receivers, a camera and options.
 *
 * Every kind of object has the same calls. Start from rush_default_<kind>(), change what you need,
 * and pass it to rush_add_<kind>(), which copies it, arrays included, and gives an id unless `id`
 * is NULL. Then rush_get_, rush_set_, rush_move_ and rush_remove_<kind>() take that id; once the
 * object is removed, its id is an error. A zeroed id means none. Pointers in what rush_get_ gives
 * belong to the scene, and last until that object is next set or removed.
 *
 * rush_next_<kind>() visits a scene's objects in the order in which they were added:
 *
 *     for (rush_light_id id = {0}; rush_next_light(scene, &id);) ...
 *
 * Threads: an edit needs the scene to itself. Renderers and queries only read, so any number of
 * them may share a scene that is not being edited. */
#ifndef RUSHLIGHT_SCENE_H
#define RUSHLIGHT_SCENE_H

#include "base.h"

typedef struct rush_scene rush_scene;

/* clang-format off */
typedef struct rush_image_id { uint32_t index, generation; } rush_image_id;
typedef struct rush_light_id { uint32_t index, generation; } rush_light_id;
typedef struct rush_directional_light_id { uint32_t index, generation; } rush_directional_light_id;
typedef struct rush_caster_id { uint32_t index, generation; } rush_caster_id;
typedef struct rush_ground_id { uint32_t index, generation; } rush_ground_id;
typedef struct rush_wall_id { uint32_t index, generation; } rush_wall_id;
typedef struct rush_highlight_id { uint32_t index, generation; } rush_highlight_id;
/* clang-format on */

/* An empty scene with the default camera and options. `allocator` may be NULL. */
RUSH_API rush_status rush_scene_create(const rush_allocator *allocator, rush_scene **scene);

/* Destroy its renderers first. NULL is allowed. */
RUSH_API void rush_scene_destroy(rush_scene *scene);

/* The time in seconds, of which flicker is a pure function. It starts at 0. */
RUSH_API rush_status rush_set_time(rush_scene *scene, double seconds);
RUSH_API double rush_get_time(const rush_scene *scene);

#endif
