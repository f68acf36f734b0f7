/* A day cycle, which sets the ambient light, dims the lamps and can steer a directional light. */
#ifndef RUSHLIGHT_SUN_H
#define RUSHLIGHT_SUN_H

#include "limits.h"
#include "scene.h"

typedef struct rush_day_key {
    double time; /* hours, 0..24 */
    rush_colour colour;
    rush_optional_colour highlight, shadow; /* as in rush_ambient; without them, the options' */
} rush_day_key;

typedef struct rush_sun {
    bool enabled;
    double time_of_day; /* hours; wraps at 24; default 12 */
    /* A light's peak is at most this less the ambient light's largest channel. Default 1. */
    double max_intensity;
    rush_day_key keys[RUSH_MAX_DAY_KEYS]; /* in any order; default a night, dawn, day and dusk */
    uint32_t key_count;                   /* at least 1 */
    /* If set, it rises on the right at 6, shines up the screen from the light's own elevation at
     * 12, sets on the left at 18, and is dark at night. */
    rush_directional_light_id light;
} rush_sun;

/* Enabled, though a new scene's sun is not. */
RUSH_API rush_sun rush_default_sun(void);
RUSH_API rush_status rush_set_sun(rush_scene *scene, const rush_sun *sun);
RUSH_API rush_sun rush_get_sun(const rush_scene *scene);

#endif
