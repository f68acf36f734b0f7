#include "shadow/wedge.h"

/* Distances that put every point inside a half-plane, or none. */
#define EVERYWHERE 1e30F
#define NOWHERE (-1e30F)

/* Appends a wedge that covers everything and never ends. NULL if it cannot matter, or no memory. */
static Wedge *new_wedge(ShadowBuilder *builder, Rect bounds)
{
    if (!rects_touch(bounds, builder->area)) return NULL;
    APPEND(builder, bounds, bounds);
    builder->failed |=
        !RESERVE(&builder->scene->allocator, builder->wedges, builder->wedges.count + 1);
    if (builder->failed) return NULL;
    static const Wedge blank = {.c = {[RAY_A] = EVERYWHERE,
                                      [RAY_B] = EVERYWHERE,
                                      [START_FACE] = EVERYWHERE,
                                      [START_PAST] = NOWHERE,
                                      [START_NEAR] = EVERYWHERE,
                                      [END_FACE] = NOWHERE,
                                      [END_PAST] = NOWHERE,
                                      [END_NEAR] = EVERYWHERE,
                                      [UMBRA_A] = NOWHERE,
                                      [UMBRA_B] = NOWHERE}};
    Wedge *wedge = &builder->wedges.items[builder->wedges.count++];
    *wedge = blank;
    return wedge;
}

/* The points p with dot(normal, p) >= distance. */
static void set_plane(Wedge *wedge, HalfPlane plane, Vec2 normal, double distance)
{
    wedge->x[plane] = (float)normal.x;
    wedge->y[plane] = (float)normal.y;
    wedge->c[plane] = (float)-distance;
}

static void set_plane_through(Wedge *wedge, HalfPlane plane, Vec2 normal, Vec2 point)
{
    set_plane(wedge, plane, normal, dot(normal, point));
}

static Vec2 to_the_left(Vec2 v) { return (Vec2){v.y, -v.x}; }

/* A shadow's two sides: where they start, and their unit directions. */
typedef struct {
    Vec2 a, b, ray_a, ray_b;
} Sides;

static Sides sides_of(const ShadowBuilder *builder, const Edge *edge)
{
    const Lamp *lamp = builder->lamp;
    return (Sides){edge->a, edge->b, lamp->light ? unit(edge->a) : lamp->direction,
                   lamp->light ? unit(edge->b) : lamp->direction};
}

/* The direction halfway between the rays, however wide they are. */
static Vec2 bisector(const Sides *sides)
{
    return unit(
        plus(plus(sides->ray_a, sides->ray_b), to_the_right(minus(sides->ray_a, sides->ray_b))));
}

/* Sets the rest of a gate. PAST is square to the ray at the face's farther end, which is the ray
 * that the face's anti-aliasing could run along. */
static void set_past_and_near(Wedge *wedge, HalfPlane face, const Sides *s)
{
    const Vec2 ahead = bisector(s);
    const Vec2 outward = dot(s->a, s->a) > dot(s->b, s->b) ? s->ray_a : s->ray_b;
    set_plane(wedge, face + 1, outward, max(dot(outward, s->a), dot(outward, s->b)));
    set_plane(wedge, face + 2, ahead, min(dot(ahead, s->a), dot(ahead, s->b)));
}

static void set_start(ShadowBuilder *builder, Wedge *wedge, const Edge *edge, const Sides *sides)
{
    /* A point light's rays pass through the origin exactly, so neighbours' coverages add
     * up to 1. */
    const bool parallel = !builder->lamp->light;
    set_plane_through(wedge, RAY_A, to_the_right(sides->ray_a), parallel ? sides->a : (Vec2){0, 0});
    set_plane_through(wedge, RAY_B, to_the_left(sides->ray_b), parallel ? sides->b : (Vec2){0, 0});
    set_plane(wedge, START_FACE, edge->normal, edge->distance + edge->snap);
    set_past_and_near(wedge, START_FACE, sides);
    wedge->soaks = edge->caster->def.shadows_itself;
    if (wedge == builder->wedges.items) return;
    const Wedge *previous = wedge - 1;
    wedge->joins_previous = previous->x[RAY_B] == -wedge->x[RAY_A] &&
                            previous->y[RAY_B] == -wedge->y[RAY_A] &&
                            previous->c[RAY_B] == -wedge->c[RAY_A];
}

/* The edge at which a shadow ends. */
static Sides far_end(const Sides *sides, Throw thrown)
{
    return (Sides){along(times(sides->a, thrown.stretch), sides->ray_a, thrown.extra),
                   along(times(sides->b, thrown.stretch), sides->ray_b, thrown.extra), sides->ray_a,
                   sides->ray_b};
}

static void set_end(Wedge *wedge, const Sides *end)
{
    wedge->ends = true;
    set_plane_through(wedge, END_FACE, to_the_left(unit(minus(end->b, end->a))), end->a);
    set_past_and_near(wedge, END_FACE, end);
}

/* Around an edge and all that lies behind it within a fan of unit directions. */
static Rect fan_bounds(const ShadowBuilder *builder, Vec2 a, Vec2 b, const Vec2 *fan, int count)
{
    Rect spread = {0, 0, 0, 0};
    for (int i = 0; i < count; i++) spread = rect_with(spread, fan[i]);
    /* A fan that straddles an axis reaches farthest along that axis. */
    const Rect s = spread;
    if (s.top < 0 && s.bottom > 0) spread = (Rect){-(s.left < 0), s.top, s.right > 0, s.bottom};
    if (s.left < 0 && s.right > 0)
        spread = (Rect){spread.left, -(s.top < 0), spread.right, s.bottom > 0};
    const Rect r = rect_between(a, b), far = rect_scaled(spread, builder->reach);
    return (Rect){r.left + far.left, r.top + far.top, r.right + far.right, r.bottom + far.bottom};
}

/* A snapped face can be half a pixel nearer than its edge. */
static Rect with_snap_margin(Rect bounds) { return rect_grown(bounds, 0.5); }

static void add_endless(ShadowBuilder *builder, const Edge *edge, const Sides *sides)
{
    const Rect bounds =
        fan_bounds(builder, sides->a, sides->b, (Vec2[]){sides->ray_a, sides->ray_b}, 2);
    Wedge *wedge = new_wedge(builder, with_snap_margin(bounds));
    if (wedge) set_start(builder, wedge, edge, sides);
}

/* A gate's PAST can close only one end of a face, so one that the light sees wider than a right
 * angle is cut in two, where it is nearest. */
static bool is_wide(Vec2 from, Vec2 to) { return dot(from, to) < -1e-9; }

/* Where a ray from the light meets an edge's line, kept within the edge's own reach. */
static Vec2 meeting(const ShadowBuilder *builder, const Edge *edge, Vec2 ray)
{
    return times(ray,
                 min(edge->distance / max(dot(edge->normal, ray), 1e-30), 1e3 * builder->reach));
}

void rush_add_endless_wedge(ShadowBuilder *builder, const Edge *edge, Vec2 from, Vec2 to)
{
    const Vec2 ray_a = unit(from), ray_b = unit(to);
    if (is_wide(ray_a, ray_b) && dot(ray_a, edge->normal) > 0 && dot(ray_b, edge->normal) > 0) {
        rush_add_endless_wedge(builder, edge, from, edge->normal);
        rush_add_endless_wedge(builder, edge, edge->normal, to);
        return;
    }
    add_endless(
        builder, edge,
        &(Sides){meeting(builder, edge, ray_a), meeting(builder, edge, ray_b), ray_a, ray_b});
}

void rush_add_wedge(ShadowBuilder *builder, const Edge *edge, Throw thrown)
{
    const Sides sides = sides_of(builder, edge);
    if (thrown.endless) {
        add_endless(builder, edge, &sides);
        return;
    }
    const Sides end = far_end(&sides, thrown);
    Wedge *wedge = new_wedge(builder, with_snap_margin(rect_union(rect_between(sides.a, sides.b),
                                                                  rect_between(end.a, end.b))));
    if (!wedge) return;
    set_start(builder, wedge, edge, &sides);
    set_end(wedge, &end);
}

void rush_add_area_term(ShadowBuilder *builder, const Edge *edge, int8_t sign, Rect bounds)
{
    Wedge *wedge = new_wedge(builder, bounds);
    if (!wedge) return;
    const Sides sides = sides_of(builder, edge);
    set_start(builder, wedge, edge, &sides);
    wedge->sign = sign;
}

/* The directions past a point from the two sides of the source: anticlockwise, then clockwise. */
static void tangents(Vec2 point, double source_radius, Vec2 directions[2])
{
    const double sine = min(source_radius / length(point), 1), cosine = sqrt(1 - sine * sine);
    directions[0] = turned(unit(point), (Vec2){cosine, -sine});
    directions[1] = turned(unit(point), (Vec2){cosine, sine});
}

static void add_penumbra(ShadowBuilder *builder, const Edge *edge, Throw thrown,
                         double source_radius)
{
    Vec2 fan[4];
    tangents(edge->a, source_radius, fan);
    tangents(edge->b, source_radius, fan + 2);
    Wedge *wedge =
        new_wedge(builder, with_snap_margin(fan_bounds(builder, edge->a, edge->b, fan, 4)));
    if (!wedge) return;
    wedge->a[0] = (float)edge->a.x, wedge->a[1] = (float)edge->a.y;
    wedge->b[0] = (float)edge->b.x, wedge->b[1] = (float)edge->b.y;
    set_plane(wedge, START_FACE, edge->normal, edge->distance + edge->snap);
    const Vec2 nearest = nearest_on_segment((Vec2){0, 0}, edge->a, edge->b);
    set_plane_through(wedge, START_NEAR, unit(nearest), nearest);

    /* An edge whose line cuts the source hides it wholly from nowhere, and only the tangent past
     * its nearer end bounds its shadow. */
    const bool edge_on = edge->distance < source_radius,
               a_is_nearer = dot(edge->a, edge->a) < dot(edge->b, edge->b);
    wedge->a_trails = edge_on && !a_is_nearer;
    wedge->b_trails = edge_on && a_is_nearer;
    const Vec2 farthest = a_is_nearer ? edge->b : edge->a;
    set_plane_through(wedge, START_PAST, unit(farthest), farthest);
    if (!edge_on || a_is_nearer) set_plane_through(wedge, RAY_A, to_the_right(fan[0]), edge->a);
    if (!edge_on || !a_is_nearer) set_plane_through(wedge, RAY_B, to_the_left(fan[3]), edge->b);
    if (!edge_on) {
        set_plane_through(wedge, UMBRA_A, to_the_right(fan[1]), edge->a);
        set_plane_through(wedge, UMBRA_B, to_the_left(fan[2]), edge->b);
        const Wedge *previous = wedge == builder->wedges.items ? NULL : wedge - 1;
        wedge->joins_previous =
            previous && previous->b[0] == wedge->a[0] && previous->b[1] == wedge->a[1];
    }
    if (thrown.endless) return;
    /* The shadow ends at the edge's line, moved back, or where its farther end's shadow does. */
    const Vec2 ahead = unit(nearest);
    wedge->ends = true;
    set_plane(wedge, END_FACE, edge->normal, max(edge->distance, source_radius) * thrown.stretch);
    set_plane(wedge, END_PAST, ahead,
              max(dot(ahead, edge->a), dot(ahead, edge->b)) * thrown.stretch);
}

void rush_add_penumbra(ShadowBuilder *builder, const Edge *edge, Throw thrown, double source_radius)
{
    if (edge->distance <= -source_radius) return;
    Edge first = *edge, second = *edge;
    if (is_wide(edge->a, edge->b)) {
        first.b = second.a = times(edge->normal, edge->distance);
        add_penumbra(builder, &first, thrown, source_radius);
    }
    add_penumbra(builder, &second, thrown, source_radius);
}

void rush_add_rect(ShadowBuilder *builder, Rect rect)
{
    Wedge *wedge = new_wedge(builder, rect);
    if (!wedge) return;
    set_plane(wedge, RAY_A, (Vec2){1, 0}, rect.left);
    set_plane(wedge, RAY_B, (Vec2){-1, 0}, -rect.right);
    set_plane(wedge, START_FACE, (Vec2){0, 1}, rect.top);
    set_plane(wedge, END_FACE, (Vec2){0, 1}, rect.bottom);
    wedge->ends = true;
}
