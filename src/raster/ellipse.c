#include "base/status.h"
#include "raster/shape.h"

/* An ellipse is given here as the transform that takes the unit circle to it, in pixels. */

/* Half of its width and height. */
static Vec2 reach_of(const Transform *ellipse)
{
    return (Vec2){min(length((Vec2){ellipse->a, ellipse->c}), 1e150),
                  min(length((Vec2){ellipse->b, ellipse->d}), 1e150)};
}

/* The coverage kernel takes the outline as straight within a pixel, and works in floats. */
static bool suits_kernel(const Transform *ellipse, Vec2 reach)
{
    const double size = length(reach), area = determinant(ellipse);
    /* The semi-axes are at most `size` and at least area / size, so this bounds the tightest bend's
     * radius from below; for a circle, by about a third of it. */
    return size < 16384 && area * area > size * size * size;
}

static bool draw_by_kernel(rush_canvas *canvas, const Transform *shape, Vec2 reach, Box bounds)
{
    const Transform inverse = inverted(shape);
    const Ellipse ellipse = {
        .to_unit_circle = mapping_over(&inverse, bounds),
        .x = to_float(shape->e - bounds.left),
        .y = to_float(shape->f - bounds.top),
        .half_width = (float)(fabs(determinant(shape)) / reach.y),
        .half_height = (float)reach.y,
        .shear = (float)((shape->a * shape->b + shape->c * shape->d) / (reach.y * reach.y))};
    Band band;
    Drawing drawing;
    if (!rush_first_band(canvas, bounds, &band) ||
        !rush_begin_drawing(&drawing, canvas, NULL, bounds))
        return false;
    for (; band.rows > 0; next_band(canvas, bounds, &band))
        rush_draw_spans(&drawing, band.spans,
                        coverage_kernels(canvas->isa)->ellipse(&band, &ellipse));
    rush_end_drawing(&drawing);
    return true;
}

typedef struct {
    Polygon polygon;
    const Transform *ellipse;
    int32_t spare_halvings;
} Flattening;

/* `from` and `to` are on the unit circle, at most a quarter turn apart. Only arcs that may cross
 * the bounds are halved, so a huge ellipse takes few edges. */
static bool add_arc(Flattening *flattening, Vec2 from, Vec2 to, int depth)
{
    enum { DEEPEST = 24 };              /* there a bulge is as small as a double's rounding */
    const double tolerance = 1.0 / 256; /* pixels */
    const Transform *ellipse = flattening->ellipse;
    const Vec2 chord_middle = times(plus(from, to), 0.5), middle = unit(chord_middle);
    const Vec2 bulge = transformed_step(ellipse, minus(middle, chord_middle));
    const Rect chord = rect_between(transformed(ellipse, from), transformed(ellipse, to));
    const Box bounds = flattening->polygon.bounds;
    if (depth < DEEPEST && length(bulge) > tolerance &&
        rects_touch(rect_union(chord, rect_moved(chord, bulge)), rect_of_box(bounds)) &&
        flattening->spare_halvings-- > 0)
        return add_arc(flattening, from, middle, depth + 1) &&
               add_arc(flattening, middle, to, depth + 1);
    const Vec2 start = placed(ellipse, from), end = placed(ellipse, to);
    return rush_add_edge(&flattening->polygon, &start, &end);
}

static bool draw_as_polygon(rush_canvas *canvas, const Transform *ellipse, Rect extent)
{
    /* Twice what the largest circle on a target takes: only overflow could ask for more. */
    Flattening flattening = {.ellipse = ellipse, .spare_halvings = 16384};
    if (!rush_begin_polygon(&flattening.polygon, canvas, extent)) return false;
    flattening.polygon.is_cut = true; /* rounding may put a corner outside the extent */
    Vec2 from = {1, 0};
    for (int quarter = 0; quarter < 4; quarter++, from = to_the_right(from))
        if (!add_arc(&flattening, from, to_the_right(from), 0)) return false;
    return rush_draw_polygon(&flattening.polygon, NULL, RUSH_FILL_NONZERO);
}

rush_status rush_fill_ellipse(rush_canvas *canvas, rush_vec2 centre, rush_vec2 radii)
{
    REQUIRE(canvas);
    if (!is_finite_point(centre) || !is_finite_point(radii)) return success();
    if (radii.x < 0 || radii.y < 0)
        return rush_fail(RUSH_ERROR_ARGUMENT, "radii", "must be at least 0, not %g",
                         min(radii.x, radii.y));
    const Transform shape =
        composed(&canvas->transform, &(Transform){radii.x, 0, 0, radii.y, centre.x, centre.y});
    if (!can_draw(canvas) || radii.x == 0 || radii.y == 0 || !is_finite_transform(&shape))
        return success();

    const Vec2 reach = reach_of(&shape);
    const Rect extent = rect_around((Vec2){shape.e, shape.f}, reach);
    if (suits_kernel(&shape, reach)
            ? draw_by_kernel(canvas, &shape, reach, pixels_under(canvas, extent))
            : draw_as_polygon(canvas, &shape, extent))
        return success();
    return out_of_memory();
}
