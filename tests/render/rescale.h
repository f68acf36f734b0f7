/* The same world in other units, or somewhere else. */
#ifndef RUSH_TESTS_RESCALE_H
#define RUSH_TESTS_RESCALE_H

#include "stage.h"

/* Multiplies every length on the stage by `factor`, and then moves everything, camera included.
 * Repeated images are tied to the world's units, so grounds lose theirs and
 * walls stretch theirs. */
void rescale_stage(double factor, Vec2 shift);

#endif
