/* The tile kernels' falloff and shadows, at scattered points rather than in rows. */
#ifndef RUSH_KERNELS_POINTS_H
#define RUSH_KERNELS_POINTS_H

#include "kernels/tile/glow.h"

enum { CLUSTER = 32 }; /* a mask has a bit for each */

/* Points near each other. In a window, one is at (x + its x, y + its y * row_step). */
typedef struct {
    _Alignas(CACHE_LINE) float x[CLUSTER], y[CLUSTER]; /* past `count`, any within the bounds */
    Extent bounds;
    int32_t count;
} Scatter;

/* A fraction for each point. Past the count they mean nothing. */
typedef struct {
    _Alignas(CACHE_LINE) uint16_t at[CLUSTER];
} Levels;

typedef struct {
    Levels channel[3];
} ColourLevels;

typedef struct {
    /* What a light gives before shadows, and a mask of the points that get any. The gain is in
     * 65536ths. */
    uint32_t (*shine)(const LightShape *shape, const uint32_t gain[3], const Window *window,
                      const Scatter *points, ColourLevels *light);
    /* Visibility by hard shadows and decals. Gives a mask of the points that are in a penumbra, in
     * a body that light penetrates, or within `halo_reach` of a shape:
     * ShadeKernels answer those. */
    uint32_t (*shade)(const Shadows *shadows, const Window *window, const Scatter *points,
                      float halo_reach, Levels *visibility);
    void (*dim)(const Levels *by, int32_t count, ColourLevels *light);
    void (*add)(const ColourLevels *light, int32_t count, rush_light_blend blend,
                ColourLevels *darkness);
} PointKernels;

KERNEL_FAMILY(PointKernels, point_kernels)

#endif
