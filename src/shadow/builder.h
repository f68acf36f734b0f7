/* The workspace in which one lamp's shadows are made. */
#ifndef RUSH_SHADOW_BUILDER_H
#define RUSH_SHADOW_BUILDER_H

#include "base/shapes.h"
#include "scene/grid.h"
#include "shadow/neighbours.h"

/* A piece of a hard caster's outline, in pixels from the light. Its shadow is on its left. */
typedef struct {
    Vec2 a, b;
    Vec2 normal;     /* a unit vector, into the shadow */
    double distance; /* of its line from the light, along the normal */
    double snap;     /* how much farther its shadow starts, so as to start on whole pixels */
    const Caster *caster;
} Edge;

/* The edge that is nearest the light from one direction on, up to the next sector's. */
typedef struct {
    double bearing;
    Vec2 direction;
    const Edge *edge; /* NULL if there is none */
} Sector;

/* An edge's share of the turn round the light. */
typedef struct {
    Sector from, to;
} Arc;

/* A box as the ray rule sees it. */
typedef struct {
    const Caster *caster;
    Vec2 left, right; /* the rays that graze it */
    Vec2 runs;        /* of each along x, for one along y */
    enum { UNASKED, STANDS_ALONE, STANDS_ON_ANOTHER } footing;
} Silhouette;

typedef struct {
    const Wall *wall;
} WallEntry;

/* It starts zeroed, and keeps its room from lamp to lamp. */
typedef struct {
    bool cropped; /* set by the user: shadows on walls outside `wanted` are then left out */
    Rect wanted;  /* world units */

    const rush_scene *scene;
    const Lamp *lamp;
    const Neighbours *near;
    PixelGrid grid;
    Vec2 eye;       /* the light, moved clear of any outline that it lies on */
    bool wedged_in; /* it lies on outlines that close round it, so it is inside them all */
    double margin;  /* see shadow_margin() */
    Rect area;      /* near->area and that margin, in pixels from the light */
    double reach;   /* the distance to that area's farthest corner */

    bool failed; /* memory ran out; whatever was made since is incomplete */

    ARRAY(Edge) edges;
    ARRAY(Arc) arcs;
    ARRAY(Sector) sectors, later_sectors;
    ARRAY(WallEntry) walls; /* those whose shadows can be seen */
    ARRAY(Silhouette) silhouettes;
    ARRAY(Rect) spans;
    ARRAY(Keyed) order, spare;
    Numbers numbers;

    /* The list being made: wedges or decals, and their bounds. */
    ARRAY(Wedge) wedges;
    ARRAY(Decal) decals;
    ARRAY(Rect) bounds;
} ShadowBuilder;

#define APPEND(builder, array, ...)                                                                \
    ((builder)->failed |= !PUSH(&(builder)->scene->allocator, (builder)->array, __VA_ARGS__))

static inline Vec2 from_light(const ShadowBuilder *builder, Vec2 world)
{
    return times(minus(world, builder->eye), builder->grid.scale);
}

static inline Rect rect_from_light(const ShadowBuilder *builder, Rect world)
{
    return rect_scaled(rect_moved(world, times(builder->eye, -1)), builder->grid.scale);
}

/* The pixels that a receiver with this rectangle would hold. */
static inline Rect snapped_from_light(const ShadowBuilder *builder, Rect world)
{
    const Vec2 light = to_grid(builder->grid, builder->lamp->position);
    return rect_moved(snap_rect(rect_to_grid(builder->grid, world)), times(light, -1));
}

/* Sorts builder->order. */
void rush_sort_order(ShadowBuilder *builder);

/* Moves the wedges or decals made so far into the arena. */
ShapeList rush_finish_list(ShadowBuilder *builder, Arena *arena);

void rush_builder_release(const rush_allocator *allocator, ShadowBuilder *builder);

#endif
