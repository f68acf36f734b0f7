/* The lighting model at one point, in doubles and by brute force, sharing nothing with the
 * renderer. It knows point and directional lights, hard casters, and walls that fill their
 * rectangles. */
#ifndef RUSH_TESTS_RAYS_H
#define RUSH_TESTS_RAYS_H

#include "stage.h"

/* Fails unless the stage's lightmap is within `tolerance` levels of what the model gives at, or
 * within two pixels of, each pixel's centre. Every `step`th pixel is tried. */
void expect_model(int32_t step, double tolerance);

#endif
