/* What light falls on: grounds and walls; and highlights, which are added after it.
 * Lengths are in world units, and a position is a top left corner. scene.h describes the calls.
 *
 * Grounds are painted before walls, and each kind in order of z_index, then of bottom edge, then of
 * being added. */
#ifndef RUSHLIGHT_RECEIVER_H
#define RUSHLIGHT_RECEIVER_H

#include "scene.h"

/* How a ground or a wall looks. Everything is optional. */
typedef struct rush_art {
    /* The unlit picture, for those who let the library draw it: the colour, then the sprite. */
    rush_optional_colour colour;
    rush_image_id sprite;
    /* Used when the options turn normal shading on. Green points down the screen. */
    rush_image_id normal_map, specular_map;
    /* Their product is screened into the receiver's light. Either alone counts the
     * other as white. */
    rush_optional_colour emissive;
    rush_image_id emissive_map;
} rush_art;

/* Its images repeat from the world's origin, at one texel a world unit. */
typedef struct rush_ground {
    bool enabled;
    rush_vec2 position;
    rush_vec2 size; /* default (256, 256) */
    double z_index;
    rush_art art;
} rush_ground;

RUSH_API rush_ground rush_default_ground(void);
RUSH_API rush_status rush_add_ground(rush_scene *scene, const rush_ground *ground,
                                     rush_ground_id *id);
RUSH_API rush_status rush_set_ground(rush_scene *scene, rush_ground_id id,
                                     const rush_ground *ground);
RUSH_API rush_status rush_get_ground(const rush_scene *scene, rush_ground_id id,
                                     rush_ground *ground);
RUSH_API rush_status rush_move_ground(rush_scene *scene, rush_ground_id id, rush_vec2 position);
RUSH_API rush_status rush_remove_ground(rush_scene *scene, rush_ground_id id);
RUSH_API bool rush_next_ground(const rush_scene *scene, rush_ground_id *id);

/* Layer two is in front of layer one, and shadows thrown on one do not show on the other. */
typedef enum rush_wall_layer { RUSH_WALL_LAYER_ONE, RUSH_WALL_LAYER_TWO } rush_wall_layer;

/* How far above the bottom edge a wall meets the ground, at each side. */
typedef struct rush_foot {
    double left, right;
} rush_foot;

/* Anything upright: a wall's face, a figure, a tree. It is lit from in front of its foot. */
typedef struct rush_wall {
    bool enabled;
    rush_vec2 position;
    rush_vec2 size; /* default (64, 64) */
    double z_index;
    rush_wall_layer layer;
    rush_art art;
    /* The wall covers its whole rectangle if it has a colour; else this image's alpha; else the
     * sprite's alpha; else its rectangle. */
    rush_image_id mask;
    rush_pixel_rect source; /* the part of each of its images to use; all if zeroed */
    bool flip_x, flip_y;
    bool repeat;              /* repeat its images as a ground does, rather than stretch them */
    bool receives_light;      /* default true; false leaves it the ambient light alone */
    rush_vec2 surface_normal; /* picks its ambient light, against the options' ambient.direction */
    double min_facing;        /* 0..1: how much it takes from a light behind it */
    rush_foot foot;
} rush_wall;

RUSH_API rush_wall rush_default_wall(void);
RUSH_API rush_status rush_add_wall(rush_scene *scene, const rush_wall *wall, rush_wall_id *id);
RUSH_API rush_status rush_set_wall(rush_scene *scene, rush_wall_id id, const rush_wall *wall);
RUSH_API rush_status rush_get_wall(const rush_scene *scene, rush_wall_id id, rush_wall *wall);
RUSH_API rush_status rush_move_wall(rush_scene *scene, rush_wall_id id, rush_vec2 position);
RUSH_API rush_status rush_remove_wall(rush_scene *scene, rush_wall_id id);
RUSH_API bool rush_next_wall(const rush_scene *scene, rush_wall_id *id);

/* A sprite times a colour, added to the lit frame. */
typedef struct rush_highlight {
    bool enabled;
    rush_vec2 position;
    rush_vec2 size;         /* default (64, 64) */
    rush_colour colour;     /* default white */
    rush_image_id sprite;   /* without one, the colour fills the rectangle */
    rush_pixel_rect source; /* the part of the image to use; all of it if zeroed */
} rush_highlight;

RUSH_API rush_highlight rush_default_highlight(void);
RUSH_API rush_status rush_add_highlight(rush_scene *scene, const rush_highlight *highlight,
                                        rush_highlight_id *id);
RUSH_API rush_status rush_set_highlight(rush_scene *scene, rush_highlight_id id,
                                        const rush_highlight *highlight);
RUSH_API rush_status rush_get_highlight(const rush_scene *scene, rush_highlight_id id,
                                        rush_highlight *highlight);
RUSH_API rush_status rush_move_highlight(rush_scene *scene, rush_highlight_id id,
                                         rush_vec2 position);
RUSH_API rush_status rush_remove_highlight(rush_scene *scene, rush_highlight_id id);
RUSH_API bool rush_next_highlight(const rush_scene *scene, rush_highlight_id *id);

#endif
