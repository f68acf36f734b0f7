#include "kernels/tile/survey.h"

#include "kernels/tile/halo.h"
#include "simd/partial.h"

/* Where tiles are from the one at (0, 0). */
INLINE Points offsets_of(const Survey *survey, I32 numbers)
{
    const I32 rows = truncate_f32((to_f32(numbers) + 0.5F) * (1 / (float)survey->columns));
    return (Points){to_f32(numbers - rows * survey->columns + survey->first_column) * survey->pitch,
                    to_f32(rows + survey->first_row) * survey->row_pitch};
}

typedef struct {
    I32 start, end;
} Groups;

/* The groups of samples, which start at `first`, that have any within `half` of 0. */
INLINE Groups groups_within(F32 first, float step, F32 half)
{
    const float per_pixel = 1 / (step * GLOW_ROWS), most = (float)TILE / GLOW_ROWS;
    return (Groups){truncate_f32(clamp_f32((step - half - first) * per_pixel, 0, most)),
                    truncate_f32(clamp_f32((half - first) * per_pixel + 1, 0, most))};
}

/* Knots serve a tile that is all within the core, or all between the core and the rim. */
INLINE I32 suits_knots(const Glow *glow, const Window *w, Points first)
{
    const float width = (TILE - 1) * w->step, height = TILE * w->row_step;
    const F32 near_x = nearest_in(first.x, width), near_y = nearest_in(first.y, height);
    const F32 far_x = farthest_in(first.x, width), far_y = farthest_in(first.y, height);
    const F32 near2 = near_x * near_x + near_y * near_y, far2 = far_x * far_x + far_y * far_y;
    const float core = glow->core_radius,
                smooth = glow->smooth_over_knots * w->row_step * w->row_step;
    return (far2 < (core - 1) * (core - 1)) | ((near2 >= core * core) & (near2 >= smooth * smooth) &
                                               (far2 <= glow->radius * glow->radius));
}

/* The rows where the distance from the centre bends too much to be interpolated. Its second
 * derivative is at most 1 / |x|, and at most 0.385 / |y|; inside the core it does not matter. */
INLINE I32 sharp_rows(const Glow *glow, const Window *w, F32 aside, F32 first_y)
{
    const float smooth = glow->smooth_over_group * w->row_step * w->row_step;
    const Groups rows = groups_within(first_y, w->row_step, splat_f32(smooth * 0.385F));
    return (max_f32(aside, splat_f32(glow->core_radius - 2 * w->row_step)) < smooth) &
           (rows.start << VISIT_SHARP_TOP | rows.end << VISIT_SHARP_BOTTOM);
}

/* The least and the most that x * across + y * down is in each tile, and a sample around it. */
typedef struct {
    F32 least, most;
} Range;

INLINE Range range_along(float across, float down, const Window *w, Points first)
{
    const float half = (TILE - 1) / 2.0F;
    const F32 middle = (first.x + half * w->step) * across + (first.y + half * w->row_step) * down;
    const float spread =
        (half + 1) * (__builtin_fabsf(across) * w->step + __builtin_fabsf(down) * w->row_step);
    return (Range){middle - spread, middle + spread};
}

/* How far inside the two rays at an angle from the cone's axis the tiles are. */
INLINE Range range_in_cone(const Cone *cone, const float angle[2], const Window *w, Points first)
{
    const float x = cone->axis[0], y = cone->axis[1], cosine = angle[0], sine = angle[1];
    const Range a = range_along(x * sine + y * cosine, y * sine - x * cosine, w, first),
                b = range_along(x * sine - y * cosine, y * sine + x * cosine, w, first);
    if (cosine < 0) return (Range){max_f32(a.least, b.least), max_f32(a.most, b.most)};
    return (Range){min_f32(a.least, b.least),
                   min_f32(min_f32(a.most, b.most), range_along(x, y, w, first).most)};
}

INLINE I32 narrowed_to_cone(I32 visits, const Cone *cone, const Window *w, Points first)
{
    return (range_in_cone(cone, cone->outer, w, first).most > -w->step / 2) &
           (visits |
            ((range_in_cone(cone, cone->inner, w, first).least < w->step / 2) & VISIT_CONE_EDGE));
}

/* Where a cookie's u, or v, is from 0 to 1 anywhere in the tile. */
INLINE I32 meets_cookie(const float row[3], const Window *w, Points first)
{
    const Range range = range_along(row[0], row[1], w, first);
    return (range.most > -row[2]) & (range.least < 1 - row[2]);
}

INLINE void store_visits(const Survey *survey, int32_t first, I32 visits)
{
    if (survey->count - first >= LANES32)
        store_i32(survey->visits + first, visits);
    else
        store_partial(survey->visits + first, (U32)visits, 4 * (survey->count - first));
}

static void survey_glow(const Survey *survey, const LightShape *shape, float reach)
{
    const Glow *glow = shape->glow;
    const Window *w = &survey->window;
    for (int32_t i = 0; i < survey->count; i += LANES32) {
        const Points offset = offsets_of(survey, lane_numbers_i32() + i),
                     first = {offset.x + w->x, offset.y + w->y};
        const F32 aside = nearest_in(first.x, (TILE - 1) * w->step),
                  above = nearest_in(first.y, (TILE - 1) * w->row_step);
        const F32 half_width2 = reach * reach - above * above,
                  half_height2 = reach * reach - aside * aside;
        const Groups columns = groups_within(first.x, w->step, sqrt_f32(abs_f32(half_width2)));
        const Groups rows = groups_within(first.y, w->row_step, sqrt_f32(abs_f32(half_height2)));
        I32 visits = columns.start << VISIT_LEFT | rows.start << VISIT_TOP |
                     columns.end << VISIT_RIGHT | rows.end << VISIT_BOTTOM;
        if (glow)
            visits |=
                sharp_rows(glow, w, aside, first.y) | (suits_knots(glow, w, first) & VISIT_SMOOTH);
        if (glow)
            visits |= (aside * aside + above * above > glow->mapped_radius * glow->mapped_radius) &
                      VISIT_UNMAPPED;
        if (shape->cone) visits = narrowed_to_cone(visits, shape->cone, w, first);
        if (shape->cookie)
            visits &= meets_cookie(shape->cookie->place.u, w, first) &
                      meets_cookie(shape->cookie->place.v, w, first);
        store_visits(survey, i,
                     visits & (aside * aside < half_width2) & (columns.start < columns.end) &
                         (rows.start < rows.end));
    }
}

/* A vector of tiles, with the footprint of any one of them and a box around them all. */
typedef struct {
    Points centres;
    Footprint each, all;
} Strip;

INLINE Strip strip_at(const Survey *survey, Footprint each, int32_t first)
{
    const Points offset = offsets_of(survey, lane_numbers_i32() + first);
    const int32_t top = first / survey->columns, bottom = (first + LANES32 - 1) / survey->columns;
    const int32_t left = top == bottom ? first % survey->columns : 0,
                  right = top == bottom ? left + LANES32 - 1 : survey->columns - 1;
    /* Half a tile too large, so that rounding cannot leave out a shape that a tile would find. */
    const Footprint all = {
        each.x + ((float)survey->first_column + (float)(left + right) / 2) * survey->pitch,
        each.y + ((float)survey->first_row + (float)(top + bottom) / 2) * survey->row_pitch,
        each.half_width + (float)(right - left + 1) / 2 * survey->pitch,
        each.half_height + (float)(bottom - top + 1) / 2 * survey->row_pitch, each.step};
    return (Strip){{offset.x + each.x, offset.y + each.y}, each, all};
}

/* From here on, a float is a test: positive where it holds. So min is "and", and max is "or". */
INLINE F32 reaches_bounds(const ShapeList *list, int32_t index, const Strip *strip)
{
    const Extent e = bounds_of(list, index);
    const Points c = strip->centres;
    return min_f32(
        min_f32(c.x - e.left, e.right - c.x) + (strip->each.half_width + strip->each.step),
        min_f32(c.y - e.top, e.bottom - c.y) + (strip->each.half_height + strip->each.step));
}

typedef struct {
    F32 some, all;
} Inside;

/* The half-planes' offsets for covering some, or all, of a footprint at the origin. */
typedef struct {
    float some[16], all[16];
} Margins;

INLINE Inside inside_plane(const Wedge *wedge, const Margins *margins, HalfPlane plane, Points p)
{
    const F32 slant = p.x * wedge->x[plane] + p.y * wedge->y[plane];
    return (Inside){slant + margins->some[plane], slant + margins->all[plane]};
}

INLINE Inside inside_gate(const Wedge *wedge, const Margins *margins, HalfPlane face, Points p)
{
    const Inside on = inside_plane(wedge, margins, face, p),
                 past = inside_plane(wedge, margins, face + 1, p),
                 near = inside_plane(wedge, margins, face + 2, p);
    return (Inside){min_f32(near.some, max_f32(on.some, past.some)),
                    min_f32(near.all, max_f32(on.all, past.all))};
}

/* classify(), with tiles in the lanes rather than half-planes. */
INLINE I32 survey_wedges(const ShapeList *list, const Strip *strip, HalfPlane side_a,
                         int32_t touch_flag)
{
    const Points p = strip->centres;
    F32 touched = splat_f32(-1), hidden = touched, covered = touched;
    Candidates candidates = candidates_in(list, strip->all);
    for (int32_t i, previous = -2; (i = next_candidate(&candidates)) >= 0; previous = i) {
        const Wedge *wedge = (const Wedge *)list->items + i;
        Margins margins;
        for (int plane = 0; plane < HALF_PLANES; plane += LANES32) {
            const Planes planes = planes_of(wedge, plane, strip->each);
            store_f32(margins.some + plane, planes.c + planes.spread);
            store_f32(margins.all + plane, planes.c - planes.spread);
        }
        Inside gates = inside_gate(wedge, &margins, START_FACE, p);
        if (wedge->ends) {
            const Inside end = inside_gate(wedge, &margins, END_FACE, p);
            gates = (Inside){min_f32(gates.some, -end.all), min_f32(gates.all, -end.some)};
        }
        const F32 bounded = reaches_bounds(list, i, strip);
        const F32 between = min_f32(inside_plane(wedge, &margins, RAY_A, p).some,
                                    inside_plane(wedge, &margins, RAY_B, p).some);
        touched = max_f32(touched, min_f32(min_f32(between, gates.some), bounded));

        const float unjoined = wedge->joins_previous && previous == i - 1 ? INFINITY : -1;
        const F32 from_side = max_f32(inside_plane(wedge, &margins, side_a, p).all,
                                      min_f32(covered, splat_f32(unjoined)));
        covered =
            wedge->sign == 0 ? min_f32(min_f32(from_side, gates.all), bounded) : splat_f32(-1);
        hidden =
            max_f32(hidden, min_f32(covered, inside_plane(wedge, &margins, side_a + 1, p).all));
    }
    return ((hidden > 0) & VISIT_HIDDEN) | ((touched > 0) & touch_flag);
}

INLINE I32 within_any_bounds(const ShapeList *list, const Strip *strip)
{
    F32 touched = splat_f32(-1);
    Candidates candidates = candidates_in(list, strip->all);
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;)
        touched = max_f32(touched, reaches_bounds(list, i, strip));
    return touched > 0;
}

static void survey_shadows(const Survey *survey, const Shadows *shadows, const Halo *halo)
{
    const Window reach = halo ? coarse_window(halo, &survey->window, WHOLE_TILE) : survey->window;
    for (int32_t i = 0; i < survey->count; i += LANES32) {
        const Strip strip = strip_at(survey, footprint_of(&reach), i);
        I32 flags = survey_wedges(&shadows->wedges, &strip, RAY_A, VISIT_WEDGES);
        flags |= within_any_bounds(&shadows->decals, &strip) & VISIT_OTHER_SHAPES;
        if (shadows->penumbras.count > 0)
            flags |= survey_wedges(&shadows->penumbras, &strip, UMBRA_A, VISIT_OTHER_SHAPES);
        if (shadows->bodies.count > 0)
            flags = select_i32(within_any_bounds(&shadows->bodies, &strip),
                               splat_i32(VISIT_WEDGES | VISIT_OTHER_SHAPES), flags);
        const int32_t left = survey->count - i;
        store_visits(survey, i,
                     flags | (I32)(left >= LANES32 ? load_u32(survey->visits + i)
                                                   : load_partial(survey->visits + i, 4 * left)));
    }
}

const SurveyKernels KERNEL_TABLE(survey_kernels) = {survey_glow, survey_shadows};
