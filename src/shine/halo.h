/* The weights that blur a soft shadow's halo. */
#ifndef RUSH_SHINE_HALO_H
#define RUSH_SHINE_HALO_H

#include "kernels/tile/shade.h"

/* `deviation` is the Gaussian's, in fine samples, and over 0. */
void rush_make_halo(double deviation, Halo *halo);

/* How many fine samples from a shape its halo can be seen. */
static inline double halo_reach(double deviation)
{
    return deviation > 0 ? 3.5 * deviation + 4 : 0;
}

#endif
