/* Shadows as shapes: what src/shadow makes and the kernels draw.
 * Coordinates are in pixels from the light, so floats are precise anywhere in the world. */
#ifndef RUSH_BASE_SHAPES_H
#define RUSH_BASE_SHAPES_H

#include <stdbool.h>
#include <stdint.h>

/* A wedge is what lies between two rays, after its start and before its end.
 *
 * The start and the end are each a gate of three half-planes: a point is through it if it is within
 * NEAR, and within FACE or PAST. FACE alone would do for points, but where it is nearly parallel to
 * the rays its anti-aliasing would reach far along them. So NEAR stands just before the face's
 * nearest point, and PAST just behind its farthest. */
typedef enum {
    RAY_A, /* the anticlockwise side */
    RAY_B,
    START_FACE,
    START_PAST,
    START_NEAR,
    END_FACE,
    END_PAST,
    END_NEAR,
    UMBRA_A, /* in a penumbra, the rays within which the whole source is hidden */
    UMBRA_B,
    HALF_PLANES = 12, /* a whole number of the narrowest vectors */
} HalfPlane;

typedef struct {
    float x[HALF_PLANES], y[HALF_PLANES], c[HALF_PLANES]; /* distance inside: x * px + y * py + c */
    float a[2], b[2];                                     /* a penumbra's edge */
    int8_t sign;             /* 0 for a plain shadow; 1 or -1 for a term in a polygon's area */
    bool joins_previous;     /* its RAY_A is the RAY_B of the wedge before it */
    bool ends;               /* else nothing passes the END gate */
    bool a_trails, b_trails; /* a penumbra's edge is edge on, and this is its farther corner */
    bool soaks;              /* light penetrates its face */
} Wedge;

/* (u, v) = (u[0] * px + u[1] * py + u[2], likewise) */
typedef struct {
    float u[3], v[3];
} Placement;

typedef struct {
    float left, top, right, bottom;
} Extent;

/* A sprite's or an ellipse's shadow. */
typedef struct {
    Placement place; /* onto the unit square, or for an ellipse the unit circle */
    Extent cut;      /* on whole pixels; the halo is cut to it too */
    float opacity;
    const uint32_t *quads; /* the sprite's first; NULL for an ellipse */
    int32_t stride, width, height;
    float texel_x[2], texel_y[2]; /* texel = [0] + [1] * (u or v) */
    Extent ink;                   /* the part of the unit square that has any alpha */
} Decal;

/* Bounding boxes, laid out for testing a vector of them at once. Unused ones are empty. */
enum { BOUNDS_BLOCK = 16 };
typedef struct {
    float left[BOUNDS_BLOCK], top[BOUNDS_BLOCK], right[BOUNDS_BLOCK], bottom[BOUNDS_BLOCK];
} BoundsBlock;

typedef struct {
    const void *items; /* wedges or decals */
    const BoundsBlock *bounds;
    uint32_t count;
} ShapeList;

/* Everything that shades one layer from one light. */
typedef struct {
    ShapeList wedges; /* their coverages add, so no light leaks where two meet */
    ShapeList decals;
    ShapeList penumbras;
    /* For penetration: what light can enter, where it first does, and all the faces that it
     * crosses. */
    ShapeList bodies, entries, crossings;
    bool wedges_have_halo;
    bool parallel; /* the light is directional */
    float direction[2];
    float source_radius, penetration;
} Shadows;

#endif
