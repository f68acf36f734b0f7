/* Reading a caster's geometry, in world units. */
#ifndef RUSH_SCENE_CASTER_H
#define RUSH_SCENE_CASTER_H

#include "scene/scene.h"

static inline bool is_hard(const Caster *caster) { return caster->def.kind <= RUSH_CASTER_TILES; }

static inline Vec2 polygon_point(const Caster *caster, uint32_t i)
{
    return plus(caster->def.position, turned(caster->def.polygon.points[i], caster->turn));
}

/* False outside the grid. */
static inline bool is_solid(const rush_tiles_shape *tiles, int32_t column, int32_t row)
{
    return (uint32_t)column < (uint32_t)tiles->columns && (uint32_t)row < (uint32_t)tiles->rows &&
           tiles->cells[row * tiles->columns + column];
}

static inline Rect cells_rect(const Caster *caster, Box cells)
{
    const Vec2 at = caster->def.position, size = caster->def.size;
    return (Rect){at.x + cells.left * size.x, at.y + cells.top * size.y,
                  at.x + cells.right * size.x, at.y + cells.bottom * size.y};
}

/* By the nonzero rule, with the polygon closed. */
bool rush_polygon_holds(const Caster *caster, Vec2 point);

/* The cells of a tile grid that touch an area. */
Box rush_cells_touching(const Caster *caster, Rect area);

/* Changes whenever the part of the caster in or beside `area` does. */
uint64_t rush_caster_stamp(const Caster *caster, Rect area);

#endif
