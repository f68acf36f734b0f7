/* The parts of random scenes. Those that take a scene may refer to its objects. */
#ifndef RUSH_TESTS_RANDOM_OBJECTS_H
#define RUSH_TESTS_RANDOM_OBJECTS_H

#include "random_scene.h"

enum { MOST_IMAGE_SIDE = 24, MOST_POINTS = 7, MOST_GRID_SIDE = 10, MOST_IGNORED = 2 };

/* Holds the arrays to which a random object points. */
typedef struct {
    Random *random;
    const rush_scene *scene;
    uint8_t pixels[MOST_IMAGE_SIDE * MOST_IMAGE_SIDE * 4];
    rush_vec2 points[MOST_POINTS];
    uint8_t cells[MOST_GRID_SIDE * MOST_GRID_SIDE];
    rush_caster_id ignored[MOST_IGNORED];
} Maker;

/* any_<kind>() picks one of the scene's objects, or gives a zeroed id if it has none. */
#define DEFINE_ANY(kind)                                                                           \
    static inline rush_##kind##_id any_##kind(Maker *maker)                                        \
    {                                                                                              \
        rush_##kind##_id chosen = {0};                                                             \
        int32_t seen = 0;                                                                          \
        for (rush_##kind##_id id = {0}; rush_next_##kind(maker->scene, &id);)                      \
            if (one_in(maker->random, ++seen)) chosen = id;                                        \
        return chosen;                                                                             \
    }

DEFINE_ANY(image)
DEFINE_ANY(light)
DEFINE_ANY(directional_light)
DEFINE_ANY(caster)
DEFINE_ANY(ground)
DEFINE_ANY(wall)
DEFINE_ANY(highlight)

rush_image make_image_of_size(Maker *maker, int32_t width, int32_t height);
rush_image make_image(Maker *maker);
rush_light make_light(Maker *maker);
rush_directional_light make_directional_light(Maker *maker);
rush_caster make_caster(Maker *maker);
rush_ground make_ground(Maker *maker);
rush_wall make_wall(Maker *maker);
rush_highlight make_highlight(Maker *maker);
rush_options make_options(Maker *maker);
rush_sun make_sun(Maker *maker);

#endif
