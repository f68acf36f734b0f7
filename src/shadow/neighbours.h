/* The casters and walls that take part in a lamp's shadows. */
#ifndef RUSH_SHADOW_NEIGHBOURS_H
#define RUSH_SHADOW_NEIGHBOURS_H

#include "shadow/lamp.h"

/* Both lists are in order of adding. */
typedef struct {
    const Caster **casters;
    const Wall **walls; /* those that receive light */
    uint32_t caster_count, wall_count;
    Rect area; /* where shadows must be right: what the lamp lights, and the feet of its walls */
    uint64_t stamp; /* changes whenever a shadow in the lamp's box may have, unless a wall has */
    uint64_t wall_stamp;
} Neighbours;

/* The standard deviation of the halo round each shadow, in world units; 0 if there is none. */
static inline double halo_deviation(const rush_options *options)
{
    return options->soft_shadows ? options->soft_amount / 2 : 0;
}

/* In pixels, at `scale` pixels a world unit: farther than any halo or anti-aliasing reaches. */
static inline double shadow_margin(const rush_options *options, double scale)
{
    return 4 * halo_deviation(options) * scale + 8;
}

/* Whether masks, ownership and the ignore list let the caster block the lamp. */
bool rush_casts_for(const Lamp *lamp, const Caster *caster);

/* Without walls, they serve for the ground alone. The lists are taken from `arena`. False when out
 * of memory. */
bool rush_find_neighbours(const rush_scene *scene, const Lamp *lamp, double scale, bool with_walls,
                          Search *search, Arena *arena, Neighbours *found);

#endif
