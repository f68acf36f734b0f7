/* Deciding which shapes touch a window, before any sample is computed. */
#ifndef RUSH_KERNELS_CULLING_H
#define RUSH_KERNELS_CULLING_H

#include "kernels/tile/fractions.h"
#include "kernels/tile/shade.h"

/* The box around the centres of the samples in a window's area, and a sample's width. */
typedef struct {
    float x, y, half_width, half_height;
    float step;
} Footprint;

INLINE Footprint footprint_of(const Window *window)
{
    const Box area = window->area;
    const float column = (float)(area.left + area.right - 1) / 2,
                row = (float)(area.top + area.bottom - 1) / 2;
    const float columns = (float)(area.right - area.left - 1) / 2,
                rows = (float)(area.bottom - area.top - 1) / 2;
    return (Footprint){
        window->x + column * window->step,
        window->y + row * window->row_step + column * window->slope, columns * window->step,
        rows * window->row_step + columns * __builtin_fabsf(window->slope), window->step};
}

INLINE Extent bounds_of(const ShapeList *list, uint32_t index)
{
    const BoundsBlock *block = &list->bounds[index / BOUNDS_BLOCK];
    const uint32_t i = index % BOUNDS_BLOCK;
    return (Extent){block->left[i], block->top[i], block->right[i], block->bottom[i]};
}

/* Goes through, in order, the shapes whose bounds reach a footprint's samples. */
typedef struct {
    const ShapeList *list;
    Extent wanted;
    uint32_t tested; /* shapes so far */
    uint64_t found;  /* a bit for each of the last 64 that is yet to be visited */
} Candidates;

INLINE Candidates candidates_in(const ShapeList *list, Footprint f)
{
    const float across = f.half_width + f.step * 0.5F, down = f.half_height + f.step * 0.5F;
    return (Candidates){list, {f.x - across, f.y - down, f.x + across, f.y + down}, 0, 0};
}

/* -1 when there are no more. */
INLINE int32_t next_candidate(Candidates *c)
{
    while (c->found == 0) {
        if (c->tested >= c->list->count) return -1;
        for (uint32_t i = 0; i < 64 && c->tested + i < c->list->count; i += LANES32) {
            const BoundsBlock *block = &c->list->bounds[(c->tested + i) / BOUNDS_BLOCK];
            const uint32_t at = i % BOUNDS_BLOCK;
            const F32 gap_x = max_f32(load_f32(block->left + at) - c->wanted.right,
                                      c->wanted.left - load_f32(block->right + at));
            const F32 gap_y = max_f32(load_f32(block->top + at) - c->wanted.bottom,
                                      c->wanted.top - load_f32(block->bottom + at));
            c->found |= (uint64_t)lane_bits((I32)max_f32(gap_x, gap_y)) << i;
        }
        c->tested += 64;
    }
    const int32_t index = (int32_t)c->tested - 64 + __builtin_ctzll(c->found);
    c->found &= c->found - 1;
    return index;
}

/* In samples. PAST and NEAR stand clear of the face, so that they do not
 * alter its anti-aliasing. */
static const float PLANE_CLEARANCE[16] = {
    [START_PAST] = -0.5F, [START_NEAR] = 1, [END_PAST] = -0.5F, [END_NEAR] = 1};

/* A bit for each of a wedge's half-planes that covers all of a footprint's samples, or none. */
typedef struct {
    uint32_t all, none;
} Sides;

/* A vector of a wedge's half-planes, from `first` on. A footprint's samples are at most `spread`
 * from its centre's distance inside each, anti-aliasing included. */
typedef struct {
    F32 x, y, c, spread;
} Planes;

INLINE Planes planes_of(const Wedge *wedge, int first, Footprint f)
{
    /* The widest vectors run on into the next member, and those lanes are ignored. */
    const uint8_t *bytes = (const uint8_t *)wedge + first * sizeof(float);
    const F32 x = load_f32(bytes + offsetof(Wedge, x)), y = load_f32(bytes + offsetof(Wedge, y));
    return (Planes){
        x, y, load_f32(bytes + offsetof(Wedge, c)) + load_f32(PLANE_CLEARANCE + first) * f.step,
        abs_f32(x) * f.half_width + abs_f32(y) * f.half_height + f.step * 0.499F};
}

INLINE Sides sides_of(const Wedge *wedge, Footprint f, int count)
{
    Sides sides = {0, 0};
    for (int i = 0; i < count; i += LANES32) {
        const Planes planes = planes_of(wedge, i, f);
        const F32 middle = planes.x * f.x + planes.y * f.y + planes.c;
        sides.all |= lane_bits((I32)(planes.spread - middle)) << i;
        sides.none |= lane_bits((I32)(planes.spread + middle)) << i;
    }
    return sides;
}

INLINE bool has(uint32_t planes, HalfPlane plane) { return planes >> plane & 1; }
INLINE bool all_through(Sides s, HalfPlane face)
{
    return has(s.all >> 2 & (s.all | s.all >> 1), face);
}
INLINE bool none_through(Sides s, HalfPlane face)
{
    return has(s.none >> 2 | (s.none & s.none >> 1), face);
}

INLINE bool touches(Sides s)
{
    return !(has(s.none, RAY_A) | has(s.none, RAY_B) | none_through(s, START_FACE) |
             all_through(s, END_FACE));
}

INLINE bool within_gates(Sides s) { return all_through(s, START_FACE) & none_through(s, END_FACE); }

/* Whether any wedge touches the footprint, and whether one, or a run of joined ones, hides it all.
 * `side_a` is RAY_A, or UMBRA_A for penumbras. */
INLINE Shade classify(const ShapeList *list, Footprint f, HalfPlane side_a)
{
    const Wedge *wedges = list->items;
    bool touched = false;
    int32_t covered_up_to = -2; /* the footprint is hidden up to this wedge's RAY_B */
    Candidates candidates = candidates_in(list, f);
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;) {
        const Sides s = sides_of(&wedges[i], f, side_a == RAY_A ? END_NEAR + 1 : UMBRA_B + 1);
        const bool covering =
            within_gates(s) & (wedges[i].sign == 0) &
            (has(s.all, side_a) | (wedges[i].joins_previous & (covered_up_to == i - 1)));
        if (covering & has(s.all, side_a + 1)) return HIDDEN;
        covered_up_to = covering ? i : covered_up_to;
        touched |= touches(s);
    }
    return touched ? PARTLY_SHADED : UNSHADED;
}

/* A window's visibility, as shapes darken it. */
typedef struct {
    Plane *plane; /* written only once the shade is PARTLY_SHADED */
    Shade shade;
} Visibility;

INLINE Plane *plane_to_darken(Visibility *visibility, const Window *window)
{
    if (visibility->shade != PARTLY_SHADED)
        fill_rows(visibility->plane, window->area.top, window->area.bottom,
                  visibility->shade == HIDDEN ? 0 : ONE);
    visibility->shade = PARTLY_SHADED;
    return visibility->plane;
}

/* How far inside a half-plane each point is, in pixels. */
INLINE F32 depth_in(const Wedge *wedge, HalfPlane plane, Points p)
{
    return p.x * wedge->x[plane] + p.y * wedge->y[plane] + wedge->c[plane];
}

#endif
