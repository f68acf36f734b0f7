/* Turning edges and rectangles into wedges, which are appended to the builder's list. */
#ifndef RUSH_SHADOW_WEDGE_H
#define RUSH_SHADOW_WEDGE_H

#include "shadow/builder.h"

/* How far an edge's shadow is thrown: a point p of the edge shadows the ground out to
 * stretch * p, and then for `extra` pixels more. */
typedef struct {
    bool endless;
    double stretch, extra;
} Throw;

/* The shadow of the part of an edge that lies between two directions from a point light. */
void rush_add_endless_wedge(ShadowBuilder *builder, const Edge *edge, Vec2 from, Vec2 to);

/* For either kind of light. */
void rush_add_wedge(ShadowBuilder *builder, const Edge *edge, Throw thrown);

/* The endless shadow of an edge, to be added or taken away within `bounds`. */
void rush_add_area_term(ShadowBuilder *builder, const Edge *edge, int8_t sign, Rect bounds);

void rush_add_penumbra(ShadowBuilder *builder, const Edge *edge, Throw thrown,
                       double source_radius);
void rush_add_rect(ShadowBuilder *builder, Rect rect);

#endif
