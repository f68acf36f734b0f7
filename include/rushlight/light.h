/* Lights. Lengths are in world units. scene.h describes the calls. */
#ifndef RUSHLIGHT_LIGHT_H
#define RUSHLIGHT_LIGHT_H

#include "scene.h"

/* With t going from 0 at the core's edge to 1 at the rim: */
typedef enum rush_falloff {
    RUSH_FALLOFF_LINEAR,    /* 1 - t */
    RUSH_FALLOFF_QUADRATIC, /* (1 - t)^2 */
    RUSH_FALLOFF_SMOOTH,    /* smoothstep(1 - t) */
} rush_falloff;

/* Full strength inside the inner angle, none outside the outer one, smooth between. */
typedef struct rush_cone {
    bool enabled;
    double direction;
    double inner_angle, outer_angle; /* full angles: 0 <= inner <= outer */
} rush_cone;

/* Strength and position wander smoothly, as a pure function of the scene's time. */
typedef struct rush_flicker {
    double amount; /* 0..1: strength is multiplied by between 1 - amount and 1 + amount */
    double sway;   /* the farthest that the light strays */
    double rate;   /* changes a second; default 8 */
    uint32_t seed;
} rush_flicker;

typedef struct rush_light {
    bool enabled;
    rush_vec2 position;
    double radius;      /* default 100 */
    double core;        /* 0..1: the share of the radius that is at full strength; default 0.2 */
    rush_colour colour; /* default white; alpha dims the middle more than the rim */
    double strength;    /* default 1; above 1, channels saturate */
    rush_falloff falloff;
    double lift; /* 0..1: the least that the falloff gives inside the radius */
    rush_cone cone;
    rush_image_id cookie; /* stretched over the light's square in place of the falloff */
    double rotation;      /* of the cookie */
    rush_flicker flicker;
    rush_optional wall_offset; /* in place of the options' wall_offset */
    bool sun_managed;          /* whether the day cycle may dim it; default true */

    bool casts_shadows;   /* default true */
    double source_radius; /* above 0, hard casters get a true penumbra in place of the halo */
    rush_optional height; /* shadows of lower casters end; without it, none do */
    uint32_t caster_mask; /* casters that share a bit with it cast; default all */
    const rush_caster_id *ignored; /* casters that do not block this light, such as its bearer */
    uint32_t ignored_count;

    /* A view cone adds no light. While the options' show_view_cones is on it is drawn over the
     * frame, in `colour` where it sees and in `hidden_colour` where it is blocked. */
    bool view_cone;
    rush_colour hidden_colour; /* default transparent */
} rush_light;

RUSH_API rush_light rush_default_light(void);
RUSH_API rush_status rush_add_light(rush_scene *scene, const rush_light *light, rush_light_id *id);
RUSH_API rush_status rush_set_light(rush_scene *scene, rush_light_id id, const rush_light *light);
RUSH_API rush_status rush_get_light(const rush_scene *scene, rush_light_id id, rush_light *light);
RUSH_API rush_status rush_move_light(rush_scene *scene, rush_light_id id, rush_vec2 position);
RUSH_API rush_status rush_remove_light(rush_scene *scene, rush_light_id id);
RUSH_API bool rush_next_light(const rush_scene *scene, rush_light_id *id);

/* Light from far away, which reaches everything. */
typedef struct rush_directional_light {
    bool enabled;
    double direction;   /* in which it travels; default pi / 2, down the screen */
    double elevation;   /* 0..pi/2: a caster's shadow is height / tan(elevation); default pi / 4 */
    rush_colour colour; /* default white; alpha dims it */
    double strength;    /* default 1 */
    bool casts_shadows; /* default true */
    double shadow_length; /* of casters without a height; default 64 */
    uint32_t caster_mask; /* default all */
} rush_directional_light;

RUSH_API rush_directional_light rush_default_directional_light(void);
RUSH_API rush_status rush_add_directional_light(rush_scene *scene,
                                                const rush_directional_light *light,
                                                rush_directional_light_id *id);
RUSH_API rush_status rush_set_directional_light(rush_scene *scene, rush_directional_light_id id,
                                                const rush_directional_light *light);
RUSH_API rush_status rush_get_directional_light(const rush_scene *scene,
                                                rush_directional_light_id id,
                                                rush_directional_light *light);
RUSH_API rush_status rush_remove_directional_light(rush_scene *scene, rush_directional_light_id id);
RUSH_API bool rush_next_directional_light(const rush_scene *scene, rush_directional_light_id *id);

#endif
