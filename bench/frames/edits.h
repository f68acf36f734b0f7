/* Changes that a game might make to a scene between frames. */
#ifndef RUSH_BENCH_FRAMES_EDITS_H
#define RUSH_BENCH_FRAMES_EDITS_H

#include <rushlight/rushlight.h>

/* Gives each wall that has this sprite, and each sprite caster, the frame's part of its images. */
void animate_figures(rush_scene *scene, rush_image_id sprite, int32_t frame);

/* Moves every light, caster and wall sideways. */
void move_everything(rush_scene *scene, double distance);

/* Removes this many lights, casters and walls, and adds a copy of each. */
void replace_oldest(rush_scene *scene, int32_t count);

#endif
