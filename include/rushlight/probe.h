/* Lighting the actors and meshes that a game draws itself. docs/queries.md has the formulas.
 *
 * A probe's space has its origin at the probed point, x and y along the ground as in the world, and
 * z up from it, all in world units. */
#ifndef RUSHLIGHT_PROBE_H
#define RUSHLIGHT_PROBE_H

#include "query.h"

#define RUSH_DEFAULT_PROBE_LIGHTS 3
#define RUSH_MAX_PROBE_LIGHTS 8

typedef struct rush_vec3 {
    float x, y, z;
} rush_vec3;

typedef struct rush_probe_light {
    rush_rgb colour;    /* at the probed point, with falloff and shadows; black for no light */
    rush_vec3 position; /* for a directional light, the unit vector towards it */
    bool directional;
} rush_probe_light;

/* Plain data: to light a mesh in its own space, turn the lights into that space. */
typedef struct rush_probe {
    rush_rgb ambient; /* the scene's, and the lights that are left out below */
    rush_probe_light directional;
    rush_probe_light lights[RUSH_MAX_PROBE_LIGHTS]; /* the strongest first */
    int32_t light_count;
} rush_probe;

/* Keeps the strongest directional light and up to `most_lights` point lights. A light fades into
 * the ambient as it is about to lose its place, so a moving probe changes smoothly. */
RUSH_API rush_status rush_probe_at(rush_query *query, rush_vec2 point, int32_t most_lights,
                                   rush_probe *probe);

typedef struct rush_material {
    rush_colour diffuse;  /* default white; every vertex gets its alpha */
    rush_colour specular; /* default black, which costs nothing; alpha is unused */
    float exponent;       /* 1..1024; default 16 */
    rush_vec3 eye;        /* in the probe's space; default (0, 0, 1000) */
} rush_material;

RUSH_API rush_material rush_default_material(void);

typedef struct rush_vertices {
    /* The first vertex's x, y and z, in the probe's space. Normals may have any length. */
    const float *positions, *normals;
    size_t position_stride, normal_stride; /* bytes from a vertex to the next; at least 12 */
    size_t count;
    rush_colour *colours;   /* the result, with straight alpha */
    rush_colour *speculars; /* if set, the specular light goes here instead, with alpha 0 */
} rush_vertices;

/* Unless `strongest` is NULL, the probe's strongest light is left out and copied there, for use at
 * each pixel. The query only chooses the instruction set, so threads may share it for this call. */
RUSH_API rush_status rush_light_vertices(const rush_query *query, const rush_probe *probe,
                                         const rush_material *material,
                                         const rush_vertices *vertices,
                                         rush_probe_light *strongest);

#endif
