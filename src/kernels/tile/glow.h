/* A light's own shape, and adding lights up.
 *
 * The sum is kept as darkness, 1 - light, so that screening a light in is one multiplication. */
#ifndef RUSH_KERNELS_GLOW_H
#define RUSH_KERNELS_GLOW_H

#include "base/shapes.h"
#include "kernels/tile/tile.h"

#include <rushlight/light.h>
#include <rushlight/options.h>

/* For these kernels, a window is measured from the light's centre on the layer, with the ground's
 * aspect already applied. At a distance d, 1 - t is centre - d * slope. */
typedef struct {
    float centre, slope;
    uint16_t veil; /* 1 - the colour's alpha */
    uint16_t lift;
    rush_falloff falloff;
    float radius, core_radius;
    /* From this far from the centre, times row_step squared, a group of rows may be interpolated
     * from two, or a tile from its knots. */
    float smooth_over_group, smooth_over_knots;
    float mapped_radius; /* farther out, normal maps can make no difference */
} Glow;

/* Angles are as (cos, sin). */
typedef struct {
    float axis[2];
    float inner[2], outer[2], middle[2]; /* from the axis to each side, and to halfway between */
    float blur;                          /* twice the sine of half the angle between those sides */
    float distance_per_row; /* from the apex, for each row that may be interpolated over */
} Cone;

typedef struct {
    Placement place; /* onto the unit square */
    const uint32_t *texels;
    int32_t width, height;
} Cookie;

/* Each part may be NULL. A light has a glow or a cookie, or if it is directional, neither. */
typedef struct {
    const Glow *glow;
    const Cookie *cookie;
    const Cone *cone;
} LightShape;

/* A light gives min(shape * gain, 1) * scale * visibility. */
typedef struct {
    const Plane *shape[3];   /* for each channel */
    const Plane *visibility; /* may be NULL */
    uint32_t gain[3];        /* in 65536ths */
    uint16_t scale;
} Emission;

/* Light that is already worked out. */
static inline Emission emission_of(const Channels *light)
{
    return (Emission){{&light->channel[0], &light->channel[1], &light->channel[2]},
                      NULL,
                      {ONE + 1, ONE + 1, ONE + 1},
                      ONE};
}

/* Where lights change slowly, they are added at every eighth row and interpolated later. */
enum { KNOT_SPACING = 8, KNOTS = TILE / KNOT_SPACING + 1 };
typedef struct {
    _Alignas(CACHE_LINE) uint16_t rows[KNOTS][3][TILE];
} Knots;

/* The common case: a glow with no cone, no lift and no gain over 1. */
enum { GLOW_ROWS = 4, GLOW_BATCH = 16 };
typedef struct {
    const Glow *glow;
    const Plane *visibility;         /* may be NULL */
    Window window;                   /* its top and bottom are multiples of GLOW_ROWS */
    int32_t sharp_top, sharp_bottom; /* the rows that cannot be interpolated */
    uint16_t colour[3];
} PlainGlow;

typedef struct {
    /* Up to GLOW_BATCH at once, so that one's slow start overlaps with the others'. */
    void (*add_glows)(const PlainGlow *glows, int32_t count, rush_light_blend blend,
                      Channels *darkness);
    /* Screens, over the whole tile and with no visibility. */
    void (*add_glows_to_knots)(const PlainGlow *glows, int32_t count, Knots *darkness);

    void (*emit_glow)(const PlainGlow *glow, Channels *light);

    /* Every other case, in steps. */
    void (*draw_shape)(const Glow *glow, const Window *window, Plane *shape);
    void (*draw_cone)(const Cone *cone, const Window *window, Plane *within);
    void (*draw_cookie)(const Cookie *cookie, const Window *window, Channels *shape);
    void (*emit)(const Emission *emission, Box area, Channels *light);
    void (*add_emission)(const Emission *emission, Box area, rush_light_blend blend,
                         Channels *darkness);
} GlowKernels;

KERNEL_FAMILY(GlowKernels, glow_kernels)

#endif
