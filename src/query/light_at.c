/* The light at points. A batch is sorted into clusters, so that vectors of points
 * share each test. */
#include "query/cluster.h"
#include "query/emissive.h"

typedef struct {
    ColourLevels ambient;
    const Vec2 *points;
    rush_rgb *lights;
} Batch;

static void add_emissive(const rush_query *query, const Block *block, const Cluster *cluster,
                         ColourLevels *darkness)
{
    const Wall *wall = cluster->wall;
    if (wall ? !is_emissive(&wall->def.art) : block->ground_count == 0) return;
    ColourLevels light = {0};
    for (int32_t i = 0; i < cluster->points.count; i++) {
        const Vec2 point =
            times(plus(cluster->corner, (Vec2){cluster->points.x[i], cluster->points.y[i]}),
                  1 / query->grid.scale);
        const Rgb own = wall ? rush_emissive_on_wall(query->scene, wall, point)
                             : rush_emissive_on_ground(query->scene, block, point);
        for (int c = 0; c < 3; c++) light.channel[c].at[i] = to_fraction(own.channel[c]);
    }
    point_kernels(query->isa)
        ->add(&light, cluster->points.count, RUSH_LIGHT_BLEND_SCREEN, darkness);
}

/* `order` starts with the cluster's points. */
static bool measure_cluster(rush_query *query, const Batch *batch, const Cluster *cluster,
                            const Keyed *order)
{
    const Block *block = rush_block_at(query, cluster->corner);
    if (!block) return false;
    const PointKernels *kernels = point_kernels(query->isa);
    const rush_light_blend blend = query->scene->options.light_blend;
    const int32_t count = cluster->points.count;
    ColourLevels darkness, light;
    for (int c = 0; c < 3; c++) fill_levels(&darkness.channel[c], ONE);
    for (uint32_t i = 0; i < block->lamp_count; i++) {
        const Gift gift = rush_light_cluster(query, block->lamps[i], cluster, &light);
        if (gift == RAN_OUT_OF_MEMORY) return false;
        if (gift == GIVES_LIGHT) kernels->add(&light, count, blend, &darkness);
    }
    kernels->add(&batch->ambient, count, blend, &darkness);
    add_emissive(query, block, cluster, &darkness);

    for (int c = 0; c < 3; c++)
        for (int32_t i = 0; i < CLUSTER; i++)
            light.channel[c].at[i] = (uint16_t)(ONE - darkness.channel[c].at[i]);
    for (int32_t i = 0; i < count; i++)
        batch->lights[(const Vec2 *)order[i].item - batch->points] = rgb_at(&light, i);
    return true;
}

/* Block by block, and within a block to and fro along four strips. In a vast world blocks
 * may share a key, which costs only time. */
static uint64_t place_in_order(Vec2 from_first_block, uint64_t columns)
{
    enum { STRIPS = 4, STEPS = 64 };
    const uint64_t step = (uint64_t)(int64_t)(from_first_block.x * ((double)STEPS / BLOCK)),
                   strip = (uint64_t)(int64_t)(from_first_block.y * ((double)STRIPS / BLOCK));
    const uint64_t block = strip / STRIPS * columns + step / STEPS;
    return (block * STRIPS + strip % STRIPS) * STEPS + (step ^ -(strip & 1)) % STEPS;
}

static bool sort_points(rush_query *query, const Wall *wall, const Vec2 *points, uint32_t count)
{
    const rush_allocator *allocator = &query->scene->allocator;
    query->order.count = 0;
    if (!RESERVE(allocator, query->order, count) || !RESERVE(allocator, query->spare, count))
        return false;
    const PixelGrid grid = query->grid;
    Rect bounds = rect_between(points[0], points[0]);
    for (uint32_t i = 1; i < count; i++) bounds = rect_with(bounds, points[i]);
    const Vec2 first = corner_of_block(sample_of(grid, wall, (Vec2){bounds.left, bounds.top})),
               last = corner_of_block(sample_of(grid, wall, (Vec2){bounds.right, bounds.bottom}));
    const uint64_t columns = (uint64_t)((last.x - first.x) / BLOCK) + 1;
    for (uint32_t i = 0; i < count; i++)
        query->order.items[i] = (Keyed){
            place_in_order(minus(sample_of(grid, wall, points[i]), first), columns), &points[i]};
    rush_sort(query->order.items, query->spare.items, count);
    return true;
}

bool rush_measure_light(rush_query *query, const Wall *wall, bool with_ambient, const Vec2 *points,
                        size_t count, rush_rgb *lights)
{
    enum { MOST_SORTED = 16384 }; /* so that scratch memory stays small, and in the cache */
    rush_refresh_query(query);
    const Daylight *daylight = &query->scene->daylight;
    const Rgb ambient = wall ? ambient_on(daylight, wall) : daylight->ambient;
    Batch batch = {.points = points, .lights = lights};
    for (int c = 0; c < 3 && with_ambient; c++)
        fill_levels(&batch.ambient.channel[c], to_fraction(ambient.channel[c]));

    for (size_t first = 0; first < count; first += MOST_SORTED) {
        const uint32_t sorted =
            count - first < MOST_SORTED ? (uint32_t)(count - first) : MOST_SORTED;
        if (!sort_points(query, wall, points + first, sorted)) return false;
        Cluster cluster;
        for (uint32_t i = 0; i < sorted; i += cluster.points.count) {
            rush_fill_cluster(query, wall, query->order.items + i, sorted - i, &cluster);
            if (!measure_cluster(query, &batch, &cluster, query->order.items + i)) return false;
        }
    }
    return true;
}

static rush_status measure(rush_query *query, const rush_surface *surface, const Vec2 *points,
                           size_t count, rush_rgb *lights)
{
    const Wall *wall;
    TRY(rush_wall_of_surface(query, surface, &wall));
    const bool with_ambient = !surface || !surface->without_ambient;
    return rush_measure_light(query, wall, with_ambient, points, count, lights) ? success()
                                                                                : out_of_memory();
}

rush_status rush_light_at(rush_query *query, const rush_surface *surface, rush_vec2 point,
                          rush_rgb *light)
{
    REQUIRE(query);
    REQUIRE(light);
    REQUIRE_POINT(point);
    return measure(query, surface, &point, 1, light);
}

rush_status rush_light_at_points(rush_query *query, const rush_surface *surface,
                                 const rush_vec2 *points, size_t count, rush_rgb *lights)
{
    REQUIRE(query);
    if (count > 0) {
        REQUIRE(points);
        REQUIRE(lights);
    }
    for (size_t i = 0; i < count; i++)
        if (!is_valid_point(points[i]))
            return rush_fail(rush_bad_point("points", points[i]).code, "points",
                             "has (%g, %g) at index %.0f, but each must be finite and within %g",
                             points[i].x, points[i].y, (double)i, RUSH_MAX_COORDINATE);
    return measure(query, surface, points, count, lights);
}
