/* Asking a scene about its light, with no renderer and no frame. docs/queries.md has the rules.
 *
 * A query object holds scratch memory and the shadows that it has worked out since the scene was
 * last edited. One thread at a time may use it; any number of them may share a scene. Points are in
 * world units, on screen or off. A call allocates only when it needs more room than
 * any before it. */
#ifndef RUSHLIGHT_QUERY_H
#define RUSHLIGHT_QUERY_H

#include "scene.h"

typedef struct rush_query rush_query;

typedef struct rush_query_config {
    rush_isa isa;
    /* Pixels a world unit: hard edges are a pixel wide. Without it, the camera's, but
     * at least 1. */
    rush_optional scale;
} rush_query_config;

RUSH_API rush_query_config rush_default_query_config(void);

/* `config` may be NULL. The scene must outlive the query, which uses the scene's allocator. */
RUSH_API rush_status rush_query_create(const rush_scene *scene, const rush_query_config *config,
                                       rush_query **query);

/* NULL is allowed. */
RUSH_API void rush_query_destroy(rush_query *query);

/* ---- Light ---- */

/* An amount of light; 1 is the lightmap's 255. */
typedef struct rush_rgb {
    float r, g, b;
} rush_rgb;

/* What light is measured on. Zeroed, or NULL, it is the ground with its ambient light. */
typedef struct rush_surface {
    rush_wall_id wall;    /* a point beyond the wall's rectangle is taken to its nearest edge */
    bool without_ambient; /* emissive light still counts */
} rush_surface;

/* What the lightmap would hold there, before normal maps, dither, bands and cells. */
RUSH_API rush_status rush_light_at(rush_query *query, const rush_surface *surface, rush_vec2 point,
                                   rush_rgb *light);

/* The same values for points in any order, many times faster than one by one. If memory runs out,
 * some of `lights` may have been written. */
RUSH_API rush_status rush_light_at_points(rush_query *query, const rush_surface *surface,
                                          const rush_vec2 *points, size_t count, rush_rgb *lights);

/* What one light gives a point, shadows counted. One of the two ids is zeroed. */
typedef struct rush_contribution {
    rush_light_id light;
    rush_directional_light_id directional;
    rush_rgb colour;
} rush_contribution;

typedef struct rush_contributions {
    const rush_contribution *items; /* the query's own; they last until its next call */
    size_t count;
} rush_contributions;

/* The lights that reach a point, the one with the brightest channel first. */
RUSH_API rush_status rush_lights_reaching(rush_query *query, const rush_surface *surface,
                                          rush_vec2 point, rush_contributions *found);

/* Whether the point is within a view cone's radius and outer angle, and not hidden from it. */
RUSH_API rush_status rush_view_cone_sees(rush_query *query, rush_light_id cone, rush_vec2 point,
                                         bool *sees);

/* ---- Geometry ----
 * These heed the boxes, polygons and tiles whose category shares a bit with `caster_mask`, whatever
 * their height, except those that belong to one light. */

#define RUSH_ALL_CASTERS UINT32_MAX

typedef struct rush_sight {
    bool clear;
    rush_vec2 end;         /* where the line is first blocked, else `to` */
    rush_caster_id caster; /* what blocks it there */
} rush_sight;

/* A caster or a cell that holds either end does not block the line, so figures can see each other
 * out of their own boxes. The line may graze a caster, but cannot pass between two that touch. */
RUSH_API rush_status rush_line_of_sight(rush_query *query, rush_vec2 from, rush_vec2 to,
                                        uint32_t caster_mask, rush_sight *sight);

/* The nearest point that is outside all the casters, each grown by `clearance` with square corners:
 * `point` itself if it is. It keeps a carried light out of walls. */
RUSH_API rush_status rush_nearest_outside(rush_query *query, rush_vec2 point, double clearance,
                                          uint32_t caster_mask, rush_vec2 *outside);

#endif
