/* A point's result never depends on the others in its cluster: culling only skips work. */
#include "kernels/query/points.h"

#include "kernels/tile/decals.h"
#include "kernels/tile/falloff.h"
#include "kernels/tile/penumbras.h"

enum { VECTORS = CLUSTER / LANES32 };

INLINE Points points_at(const Window *window, const Scatter *points, int32_t i)
{
    return (Points){window->x + load_f32(points->x + i),
                    window->y + load_f32(points->y + i) * window->row_step};
}

INLINE Colours shape_at(const LightShape *shape, Points first, Points second)
{
    const U16 radial = shape->glow
                           ? radial_shape(shape->glow, distance_to(first), distance_to(second), 1)
                           : splat_u16(ONE);
    Colours colours = shape->cookie ? cookie_shape(shape->cookie, first, second, 1)
                                    : (Colours){{radial, radial, radial}};
    if (!shape->cone) return colours;
    const U16 inside = cone_shape(depth_in_cone(shape->cone, first, second, 1));
    for (int c = 0; c < 3; c++) colours.channel[c] = exact_product(colours.channel[c], inside);
    return colours;
}

static uint32_t shine(const LightShape *shape, const uint32_t gain[3], const Window *window,
                      const Scatter *points, ColourLevels *restrict light)
{
    uint32_t lit = 0;
    for (int32_t i = 0; i < points->count; i += LANES16) {
        const Colours colours =
            shape_at(shape, points_at(window, points, i), points_at(window, points, i + LANES32));
        U16 any = {0};
        for (int c = 0; c < 3; c++) {
            const U16 level = amplified(colours.channel[c], gain[c]);
            store_u16(light->channel[c].at + i, level);
            any |= level;
        }
        const U32Pair wide = join_words(any, any);
        lit |= (lane_bits(wide.first != 0) | lane_bits(wide.second != 0) << LANES32) << i;
    }
    return lit & UINT32_MAX >> (CLUSTER - points->count);
}

/* A cluster as one lamp's shadows see it. */
typedef struct {
    Points at[VECTORS];
    int32_t vectors; /* an even number */
    Extent bounds;
} Spots;

INLINE Footprint footprint_around(const Spots *spots, float reach)
{
    const float margin = reach + 0.0625F; /* more than rounding can take */
    const Extent e = spots->bounds;
    return (Footprint){(e.left + e.right) / 2, (e.top + e.bottom) / 2,
                       (e.right - e.left) / 2 + margin, (e.bottom - e.top) / 2 + margin, 1};
}

INLINE I32 within_extent(Extent e, Points p)
{
    return (p.x >= e.left) & (p.x < e.right) & (p.y >= e.top) & (p.y < e.bottom);
}

INLINE I32 within_bounds(const ShapeList *list, int32_t index, Points p, float reach)
{
    const Extent e = bounds_of(list, index);
    const float margin = reach + 0.5F;
    return within_extent(
        (Extent){e.left - margin, e.top - margin, e.right + margin, e.bottom + margin}, p);
}

INLINE F32 wedge_coverage(const Wedge *wedge, Sides sides, Points p)
{
    const F32 between = max_f32(clamp_f32(depth_in(wedge, RAY_A, p), -0.5F, 0.5F) +
                                    clamp_f32(depth_in(wedge, RAY_B, p), -0.5F, 0.5F),
                                splat_f32(0));
    F32 through =
        all_through(sides, START_FACE) ? splat_f32(1) : share_through(wedge, START_FACE, p, 1);
    if (!none_through(sides, END_FACE))
        through = max_f32(through - share_through(wedge, END_FACE, p, 1), splat_f32(0));
    return between * through;
}

INLINE void pass_wedges(const ShapeList *list, const Spots *spots, F32 *clear)
{
    const Footprint footprint = footprint_around(spots, 0);
    Candidates candidates = candidates_in(list, footprint);
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;) {
        const Wedge *wedge = (const Wedge *)list->items + i;
        const Sides sides = sides_of(wedge, footprint, END_NEAR + 1);
        if (!touches(sides)) continue;
        for (int32_t v = 0; v < spots->vectors; v++) {
            const F32 covered = (F32)((I32)wedge_coverage(wedge, sides, spots->at[v]) &
                                      within_bounds(list, i, spots->at[v], 0));
            clear[v] -= wedge->sign < 0 ? -covered : covered;
        }
    }
    for (int32_t v = 0; v < spots->vectors; v++) clear[v] = clamp_f32(clear[v], 0, 1);
}

INLINE F32 coverage_by_decal(const Decal *decal, Points p)
{
    const Placement *place = &decal->place;
    const F32 u = placed(place->u, p), v = placed(place->v, p);
    const float across = samples_along(place->u, 1), down = samples_along(place->v, 1);
    if (decal->quads)
        return sprite_alpha(decal, u, v) *
               (share_within(u, across) * share_within(v, down) * (1.0F / (255 * 256)));
    return ellipse_coverage(u, v, place->u[0], 0, 0, place->v[1]) * ellipse_opacity(decal, 1);
}

INLINE void pass_decals(const ShapeList *list, const Spots *spots, F32 *clear)
{
    Candidates candidates = candidates_in(list, footprint_around(spots, 0));
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;) {
        const Decal *decal = (const Decal *)list->items + i;
        for (int32_t v = 0; v < spots->vectors; v++) {
            const Points p = spots->at[v];
            const I32 near = within_bounds(list, i, p, 0) & within_extent(decal->cut, p);
            if (lane_bits(near & (clear[v] > 0)) == 0) continue;
            clear[v] *= 1 - (F32)(near & (I32)coverage_by_decal(decal, p));
        }
    }
}

/* A mask of the points that are within `reach` of a list's wedges, or of its decals' bounds. */
static uint32_t points_near(const ShapeList *list, bool of_wedges, const Spots *spots, float reach)
{
    uint32_t mask = 0;
    Candidates candidates = candidates_in(list, footprint_around(spots, reach));
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;)
        for (int32_t v = 0; v < spots->vectors; v++) {
            const Points p = spots->at[v];
            I32 near = within_bounds(list, i, p, reach);
            if (of_wedges) {
                const Wedge *wedge = (const Wedge *)list->items + i;
                near &= min_f32(min_f32(depth_in(wedge, RAY_A, p), depth_in(wedge, RAY_B, p)),
                                max_f32(depth_in(wedge, START_FACE, p),
                                        depth_in(wedge, START_PAST, p))) > -0.5F - reach;
            }
            mask |= lane_bits(near) << v * LANES32;
        }
    return mask;
}

static uint32_t points_in_soft_shapes(const Shadows *shadows, const Spots *spots, const F32 *clear,
                                      float halo_reach)
{
    uint32_t soft = points_near(&shadows->penumbras, true, spots, 0);
    if (halo_reach > 0) {
        soft |= points_near(&shadows->decals, false, spots, halo_reach);
        if (shadows->wedges_have_halo)
            soft |= points_near(&shadows->wedges, true, spots, halo_reach);
    }
    /* Only penetration can light what is already hidden. */
    for (int32_t v = 0; v < spots->vectors; v++) soft &= ~(lane_bits(clear[v] <= 0) << v * LANES32);
    return soft | points_near(&shadows->bodies, true, spots, 0);
}

static uint32_t shade(const Shadows *shadows, const Window *window, const Scatter *points,
                      float halo_reach, Levels *restrict visibility)
{
    const Extent e = points->bounds;
    Spots spots;
    spots.vectors = (points->count + LANES16 - 1) / LANES16 * 2;
    spots.bounds =
        (Extent){window->x + e.left, window->y + e.top, window->x + e.right, window->y + e.bottom};
    F32 clear[VECTORS];
    for (int32_t v = 0; v < VECTORS; v++) {
        spots.at[v] = (Points){window->x + load_f32(points->x + v * LANES32),
                               window->y + load_f32(points->y + v * LANES32)};
        clear[v] = splat_f32(1);
    }
    pass_wedges(&shadows->wedges, &spots, clear);
    pass_decals(&shadows->decals, &spots, clear);
    for (int32_t v = 0; v < spots.vectors; v += 2)
        store_u16(visibility->at + v * LANES32, to_fractions(clear[v], clear[v + 1]));
    if (halo_reach == 0 && shadows->penumbras.count + shadows->bodies.count == 0) return 0;
    return points_in_soft_shapes(shadows, &spots, clear, halo_reach);
}

static void dim(const Levels *by, int32_t count, ColourLevels *light)
{
    for (int32_t i = 0; i < count; i += LANES16)
        for (int c = 0; c < 3; c++) {
            uint16_t *at = light->channel[c].at + i;
            store_u16(at, exact_product(load_u16(at), load_u16(by->at + i)));
        }
}

static void add(const ColourLevels *light, int32_t count, rush_light_blend blend,
                ColourLevels *darkness)
{
    for (int32_t i = 0; i < count; i += LANES16)
        for (int c = 0; c < 3; c++) {
            uint16_t *at = darkness->channel[c].at + i;
            store_u16(at, with_light(load_u16(at), load_u16(light->channel[c].at + i), blend));
        }
}

const PointKernels KERNEL_TABLE(point_kernels) = {shine, shade, dim, add};
