/* Seeded scenes and edits that use every kind of object, option and feature. They need only the
 * core's public API, and are the same with any compiler on any platform. */
#ifndef RUSH_TESTS_RANDOM_SCENE_H
#define RUSH_TESTS_RANDOM_SCENE_H

#include "random.h"

#include <rushlight/rushlight.h>

/* Objects lie in and around the square from the world's origin to this, and the camera
 * looks at it. */
enum { RANDOM_WORLD = 200 };

/* Fills an empty scene, and sets its options, sun, time and camera. */
rush_status random_scene(Random *random, rush_scene *scene);

/* Makes at most one call that changes the scene, and gives its status. It leaves
 * the camera alone. */
rush_status random_edit(Random *random, rush_scene *scene);

/* Often on a coarse grid, so that objects touch and lights lie on their edges and corners. */
rush_vec2 random_place(Random *random);
rush_colour random_colour(Random *random);
rush_camera random_camera(Random *random);

#endif
