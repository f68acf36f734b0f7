/* The shadows of sprite and ellipse casters, which are appended to the builder's list. */
#ifndef RUSH_SHADOW_DECAL_H
#define RUSH_SHADOW_DECAL_H

#include "shadow/builder.h"

/* Whether a caster may throw a sprite, an ellipse or a ray shadow on a wall whose foot is there. */
static inline bool shades(const Caster *caster, const Wall *wall, double foot)
{
    return (foot <= caster->object.bounds.bottom) &
           !rects_meet(wall->object.bounds, caster->object.bounds);
}

/* The wall's foot where it is nearest the caster. */
static inline double foot_near(const Wall *wall, const Caster *caster)
{
    const Rect w = wall->object.bounds, k = caster->object.bounds;
    if (wall->def.foot.left == wall->def.foot.right) return foot_at(wall, w.left);
    return foot_at(wall, clamp((k.left + k.right) / 2, w.left, w.right));
}

void rush_add_ground_decals(ShadowBuilder *builder);
void rush_add_wall_decals(ShadowBuilder *builder, rush_wall_layer layer);

#endif
