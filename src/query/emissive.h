/* The light that a ground or a wall gives itself at a point in the world. */
#ifndef RUSH_QUERY_EMISSIVE_H
#define RUSH_QUERY_EMISSIVE_H

#include "query/blocks.h"

Rgb rush_emissive_on_wall(const rush_scene *scene, const Wall *wall, Vec2 point);

/* That of the ground which is painted last there. */
Rgb rush_emissive_on_ground(const rush_scene *scene, const Block *block, Vec2 point);

#endif
