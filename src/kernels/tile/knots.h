/* Reading knots back as rows. */
#ifndef RUSH_KERNELS_KNOTS_H
#define RUSH_KERNELS_KNOTS_H

#include "kernels/tile/falloff.h"

/* One channel of one column of vectors, from a knot's row to the next's. */
typedef struct {
    U16 value, step;
} Slope;

INLINE Slope between_knots(U16 from, U16 to)
{
    _Static_assert(KNOT_SPACING == 8, "the shifts below divide by it");
    /* Rounded towards zero, so that the sum cannot pass the next knot and wrap. */
    return (Slope){from, (sub_sat_u16(to, from) >> 3) - (sub_sat_u16(from, to) >> 3)};
}

INLINE U16 next_row(Slope *slope)
{
    const U16 value = slope->value;
    slope->value += slope->step;
    return value;
}

#endif
