/* All of one lamp's shadows, as shapes. */
#ifndef RUSH_SHADOW_SHADOWS_H
#define RUSH_SHADOW_SHADOWS_H

#include "shadow/builder.h"

typedef enum { GROUND, WALL_ONE, WALL_TWO, LAYER_COUNT } Layer;

static inline Layer layer_of(const Wall *wall)
{
    return wall->def.layer == RUSH_WALL_LAYER_ONE ? WALL_ONE : WALL_TWO;
}

typedef struct {
    Shadows layers[LAYER_COUNT];
    Shadows feet; /* for the foot rule: a wall is also as visible as these leave its foot */
} LampShadows;

/* Shapes are in the grid's pixels, from the lamp's position, and are taken from the arena.
 * NULL when out of memory. */
const LampShadows *rush_cast_shadows(ShadowBuilder *builder, const rush_scene *scene,
                                     PixelGrid grid, const Lamp *lamp, const Neighbours *near,
                                     Arena *arena);

/* NULL when out of memory. */
const LampShadows *rush_copy_shadows(const rush_allocator *allocator, const LampShadows *shadows,
                                     Arena *arena);

#endif
