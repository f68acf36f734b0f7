/* What applies to a whole scene. Lengths are in world units. docs/model.md has the formulas. */
#ifndef RUSHLIGHT_OPTIONS_H
#define RUSHLIGHT_OPTIONS_H

#include "scene.h"

/* How the ambient light and the lights combine. */
typedef enum rush_light_blend {
    RUSH_LIGHT_BLEND_SCREEN,
    RUSH_LIGHT_BLEND_ADD,
    RUSH_LIGHT_BLEND_MAX,
} rush_light_blend;

/* How light meets the picture. All but the last keep the picture's alpha. */
typedef enum rush_scene_blend {
    RUSH_SCENE_BLEND_MULTIPLY,
    RUSH_SCENE_BLEND_SHADOW,   /* a veil of the darkness colour, which lights lift */
    RUSH_SCENE_BLEND_ADDITIVE, /* the lights are added; there is no darkness */
    RUSH_SCENE_BLEND_CANVAS,   /* a canvas's multiply, which paints on a transparent picture */
} rush_scene_blend;

/* How boxes shadow walls. Other hard casters always use the foot rule. */
typedef enum rush_wall_shadows {
    RUSH_WALL_SHADOWS_FOOT, /* a wall is as visible as the ground just below its foot */
    RUSH_WALL_SHADOWS_RAYS, /* lighting-2d's rule */
} rush_wall_shadows;

typedef enum rush_normal_shading {
    RUSH_NORMAL_SHADING_SMOOTH, /* N.L scales each light, and specular adds to it */
    RUSH_NORMAL_SHADING_BANDS,  /* lighting-2d's: each light paints steps over the lightmap */
} rush_normal_shading;

typedef struct rush_ambient {
    rush_colour colour; /* default black */
    /* For walls that face against `direction`, and along it. Without them, `colour`. */
    rush_optional_colour highlight, shadow;
    double direction;
} rush_ambient;

typedef struct rush_shading {
    bool enabled; /* whether normal and specular maps are used; default false */
    rush_normal_shading style;
    double highlight_alpha, shadow_alpha; /* of the bands; default 0.24 and 0.32 */
    double specular_alpha;                /* default 1 */
} rush_shading;

typedef struct rush_options {
    rush_ambient ambient;
    rush_shading shading;

    bool ground_everywhere; /* default true; false lights only the grounds' rectangles and walls */
    double ground_aspect;   /* ground distances count y divided by it; default 1, 0.5 isometric */

    bool soft_shadows;  /* a halo round each shadow; default false */
    double soft_amount; /* twice the halo's standard deviation; default 2 */
    double penetration; /* how far light reaches into casters that shadow themselves */

    bool smooth_masks; /* bilinear rather than nearest; default true */
    /* Default true; if false, a wall without a colour or mask covers nothing. */
    bool implicit_masks;
    rush_wall_shadows wall_shadows;
    double wall_offset; /* added to a light's y when it lights walls; default -30 */
    double wall_cutoff; /* how far behind its foot a light stops reaching a wall; default 20 */
    double sprite_wall_length; /* scales a sprite's shadow where it climbs a wall; default 0.75 */
    double sprite_wall_intercept; /* the share of it lost at the foot; default 0.1 */
    double ellipse_wall_length;   /* scales an ellipse's height on a wall; default 0.5 */

    rush_light_blend light_blend;
    rush_scene_blend scene_blend;
    rush_colour darkness;   /* for RUSH_SCENE_BLEND_SHADOW; default black */
    double light_highlight; /* 0..1: how much of the lights is added, so that beams show */
    bool show_view_cones;

    bool dither;            /* ordered, and fixed to the world */
    int32_t bands;          /* 0, or 1..255 flat steps from black to full light */
    double cell_size;       /* 0, or the side of flat cells, fixed to the world */
    int32_t lightmap_scale; /* 1, 2 or 4: the ground is lit at that fraction of the resolution */
} rush_options;

RUSH_API rush_options rush_default_options(void);
RUSH_API rush_status rush_set_options(rush_scene *scene, const rush_options *options);
RUSH_API rush_options rush_get_options(const rush_scene *scene);

#endif
