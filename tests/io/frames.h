/* Comparing scenes by what they draw. */
#ifndef RUSH_TESTS_IO_FRAMES_H
#define RUSH_TESTS_IO_FRAMES_H

#include "scratch.h"

/* Saves the scene as "saved.json" and loads that, which must give the same frames. */
rush_scene_file save_and_reload(const rush_scene *scene, int32_t width, int32_t height);

#endif
