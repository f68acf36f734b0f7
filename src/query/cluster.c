#include "query/cluster.h"

/* Sets the bounds, and fills the spare places. */
static void close_scatter(Scatter *points, int32_t count)
{
    Extent e = {points->x[0], points->y[0], points->x[0], points->y[0]};
    for (int32_t i = 1; i < count; i++) {
        const float x = points->x[i], y = points->y[i];
        e = (Extent){x < e.left ? x : e.left, y < e.top ? y : e.top, x > e.right ? x : e.right,
                     y > e.bottom ? y : e.bottom};
    }
    for (int32_t i = count; i < CLUSTER; i++) {
        points->x[i] = e.left;
        points->y[i] = e.top;
    }
    points->bounds = e;
    points->count = count;
}

static void find_feet(PixelGrid grid, Cluster *cluster)
{
    const Shine at_corner = {.at = cluster->corner};
    for (int32_t i = 0; i < cluster->points.count; i++) {
        const Window foot =
            foot_window(grid, &at_corner, cluster->wall, cluster->corner.x + cluster->points.x[i]);
        cluster->feet.x[i] = foot.x;
        cluster->feet.y[i] = foot.y;
        cluster->foot_slope = foot.slope;
    }
    close_scatter(&cluster->feet, cluster->points.count);
}

void rush_fill_cluster(const rush_query *query, const Wall *wall, const Keyed *points, size_t count,
                       Cluster *cluster)
{
    const PixelGrid grid = query->grid;
    const Vec2 corner = corner_of_block(sample_of(grid, wall, *(const Vec2 *)points->item));
    int32_t taken = 0;
    for (; taken < CLUSTER && (size_t)taken < count; taken++) {
        const Vec2 at = sample_of(grid, wall, *(const Vec2 *)points[taken].item);
        if (taken > 0 && (at.x < corner.x || at.x >= corner.x + BLOCK || at.y < corner.y ||
                          at.y >= corner.y + BLOCK))
            break;
        cluster->points.x[taken] = (float)(at.x - corner.x);
        cluster->points.y[taken] = (float)(at.y - corner.y);
    }
    close_scatter(&cluster->points, taken);
    cluster->corner = corner;
    cluster->wall = wall;
    cluster->inverse_aspect = (float)(1 / query->scene->options.ground_aspect);
    if (wall) find_feet(grid, cluster);
}

/* False if none of the points is within the lamp's radius. */
static bool may_reach(const Shine *shine, const Cluster *cluster, Window *from_centre)
{
    const Window window = {.x = (float)(cluster->corner.x - shine->at.x),
                           .y = (float)(cluster->corner.y - shine->at.y),
                           .step = 1,
                           .row_step = 1};
    const Window w = *from_centre =
        glow_window(shine, window, cluster->wall ? WALL_ONE : GROUND, cluster->inverse_aspect);
    const Extent e = cluster->points.bounds;
    const double aside = max(max(w.x + e.left, -(w.x + e.right)), 0),
                 above = max(max(w.y + e.top * w.row_step, -(w.y + e.bottom * w.row_step)), 0);
    return aside * aside + above * above < (double)shine->reach * shine->reach;
}

uint32_t rush_shine_on_cluster(const rush_query *query, const KeptLamp *kept,
                               const uint32_t gain[3], const Cluster *cluster, ColourLevels *light)
{
    const Shine *shine = &kept->shine;
    Window from_centre;
    if (!may_reach(shine, cluster, &from_centre)) return 0;
    const LightShape shape = shape_of(&kept->lamp, shine);
    return point_kernels(query->isa)->shine(&shape, gain, &from_centre, &cluster->points, light);
}

/* `window` has its first sample at the cluster's corner. */
static void pass_shadows(rush_query *query, const Shadows *shadows, Window window,
                         const Scatter *points, uint32_t reached, ColourLevels *light)
{
    if (shadows->wedges.count + shadows->decals.count + shadows->penumbras.count == 0) return;
    const PointKernels *kernels = point_kernels(query->isa);
    const Halo *halo = query->halo_deviation > 0 ? &query->halo : NULL;
    const float reach = (float)halo_reach(query->halo_deviation) * (1 + fabsf(window.slope));
    Levels visibility;
    uint32_t soft = kernels->shade(shadows, &window, points, reach, &visibility) & reached;
    for (; soft; soft &= soft - 1) {
        const int i = __builtin_ctz(soft);
        Window one = window;
        one.x += points->x[i];
        one.y += points->y[i];
        const Shade shade =
            shade_kernels(query->isa)->shade(shadows, &one, halo, &query->visibility);
        visibility.at[i] = shade == PARTLY_SHADED ? query->visibility.rows[0][0]
                           : shade == HIDDEN      ? 0
                                                  : ONE;
    }
    kernels->dim(&visibility, points->count, light);
}

bool rush_shade_cluster(rush_query *query, KeptLamp *kept, const Cluster *cluster, uint32_t reached,
                        ColourLevels *light)
{
    const Wall *wall = cluster->wall;
    if (wall) {
        Levels faces;
        fill_levels(&faces, to_fraction(facing(query->scene, &kept->lamp, wall)));
        point_kernels(query->isa)->dim(&faces, cluster->points.count, light);
        if (faces.at[0] == 0) return true;
    }
    const LampShadows *shadows = rush_shadows_of(query, kept, wall != NULL);
    if (!shadows) return false;
    const Vec2 from_light = minus(cluster->corner, kept->shine.at);
    Window window = {(float)from_light.x, (float)from_light.y, 1, 1, 0, {0, 0, 1, 1}};
    pass_shadows(query, &shadows->layers[wall ? layer_of(wall) : GROUND], window, &cluster->points,
                 reached, light);
    if (!wall) return true;
    window.row_step = 0;
    window.slope = cluster->foot_slope;
    pass_shadows(query, &shadows->feet, window, &cluster->feet, reached, light);
    return true;
}

Gift rush_light_cluster(rush_query *query, KeptLamp *kept, const Cluster *cluster,
                        ColourLevels *light)
{
    const uint32_t reached = rush_shine_on_cluster(query, kept, kept->shine.gain, cluster, light);
    if (!reached) return GIVES_NOTHING;
    return rush_shade_cluster(query, kept, cluster, reached, light) ? GIVES_LIGHT
                                                                    : RAN_OUT_OF_MEMORY;
}
