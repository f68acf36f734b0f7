/* The rules that belong to a wall. */
#ifndef RUSH_SCENE_WALL_H
#define RUSH_SCENE_WALL_H

#include "scene/scene.h"

/* How much the foot's y grows with x. */
static inline double foot_slope(const Wall *wall)
{
    return (wall->def.foot.left - wall->def.foot.right) / wall->def.size.x;
}

/* The y of the line on which a wall meets the ground, which goes on past its sides. */
static inline double foot_at(const Wall *wall, double x)
{
    const double left = wall->object.bounds.bottom - wall->def.foot.left;
    if (wall->def.foot.left == wall->def.foot.right) return left;
    return left + foot_slope(wall) * (x - wall->object.bounds.left);
}

typedef struct {
    const Image *image; /* whose alpha is the mask; NULL if the wall is solid or covers nothing */
    bool covers;
} WallMask;

static inline WallMask mask_of(const rush_scene *scene, const Wall *wall)
{
    const rush_wall *def = &wall->def;
    if (def->art.colour.set) return (WallMask){NULL, true};
    if (!def->mask.index && !scene->options.implicit_masks) return (WallMask){NULL, false};
    const Image *image = image_of(scene, def->mask.index ? def->mask : def->art.sprite);
    return (WallMask){image && !image->opaque ? image : NULL, true};
}

/* A ground's art too. */
static inline bool is_emissive(const rush_art *art)
{
    return art->emissive.set || art->emissive_map.index;
}

static inline Rgb ambient_on(const Daylight *daylight, const Wall *wall)
{
    const Vec2 normal = wall->def.surface_normal;
    if (normal.x == 0 && normal.y == 0) return daylight->ambient;
    const double q = dot(unit(normal), daylight->direction);
    return mix_rgb(daylight->ambient, q < 0 ? daylight->highlight : daylight->shadow, fabs(q));
}

#endif
