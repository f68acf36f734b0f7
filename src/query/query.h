/* A query object, as the files that answer its questions see it. */
#ifndef RUSH_QUERY_QUERY_H
#define RUSH_QUERY_QUERY_H

#include "base/status.h"
#include "kernels/query/points.h"
#include "query/blocks.h"
#include "shine/halo.h"

/* A caster, or one edge or cell of it, grown by a clearance: a rectangle at any angle. */
typedef struct {
    Vec2 centre, axis, radii;
} Pad;

struct rush_query {
    const rush_scene *scene;
    rush_isa isa;
    rush_optional scale;

    /* Its phase is always 0, so that no answer changes as the camera moves. */
    PixelGrid grid;
    double halo_deviation; /* in pixels; 0 if there is no halo */
    Halo halo;
    Blocks blocks;

    Pool sensors;
    ARRAY(rush_sensor_event) events;
    ARRAY(rush_contribution) contributions;

    /* Scratch. */
    Search search;
    ShadowBuilder builder;
    Plane visibility;
    ARRAY(Keyed) order, spare;
    ARRAY(rush_contribution) unranked;
    Numbers undecided; /* sensors' slots */
    ARRAY(Vec2) samples;
    ARRAY(rush_rgb) readings;
    ARRAY(Pad) pads;
};

/* Catches up with any edit to the scene. Each question that uses the grid starts with it. */
void rush_refresh_query(rush_query *query);

/* The wall that a surface names, or NULL for the ground. */
rush_status rush_wall_of_surface(const rush_query *query, const rush_surface *surface,
                                 const Wall **wall);

/* rush_light_at_points(), with its arguments already checked. False when out of memory. */
bool rush_measure_light(rush_query *query, const Wall *wall, bool with_ambient, const Vec2 *points,
                        size_t count, rush_rgb *lights);

static inline bool is_valid_point(Vec2 point)
{
    return fabs(point.x) <= RUSH_MAX_COORDINATE && fabs(point.y) <= RUSH_MAX_COORDINATE;
}

/* Returns from the calling function if a point argument is not finite, or is past the limit. */
#define REQUIRE_POINT(point)                                                                       \
    do {                                                                                           \
        if (!is_valid_point(point)) return rush_bad_point(#point, point);                          \
    } while (0)

rush_status rush_bad_point(const char *field, Vec2 point);

static inline float strength_of(rush_rgb light)
{
    return (float)max(light.r, max(light.g, light.b));
}

#endif
