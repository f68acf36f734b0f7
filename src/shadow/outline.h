/* Boxes, polygons and tile grids, reduced to the edges that cast. */
#ifndef RUSH_SHADOW_OUTLINE_H
#define RUSH_SHADOW_OUTLINE_H

#include "shadow/builder.h"

typedef enum {
    LEAVING,  /* where light would leave the caster: the shadow starts behind it */
    ENTERING, /* where light enters it: the caster is in its own shadow */
} Crossing;

/* Sets builder->eye and builder->wedged_in. */
void rush_place_eye(ShadowBuilder *builder);

/* Whether the light is inside a box or a closed polygon, which then casts nothing. */
bool rush_holds_light(const ShadowBuilder *builder, const Caster *caster);

/* Appends to builder->edges those that light crosses in this way. With `slack`, so are those that
 * only light from within that many pixels of the eye would cross. */
void rush_add_edges(ShadowBuilder *builder, const Caster *caster, Crossing crossing, double slack);

/* Appends to builder->spans the area of a box or a tile grid, as rectangles in world units. */
void rush_add_solid_spans(ShadowBuilder *builder, const Caster *caster);

#endif
