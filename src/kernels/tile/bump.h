/* Shading by normal and specular maps. */
#ifndef RUSH_KERNELS_BUMP_H
#define RUSH_KERNELS_BUMP_H

#include "kernels/tile/tile.h"

/* Unit normals, with z towards the viewer, and how shiny each pixel is. */
typedef struct {
    _Alignas(CACHE_LINE) float rows[TILE][3][TILE];
    Plane shine;
} Relief;

/* What the banded style paints over the lightmap: premultiplied darkness, and its alpha. */
typedef struct {
    Channels darkness;
    Plane alpha;
} Paint;

typedef struct {
    float radius;
    uint16_t highlight[3];                                  /* K */
    uint16_t highlight_alpha, shadow_alpha, specular_alpha; /* in 4096ths */
} BandLight;

typedef struct {
    bool parallel;
    float towards[2]; /* a directional light, for each unit of height */
    float height;     /* of a point light */
    float specular_alpha;
} SmoothLight;

typedef struct {
    /* `ground` is the ground's weight, which decides how the banded style reads z; it is NULL for
     * the smooth style.  */
    void (*read_maps)(const TilePixels *normals, const TilePixels *speculars, const Plane *ground,
                      Relief *relief);
    /* `light` is what one light gives a layer. Pixels where `chosen` is 0 are skipped. */
    void (*paint_bands)(const BandLight *band, const Relief *relief, const Window *window,
                        const Channels *light, const Plane *chosen, Paint *paint);
    void (*shade_smoothly)(const SmoothLight *source, const Relief *relief, const Window *window,
                           Channels *light);
    /* ONE where each layer is the first whose weight is over 0.01. */
    void (*choose_layers)(const Plane weights[3], Plane chosen[3]);
} BumpKernels;

KERNEL_FAMILY(BumpKernels, bump_kernels)

#endif
