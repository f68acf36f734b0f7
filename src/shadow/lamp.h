/* A lamp is a light as it shines now: flickered, swayed, and dimmed or steered by the sun. */
#ifndef RUSH_SHADOW_LAMP_H
#define RUSH_SHADOW_LAMP_H

#include "scene/wall.h"

/* World units. A directional light is cut into as many lamps as its user likes, one
 * for each box. */
typedef struct {
    const Light *light;                  /* NULL for a directional light */
    const DirectionalLight *directional; /* NULL for a point light */
    Vec2 position;                       /* for a directional light, the box's corner */
    Rect box;                            /* all that it lights */
    Rgb gain;                            /* colour times strength; may pass 1 */
    Vec2 direction;                      /* of a directional light */
    double run;                          /* its shadows' length for each unit of height */
    uint64_t stamp;                      /* changes whenever any of the above may have */
} Lamp;

Lamp rush_point_lamp(const rush_scene *scene, const Light *light);
Lamp rush_directional_lamp(const rush_scene *scene, const DirectionalLight *light, Rect box);

/* The part of the lamp's box that is within `margin` of its cone, or of its source. */
Rect rush_lit_box(const rush_scene *scene, const Lamp *lamp, double margin);

static inline bool casts_shadows(const Lamp *lamp)
{
    return lamp->light ? lamp->light->def.casts_shadows : lamp->directional->def.casts_shadows;
}

/* How much of the lamp's light a wall's face takes, 0..1. */
static inline double facing(const rush_scene *scene, const Lamp *lamp, const Wall *wall)
{
    if (!wall->def.receives_light) return 0;
    if (!lamp->light) return max(-lamp->direction.y, wall->def.min_facing);
    const double behind = foot_at(wall, lamp->position.x) - lamp->position.y;
    const double cutoff = scene->options.wall_cutoff;
    if (behind <= 0) return 1;
    return max(behind < cutoff ? 1 - behind / cutoff : 0, wall->def.min_facing);
}

/* The length of a hard caster's shadow in a directional light. */
static inline double sun_shadow_length(const Lamp *lamp, const Caster *caster)
{
    const rush_optional height = caster->def.height;
    return height.set ? height.value * lamp->run : lamp->directional->def.shadow_length;
}

#endif
