/* Where a light reaches. */
#ifndef RUSH_SCENE_LIGHT_H
#define RUSH_SCENE_LIGHT_H

#include "scene/scene.h"

/* The root of 2, rounded up. */
static const double CORNER_OF_SQUARE = 1.4143;

static inline double wall_offset_of(const rush_light *light, const rush_options *options)
{
    return light->wall_offset.set ? light->wall_offset.value : options->wall_offset;
}

/* The box around what a light at `position` gives the ground and what it gives walls, if its shape
 * lies within `shape` of its centre. */
static inline Rect box_of_shape(const rush_light *light, Vec2 position, const rush_options *options,
                                Rect shape)
{
    const Rect on_ground = {shape.left, shape.top * options->ground_aspect, shape.right,
                            shape.bottom * options->ground_aspect};
    const Vec2 on_walls = {position.x, position.y + wall_offset_of(light, options)};
    return rect_union(rect_moved(on_ground, position), rect_moved(shape, on_walls));
}

static inline Rect light_box(const rush_light *light, Vec2 position, const rush_options *options)
{
    /* A turned cookie's corners stick out of the square. */
    const double r = light->cookie.index && light->rotation != 0 ? light->radius * CORNER_OF_SQUARE
                                                                 : light->radius;
    return box_of_shape(light, position, options, (Rect){-r, -r, r, r});
}

#endif
