#include "base/status.h"
#include "raster/shape.h"

/* Whether the sides that cross the target run along the box's. */
static bool fills_box(const rush_canvas *canvas, Rect rect, Box box)
{
    return max(rect.left, 0) == box.left && max(rect.top, 0) == box.top &&
           min(rect.right, canvas->target.width) == box.right &&
           min(rect.bottom, canvas->target.height) == box.bottom;
}

static bool draw_box(rush_canvas *canvas, const Image *image, Box box)
{
    Drawing drawing;
    if (!rush_begin_drawing(&drawing, canvas, image, box)) return false;
    rush_draw_box(&drawing, box);
    rush_end_drawing(&drawing);
    return true;
}

bool rush_draw_rect(rush_canvas *canvas, const Image *image, Rect rect)
{
    const Transform *t = &canvas->transform;
    const Vec2 first = placed(t, (Vec2){rect.left, rect.top});
    const Vec2 third = placed(t, (Vec2){rect.right, rect.bottom});
    const Rect diagonal = rect_between(first, third);
    const Box box = pixels_under(canvas, diagonal);
    if (((t->b == 0 && t->c == 0) || (t->a == 0 && t->d == 0)) && fills_box(canvas, diagonal, box))
        return draw_box(canvas, image, box);

    const Vec2 second = placed(t, (Vec2){rect.right, rect.top});
    const Vec2 fourth = placed(t, (Vec2){rect.left, rect.bottom});
    Polygon polygon;
    return rush_begin_polygon(&polygon, canvas,
                              rect_union(diagonal, rect_between(second, fourth))) &&
           rush_add_edge(&polygon, &first, &second) && rush_add_edge(&polygon, &second, &third) &&
           rush_add_edge(&polygon, &third, &fourth) && rush_add_edge(&polygon, &fourth, &first) &&
           rush_draw_polygon(&polygon, image, RUSH_FILL_NONZERO);
}

static bool fill_rect(rush_canvas *canvas, const rush_rect *rect)
{
    if (canvas->is_shifted && rect->width > 0 && rect->height > 0 && is_whole_rect(rect)) {
        const Box box = box_moved(box_of_whole_rect(rect), (int32_t)canvas->transform.e,
                                  (int32_t)canvas->transform.f);
        return draw_box(canvas, NULL, box_overlap(box, box_of_buffer(&canvas->target)));
    }
    const Rect sides = rect_of(*rect);
    return !has_area(sides) || rush_draw_rect(canvas, NULL, sides);
}

rush_status rush_fill_rect(rush_canvas *canvas, rush_rect rect)
{
    REQUIRE(canvas);
    if (can_draw(canvas) && !fill_rect(canvas, &rect)) return out_of_memory();
    return success();
}
