/* From shadow shapes to how visible a light is at each of a window's samples. */
#ifndef RUSH_KERNELS_SHADE_H
#define RUSH_KERNELS_SHADE_H

#include "base/shapes.h"
#include "kernels/tile/tile.h"

typedef enum { UNSHADED, PARTLY_SHADED, HIDDEN } Shade;

/* A halo is a shape drawn again at samples far enough apart for a tile to hold the margins too, and
 * then blurred and enlarged in one step. So its cost does not grow with its width. */
typedef struct {
    Plane weights; /* rows[k][i]: of coarse sample k in fine sample i, on either axis */
    uint8_t first[TILE], end[TILE]; /* the coarse samples that have weight in each fine one */
    float start, step;              /* of the coarse samples, in fine samples */
} Halo;

typedef struct {
    /* Writes `visibility` only if the result is PARTLY_SHADED. `halo` may be NULL. */
    Shade (*shade)(const Shadows *shadows, const Window *window, const Halo *halo,
                   Plane *visibility);
    /* The same, when a survey has already found whether wedges touch the window. */
    Shade (*shade_surveyed)(const Shadows *shadows, const Window *window, const Halo *halo,
                            bool wedges, Plane *visibility);
} ShadeKernels;

KERNEL_FAMILY(ShadeKernels, shade_kernels)

#endif
