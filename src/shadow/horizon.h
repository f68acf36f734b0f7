/* What a point light sees: of all the edges, the nearest in each direction.
 * The shadows of those pieces make up the whole shadow, and never overlap. */
#ifndef RUSH_SHADOW_HORIZON_H
#define RUSH_SHADOW_HORIZON_H

#include "shadow/builder.h"

/* Adds a wedge for each visible piece of builder->edges. */
void rush_add_horizon(ShadowBuilder *builder);

#endif
