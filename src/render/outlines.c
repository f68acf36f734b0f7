/* The debug view: outlines of the lights and casters, in one-pixel lines. */
#include "base/buffer.h"
#include "base/status.h"
#include "render/renderer.h"
#include "scene/caster.h"

static const uint32_t LIGHT_COLOUR = 0xff40e0ff, HARD_COLOUR = 0xff5050ff,
                      DECAL_COLOUR = 0xffffc040;

typedef struct {
    const rush_buffer *picture;
    const ConvertKernels *convert;
    rush_viewport viewport;
    uint32_t colour;
} Pen;

/* Narrows from..to to the part of a line that is between 0 and `size` on one axis. */
static void clip(double start, double change, double size, double *from, double *to)
{
    if (change == 0) {
        *to = start < 0 || start >= size ? -1 : *to;
        return;
    }
    const double enter = -start / change, leave = (size - start) / change;
    *from = max(*from, min(enter, leave));
    *to = min(*to, max(enter, leave));
}

static void draw_line(const Pen *pen, Vec2 world_a, Vec2 world_b)
{
    const rush_buffer *picture = pen->picture;
    const Vec2 a = rush_world_to_screen(pen->viewport, world_a),
               change = minus(rush_world_to_screen(pen->viewport, world_b), a);
    double from = 0, to = 1;
    clip(a.x, change.x, picture->width, &from, &to);
    clip(a.y, change.y, picture->height, &from, &to);
    if (from > to) return;
    const int32_t steps =
        1 + (int32_t)min(max(fabs(change.x), fabs(change.y)) * (to - from), 2 * RUSH_MAX_SIDE);
    for (int32_t i = 0; i <= steps; i++) {
        const Vec2 p = along(a, change, mix(from, to, (double)i / steps));
        uint8_t *pixel = pixel_at(picture, (int32_t)clamp(p.x, 0, picture->width - 1),
                                  (int32_t)clamp(p.y, 0, picture->height - 1));
        pen->convert->write(&pen->colour, pixel, picture->format, 1);
    }
}

static void draw_rect(const Pen *pen, Rect r)
{
    const Vec2 corners[] = {
        {r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}};
    for (int i = 0; i < 4; i++) draw_line(pen, corners[i], corners[(i + 1) % 4]);
}

static void draw_arc(const Pen *pen, Vec2 centre, Vec2 radii, double from, double to,
                     bool with_sides)
{
    enum { SEGMENTS = 96 };
    Vec2 previous = centre;
    for (int i = 0; i <= SEGMENTS; i++) {
        const Vec2 direction = rush_direction(mix(from, to, (double)i / SEGMENTS));
        const Vec2 point = {centre.x + direction.x * radii.x, centre.y + direction.y * radii.y};
        if (i > 0 || with_sides) draw_line(pen, previous, point);
        previous = point;
    }
    if (with_sides) draw_line(pen, previous, centre);
}

static void outline_light(const Pen *pen, const rush_scene *scene, const Light *light)
{
    const Vec2 at = rush_point_lamp(scene, light).position;
    const rush_cone *cone = &light->def.cone;
    const double half = cone->enabled ? min(cone->outer_angle / 2, PI) : PI,
                 radius = light->def.radius, mark = 3 / pen->viewport.scale;
    draw_arc(pen, at, (Vec2){radius, radius * scene->options.ground_aspect}, cone->direction - half,
             cone->direction + half, half < PI);
    draw_rect(pen, rect_around(at, (Vec2){mark, mark}));
}

static void outline_caster(Pen *pen, const Caster *caster, Rect seen)
{
    const rush_caster *def = &caster->def;
    const Rect r = caster->object.bounds;
    pen->colour = is_hard(caster) ? HARD_COLOUR : DECAL_COLOUR;
    if (def->kind == RUSH_CASTER_POLYGON) {
        for (uint32_t i = def->polygon.closed ? 0 : 1, count = def->polygon.point_count; i < count;
             i++)
            draw_line(pen, polygon_point(caster, (i + count - 1) % count),
                      polygon_point(caster, i));
    } else if (def->kind == RUSH_CASTER_TILES) {
        const Box cells = rush_cells_touching(caster, seen);
        for (int32_t y = cells.top; y < cells.bottom; y++)
            for (int32_t x = cells.left; x < cells.right; x++)
                if (is_solid(&def->tiles, x, y))
                    draw_rect(pen, cells_rect(caster, (Box){x, y, x + 1, y + 1}));
    } else if (def->kind == RUSH_CASTER_ELLIPSE) {
        draw_arc(pen, along(def->position, def->size, 0.5), times(def->size, 0.5), 0, 2 * PI,
                 false);
    } else {
        draw_rect(pen, r);
    }
}

rush_status rush_draw_outlines(rush_renderer *renderer, const rush_buffer *picture)
{
    REQUIRE(renderer);
    TRY(rush_check_picture(picture));
    if (picture->width == 0 || picture->height == 0) return success();
    const rush_scene *scene = renderer->scene;
    Pen pen = {picture, convert_kernels(renderer->config.isa),
               rush_get_viewport(scene, picture->width, picture->height), LIGHT_COLOUR};
    const Rect seen =
        rect_between(rush_screen_to_world(pen.viewport, (Vec2){0, 0}),
                     rush_screen_to_world(pen.viewport, (Vec2){picture->width, picture->height}));

    for (rush_light_id id = {0}; rush_next_light(scene, &id);) {
        const Light *light = pool_at(&scene->pools[LIGHTS], id.index);
        if (light->def.enabled && rects_touch(light->object.bounds, seen))
            outline_light(&pen, scene, light);
    }
    for (rush_caster_id id = {0}; rush_next_caster(scene, &id);) {
        const Caster *caster = pool_at(&scene->pools[CASTERS], id.index);
        if (caster->def.enabled && rects_touch(caster->object.bounds, seen))
            outline_caster(&pen, caster, seen);
    }
    return success();
}
