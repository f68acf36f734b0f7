#include "base/status.h"
#include "raster/shape.h"

#include <rushlight/limits.h>

static int32_t band_count(const Polygon *polygon)
{
    const int32_t bottom = min_int(polygon->bounds.bottom, polygon->canvas->clip.bottom);
    return polygon->band.rows > 0 ? (bottom - polygon->band.y + BAND_ROWS - 1) / BAND_ROWS : 0;
}

bool rush_begin_polygon(Polygon *polygon, rush_canvas *canvas, Rect extent)
{
    polygon->canvas = canvas;
    polygon->bounds = pixels_under(canvas, extent);
    polygon->is_cut = extent.left < 0 || extent.top < 0 || extent.right > canvas->target.width ||
                      extent.bottom > canvas->target.height;
    if (!rush_first_band(canvas, polygon->bounds, &polygon->band)) return false;
    const int32_t bands = band_count(polygon);
    if (!RESERVE_SCRATCH(canvas, cells, BAND_ROWS * (polygon->band.width + GRAIN)) ||
        !RESERVE_SCRATCH(canvas, first_edges, bands + 1))
        return false;
    for (int32_t i = 0; i <= bands; i++) canvas->first_edges.items[i] = NO_EDGE;
    canvas->edges.count = 0;
    return true;
}

static int32_t to_fixed(double y) { return (int32_t)(y * (1 << AREA_BITS) + 0.5); }

/* For an edge within the bounds' rows, which crosses neither of their sides. Beyond a side it runs
 * along that side, where it winds the same. */
static inline bool file_edge(Polygon *polygon, Vec2 upper, Vec2 lower, int32_t sign)
{
    rush_canvas *canvas = polygon->canvas;
    const Band *band = &polygon->band;
    const int32_t top = to_fixed(upper.y), bottom = to_fixed(lower.y);
    const int32_t first_row = max_int(top >> AREA_BITS, band->y);
    if (top >= bottom || bottom <= band->y << AREA_BITS || first_row >= canvas->clip.bottom)
        return true;

    const double left = polygon->bounds.left, right = polygon->bounds.right;
    const float top_x = (float)(clamp(upper.x, left, right) - band->x);
    const float bottom_x = (float)(clamp(lower.x, left, right) - band->x);
    const float slope = (bottom_x - top_x) / (float)(bottom - top);
    int32_t *first = &canvas->first_edges.items[(first_row - band->y) / BAND_ROWS];
    if (!PUSH(&canvas->allocator, canvas->edges,
              (Edge){top, bottom, top_x, bottom_x, slope, sign, *first}))
        return false;
    *first = (int32_t)canvas->edges.count - 1;
    return true;
}

/* Measured from the nearer end, so that a far end costs no precision. */
static double x_at(Vec2 a, Vec2 b, double y)
{
    const Vec2 near = fabs(y - a.y) <= fabs(y - b.y) ? a : b;
    return near.x + (b.x - a.x) * (y - near.y) / (b.y - a.y);
}

static Vec2 crossing(Vec2 upper, Vec2 lower, double x)
{
    const double y = x_at((Vec2){upper.y, upper.x}, (Vec2){lower.y, lower.x}, x);
    return (Vec2){x, clamp(y, upper.y, lower.y)};
}

/* Out of line, since few edges need it. */
__attribute__((noinline)) static bool cut_and_file_edge(Polygon *polygon, const Vec2 *top,
                                                        const Vec2 *bottom, int32_t sign)
{
    const Box bounds = polygon->bounds;
    Vec2 upper = *top, lower = *bottom;
    if (upper.y == lower.y || lower.y <= bounds.top || upper.y >= bounds.bottom) return true;
    if (upper.y < bounds.top) upper = (Vec2){x_at(*top, *bottom, bounds.top), bounds.top};
    if (lower.y > bounds.bottom) lower = (Vec2){x_at(*top, *bottom, bounds.bottom), bounds.bottom};

    const bool rightwards = upper.x < lower.x;
    for (int i = 0; i < 2; i++) {
        const double side = rightwards == (i == 0) ? bounds.left : bounds.right;
        if (side <= min(upper.x, lower.x) || side >= max(upper.x, lower.x)) continue;
        const Vec2 cut = crossing(upper, lower, side);
        if (!file_edge(polygon, upper, cut, sign)) return false;
        upper = cut;
    }
    return file_edge(polygon, upper, lower, sign);
}

bool rush_add_edge(Polygon *polygon, const Vec2 *from, const Vec2 *to)
{
    if (polygon->band.rows <= 0) return true;
    const int32_t sign = from->y < to->y ? 1 : -1;
    const Vec2 *upper = sign > 0 ? from : to, *lower = sign > 0 ? to : from;
    return polygon->is_cut ? cut_and_file_edge(polygon, upper, lower, sign)
                           : file_edge(polygon, *upper, *lower, sign);
}

/* Moves a band's edges that reach below `row` to the list of the next band. */
static void pass_edges_on(Edge *edges, int32_t first, int32_t row, int32_t *next_first)
{
    for (int32_t i = first, next; i != NO_EDGE; i = next) {
        next = edges[i].next;
        if (edges[i].bottom <= row << AREA_BITS) continue;
        edges[i].next = *next_first;
        *next_first = i;
    }
}

bool rush_draw_polygon(Polygon *polygon, const Image *image, rush_fill_rule rule)
{
    rush_canvas *canvas = polygon->canvas;
    Drawing drawing;
    if (!rush_begin_drawing(&drawing, canvas, image, polygon->bounds)) return false;
    int32_t *first = canvas->first_edges.items;
    for (Band *band = &polygon->band; band->rows > 0; first++) {
        const Outline outline = {canvas->edges.items, *first, rule == RUSH_FILL_EVEN_ODD,
                                 canvas->cells.items};
        rush_draw_spans(&drawing, band->spans,
                        coverage_kernels(canvas->isa)->polygon(band, &outline));
        next_band(canvas, polygon->bounds, band);
        pass_edges_on(canvas->edges.items, *first, band->y, first + 1);
    }
    rush_end_drawing(&drawing);
    return true;
}

static bool is_sound(rush_contour contour)
{
    return contour.count == 0 || (contour.count > 0 && contour.points);
}

__attribute__((noinline)) static rush_status check_polygon(const rush_contour *contours,
                                                           int32_t count, rush_fill_rule rule)
{
    if (count > 0) REQUIRE(contours);
    int64_t points = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!is_sound(contours[i]))
            return rush_fail(RUSH_ERROR_ARGUMENT, "contours", "holds %s at index %d",
                             contours[i].count < 0 ? "a negative count" : "null points", (int)i);
        points += contours[i].count;
    }
    /* Returning a status that was passed to the checks copies all of it. */
    if (count >= 0 && points <= RUSH_MAX_POINTS && (uint32_t)rule <= RUSH_FILL_EVEN_ODD)
        return success();
    rush_status status = success();
    rush_check_choice(&status, "rule", rule, RUSH_FILL_EVEN_ODD);
    rush_check_length(&status, "contour_count", count);
    rush_check_count(&status, "points", points, 0, RUSH_MAX_POINTS);
    return status;
}

static bool add_contour(Polygon *polygon, rush_contour contour)
{
    const Transform *transform = &polygon->canvas->transform;
    while (contour.count > 0 && !is_finite_point(contour.points[contour.count - 1]))
        contour.count--;
    if (contour.count < 3) return true;
    Vec2 ends[2] = {placed(transform, contour.points[contour.count - 1])};
    for (int32_t i = 0, last = 0; i < contour.count; i++) {
        if (!is_finite_point(contour.points[i])) continue;
        ends[!last] = placed(transform, contour.points[i]);
        if (!rush_add_edge(polygon, &ends[last], &ends[!last])) return false;
        last = !last;
    }
    return true;
}

rush_status rush_fill_polygon(rush_canvas *canvas, const rush_contour *contours,
                              int32_t contour_count, rush_fill_rule rule)
{
    REQUIRE(canvas);
    TRY(check_polygon(contours, contour_count, rule));
    Rect extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int32_t i = 0; i < contour_count; i++)
        for (int32_t j = 0; j < contours[i].count; j++)
            if (is_finite_point(contours[i].points[j]))
                extent = rect_with(extent, placed(&canvas->transform, contours[i].points[j]));
    if (!can_draw(canvas) || !has_area(extent)) return success();

    Polygon polygon;
    bool has_room = rush_begin_polygon(&polygon, canvas, extent);
    for (int32_t i = 0; i < contour_count && has_room; i++)
        has_room = add_contour(&polygon, contours[i]);
    if (!has_room || !rush_draw_polygon(&polygon, NULL, rule)) return out_of_memory();
    return success();
}
