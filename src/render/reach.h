/* Which of a window's samples a lamp can reach, judged without computing any. */
#ifndef RUSH_RENDER_REACH_H
#define RUSH_RENDER_REACH_H

#include "kernels/tile/shade.h"
#include "shine/shine.h"

static inline float larger(float a, float b) { return a > b ? a : b; }

/* The distance from 0 to the nearest, or the farthest, point from `from` to `to`. */
static inline float nearest_in(float from, float to) { return larger(larger(from, -to), 0); }
static inline float farthest_in(float from, float to) { return larger(-from, to); }

/* How many of a tile's samples, which are 1 / `per_pixel` apart, come before an offset. */
static inline int32_t samples_before(float offset, float per_pixel)
{
    const float samples = larger(offset * per_pixel + 1, 0);
    return (int32_t)(samples < TILE ? samples : TILE);
}

/* Narrows a glow window's area to the lamp's disc, in whole groups of rows. False if none is left.
 */
static inline bool narrow_to_disc(const Shine *shine, Window *window)
{
    const float aside = nearest_in(window->x, window->x + (TILE - 1) * window->step);
    const float above = nearest_in(window->y, window->y + (TILE - 1) * window->row_step);
    const float reach2 = shine->reach * shine->reach;
    if (aside * aside + above * above >= reach2) return false;

    const float half_width = sqrtf(reach2 - above * above),
                half_height = sqrtf(reach2 - aside * aside);
    const float across = 1 / window->step, down = 1 / window->row_step;
    const Box area =
        box_overlap(window->area, (Box){samples_before(-half_width - window->x, across),
                                        samples_before(-half_height - window->y, down),
                                        samples_before(half_width - window->x, across),
                                        samples_before(half_height - window->y, down)});
    window->area = (Box){area.left, area.top & -GLOW_ROWS, area.right,
                         (area.bottom + GLOW_ROWS - 1) & -GLOW_ROWS};
    return !box_is_empty(area);
}

/* Whether the glow is smooth enough over the whole tile to be added at the knots alone: it must be
 * all within the core, or all between the core and the rim. */
static inline bool suits_knots(const Shine *shine, const Window *window)
{
    const float right = window->x + (TILE - 1) * window->step,
                bottom = window->y + TILE * window->row_step;
    const float near_x = nearest_in(window->x, right), near_y = nearest_in(window->y, bottom);
    const float far_x = farthest_in(window->x, right), far_y = farthest_in(window->y, bottom);
    const float near2 = near_x * near_x + near_y * near_y, far2 = far_x * far_x + far_y * far_y;
    const float core = shine->glow.core_radius, rim = shine->glow.radius;
    const float start =
        larger(core, shine->smooth_over_knots * window->row_step * window->row_step);
    return (far2 < (core - 1) * (core - 1)) | ((near2 >= start * start) & (far2 <= rim * rim));
}

/* HIDDEN if a glow window is all outside the lamp's cone, and UNSHADED if all inside its inner one.
 */
static inline Shade shade_of_cone(const Shine *shine, const Window *window)
{
    if (!shine->has_cone) return UNSHADED;
    const float half_width = (TILE - 1) / 2.0F * window->step,
                half_height = (TILE - 1) / 2.0F * window->row_step;
    const float radius = sqrtf(half_width * half_width + half_height * half_height) + window->step;
    const float x = window->x + half_width, y = window->y + half_height, *axis = shine->cone.axis;
    const float along = x * axis[0] + y * axis[1], aside = fabsf(y * axis[0] - x * axis[1]);
    const float *inner = shine->inner_side, *outer = shine->outer_side;
    if (along * outer[1] - aside * outer[0] < -radius || (outer[0] >= 0 && along < -radius))
        return HIDDEN;
    return along * inner[1] - aside * inner[0] > radius ? UNSHADED : PARTLY_SHADED;
}

#endif
