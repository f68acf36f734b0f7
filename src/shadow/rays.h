/* lighting-2d's rule for a box's shadow on a wall: the wall's full height, between the points at
 * which the two rays that graze the box cross the wall's foot. */
#ifndef RUSH_SHADOW_RAYS_H
#define RUSH_SHADOW_RAYS_H

#include "shadow/builder.h"

/* Appends the box to builder->silhouettes, unless it can shade no wall. */
void rush_add_silhouette(ShadowBuilder *builder, const Caster *caster);

/* Adds the shadows of builder->silhouettes on one layer's walls, as wedges. */
void rush_add_ray_shadows(ShadowBuilder *builder, rush_wall_layer layer);

#endif
