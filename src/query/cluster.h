/* A few points in one block and on one surface, and what one lamp gives them. */
#ifndef RUSH_QUERY_CLUSTER_H
#define RUSH_QUERY_CLUSTER_H

#include "query/query.h"

typedef struct {
    Scatter points; /* in pixels from the corner */
    Scatter feet;   /* on a wall, the ground that the foot rule looks at for each point */
    Vec2 corner;    /* of the block */
    const Wall *wall;
    float foot_slope, inverse_aspect;
} Cluster;

/* Where in the grid a point is measured. On a wall, that is within its
 * outermost pixels' centres. */
static inline Vec2 sample_of(PixelGrid grid, const Wall *wall, Vec2 point)
{
    const Vec2 at = times(point, grid.scale);
    if (!wall) return at;
    const Rect centres = rect_grown(snap_rect(rect_to_grid(grid, wall->object.bounds)), -0.5);
    return (Vec2){clamp(at.x, centres.left, centres.right),
                  clamp(at.y, centres.top, centres.bottom)};
}

/* Takes the first point and as many of those after it as are in its block and fit. Each item points
 * to a Vec2 in the world. */
void rush_fill_cluster(const rush_query *query, const Wall *wall, const Keyed *points, size_t count,
                       Cluster *cluster);

typedef enum { GIVES_NOTHING, GIVES_LIGHT, RAN_OUT_OF_MEMORY } Gift;

/* Writes `light` only if the lamp gives some. */
Gift rush_light_cluster(rush_query *query, KeptLamp *kept, const Cluster *cluster,
                        ColourLevels *light);

/* The same in two steps. The first gives a mask of the points that the lamp's shape reaches. The
 * second dims those by shadows and by a wall's facing, and is false when out of memory. */
uint32_t rush_shine_on_cluster(const rush_query *query, const KeptLamp *kept,
                               const uint32_t gain[3], const Cluster *cluster, ColourLevels *light);
bool rush_shade_cluster(rush_query *query, KeptLamp *kept, const Cluster *cluster, uint32_t reached,
                        ColourLevels *light);

static inline void fill_levels(Levels *levels, uint16_t level)
{
    for (int32_t i = 0; i < CLUSTER; i++) levels->at[i] = level;
}

static inline rush_rgb rgb_at(const ColourLevels *light, int32_t i)
{
    return (rush_rgb){(float)light->channel[0].at[i] / ONE, (float)light->channel[1].at[i] / ONE,
                      (float)light->channel[2].at[i] / ONE};
}

#endif
