#include "rays.h"

enum { MOST = 48, MOST_EDGES = 512, SOURCE_SAMPLES = 48 };

/* Where the model leaves room for choice, as inside a concave caster, it gives a range. */
typedef struct {
    double low, high;
} Range;

typedef struct {
    rush_caster def;
    rush_caster_id id;
    Vec2 edges[MOST_EDGES][2];
    int32_t edge_count;
    bool closed;
} Blocker;

/* A light of either kind, with the outlines that block it. */
typedef struct {
    rush_light light;
    rush_directional_light far;
    Blocker blockers[MOST];
    int32_t blocker_count;
    bool is_far;
} Emitter;

static Emitter emitters[12];
static rush_wall walls[MOST];
static int32_t emitter_count, wall_count;

static void add_edge(Blocker *blocker, Vec2 a, Vec2 b)
{
    EXPECT(blocker->edge_count < MOST_EDGES, "too many edges for the model");
    blocker->edges[blocker->edge_count][0] = plus(blocker->def.position, a);
    blocker->edges[blocker->edge_count++][1] = plus(blocker->def.position, b);
}

static void outline_polygon(Blocker *blocker)
{
    const rush_polygon_shape *polygon = &blocker->def.polygon;
    const Vec2 turn = {cos(polygon->rotation), sin(polygon->rotation)};
    blocker->closed = polygon->closed;
    for (uint32_t i = 0; i < polygon->point_count - !polygon->closed; i++)
        add_edge(blocker, turned(polygon->points[i], turn),
                 turned(polygon->points[(i + 1) % polygon->point_count], turn));
}

/* A box is a grid of one cell. The cell that holds the light does not count. */
static bool cell_blocks(const rush_caster *def, const Emitter *emitter, int32_t x, int32_t y)
{
    const rush_tiles_shape tiles = def->kind == RUSH_CASTER_TILES
                                       ? def->tiles
                                       : (rush_tiles_shape){(const uint8_t *)"#", 1, 1};
    const Vec2 at = minus(emitter->light.position, def->position);
    return x >= 0 && x < tiles.columns && y >= 0 && y < tiles.rows &&
           tiles.cells[y * tiles.columns + x] &&
           (emitter->is_far || floor(at.x / def->size.x) != x || floor(at.y / def->size.y) != y);
}

static void outline_cells(Blocker *blocker, const Emitter *emitter)
{
    const rush_caster *def = &blocker->def;
    const bool grid = def->kind == RUSH_CASTER_TILES;
    for (int32_t y = 0; y <= (grid ? def->tiles.rows : 1); y++)
        for (int32_t x = 0; x <= (grid ? def->tiles.columns : 1); x++) {
            const Vec2 corner = {x * def->size.x, y * def->size.y};
            const bool solid = cell_blocks(def, emitter, x, y);
            if (solid != cell_blocks(def, emitter, x - 1, y))
                add_edge(blocker, corner, (Vec2){corner.x, (y + 1) * def->size.y});
            if (solid != cell_blocks(def, emitter, x, y - 1))
                add_edge(blocker, corner, (Vec2){(x + 1) * def->size.x, corner.y});
        }
}

/* How many edges the ray from `from` along `way` meets within `reach` times its length. */
static int32_t crossings(const Blocker *blocker, Vec2 from, Vec2 way, double reach)
{
    int32_t count = 0;
    for (int32_t i = 0; i < blocker->edge_count; i++) {
        const Vec2 a = minus(blocker->edges[i][0], from), b = minus(blocker->edges[i][1], from);
        if ((cross(way, a) > 0) == (cross(way, b) > 0)) continue;
        const double t = cross(a, b) / cross(way, minus(b, a));
        count += t >= 0 && t <= reach;
    }
    return count;
}

static bool holds(const Blocker *blocker, Vec2 point)
{
    return blocker->closed && crossings(blocker, point, (Vec2){1, 0.00137}, INFINITY) % 2;
}

static bool casts_for(const Emitter *emitter, rush_light_id id, const Blocker *blocker)
{
    const rush_caster *def = &blocker->def;
    if (!def->enabled ||
        !(emitter->is_far ? emitter->far.casts_shadows : emitter->light.casts_shadows))
        return false;
    for (uint32_t i = 0; i < emitter->light.ignored_count; i++)
        if (emitter->light.ignored[i].index == blocker->id.index) return false;
    if (def->light.index) return def->light.index == id.index;
    return def->category &
           (emitter->is_far ? emitter->far.caster_mask : emitter->light.caster_mask);
}

static void add_emitter(rush_light_id light, rush_directional_light_id far)
{
    ck_assert_int_lt(emitter_count, COUNT_OF(emitters));
    Emitter *emitter = &emitters[emitter_count];
    emitter->light = (rush_light){0};
    emitter->is_far = far.index;
    ASSERT_OK(emitter->is_far ? rush_get_directional_light(stage.scene, far, &emitter->far)
                              : rush_get_light(stage.scene, light, &emitter->light));
    emitter_count += emitter->is_far ? emitter->far.enabled : emitter->light.enabled;
    emitter->blocker_count = 0;
    for (rush_caster_id id = {0}; rush_next_caster(stage.scene, &id);) {
        ck_assert_int_lt(emitter->blocker_count, MOST);
        Blocker *blocker = &emitter->blockers[emitter->blocker_count];
        *blocker = (Blocker){.id = id, .closed = true};
        ASSERT_OK(rush_get_caster(stage.scene, id, &blocker->def));
        if (blocker->def.kind == RUSH_CASTER_POLYGON)
            outline_polygon(blocker);
        else
            outline_cells(blocker, emitter);
        emitter->blocker_count += casts_for(emitter, light, blocker) &&
                                  (emitter->is_far || !holds(blocker, emitter->light.position));
    }
}

static void read_scene(void)
{
    emitter_count = wall_count = 0;
    for (rush_light_id id = {0}; rush_next_light(stage.scene, &id);)
        add_emitter(id, (rush_directional_light_id){0});
    for (rush_directional_light_id id = {0}; rush_next_directional_light(stage.scene, &id);)
        add_emitter((rush_light_id){0}, id);
    for (rush_wall_id id = {0}; rush_next_wall(stage.scene, &id);) {
        ck_assert_int_lt(wall_count, MOST);
        ASSERT_OK(rush_get_wall(stage.scene, id, &walls[wall_count++]));
    }
}

/* How far back from a point, towards the light, a caster's outline can be and still shadow it. */
static double reach_of(const Emitter *emitter, const rush_caster *def)
{
    if (emitter->is_far)
        return def->height.set ? def->height.value / tan(emitter->far.elevation)
                               : emitter->far.shadow_length;
    const rush_optional height = emitter->light.height;
    return height.set && def->height.set ? min(def->height.value / height.value, 1) : 1;
}

/* The shadow of a box or a tile starts on whole pixels, which may be just inside it. */
static bool starts_early(const Blocker *blocker, Vec2 point, Vec2 way)
{
    const double half = 0.5 / rush_get_camera(stage.scene).scale;
    return blocker->def.kind != RUSH_CASTER_POLYGON &&
           !holds(blocker, minus(point, (Vec2){copysign(half, way.x), copysign(half, way.y)}));
}

static Range trace(const Emitter *emitter, Vec2 point, Vec2 way, const bool inside[])
{
    Range seen = {1, 1};
    for (int32_t i = 0; i < emitter->blocker_count; i++) {
        const Blocker *blocker = &emitter->blockers[i];
        /* A source with a size blurs the end of a low caster's shadow too. */
        const double reach = reach_of(emitter, &blocker->def);
        const double blur = reach < 1 ? emitter->light.source_radius / length(way) : 0;
        const int32_t met = crossings(blocker, point, way, reach * (1 - blur));
        if (inside[i] ? blocker->def.shadows_itself : met > 0) return (Range){0, 0};
        if (blur > 0 && crossings(blocker, point, way, reach * (1 + blur)) > inside[i])
            seen.low = 0;
        if (met > 1 || (inside[i] && starts_early(blocker, point, way))) seen.low = 0;
    }
    return seen;
}

static Range visibility(const Emitter *emitter, Vec2 point)
{
    bool inside[MOST] = {false};
    for (int32_t i = 0; i < emitter->blocker_count; i++)
        inside[i] = holds(&emitter->blockers[i], point);
    if (emitter->is_far)
        return trace(emitter, point,
                     (Vec2){-cos(emitter->far.direction), -sin(emitter->far.direction)}, inside);
    const Vec2 way = minus(emitter->light.position, point);
    if (emitter->light.source_radius == 0) return trace(emitter, point, way, inside);

    /* Each ray stands for the chord of the source's disc that it runs along. */
    const double sine = min(emitter->light.source_radius / length(way), 1);
    Range seen = {0, 0};
    double total = 0;
    for (int32_t i = 0; i < SOURCE_SAMPLES; i++) {
        const double s = (2 * i + 1.0) / SOURCE_SAMPLES - 1, chord = sqrt(1 - s * s);
        const double cosine = sqrt(1 - s * sine * s * sine);
        const Range ray =
            trace(emitter, point, times(turned(way, (Vec2){cosine, s * sine}), cosine), inside);
        seen = (Range){seen.low + chord * ray.low, seen.high + chord * ray.high};
        total += chord;
    }
    return (Range){seen.low / total, seen.high / total};
}

static double channel_of(rush_colour colour, int c)
{
    return (c == 0 ? colour.r : c == 1 ? colour.g : c == 2 ? colour.b : colour.a) / 255.0;
}

static double texel(const rush_image *image, double x, double y, int c)
{
    const rush_colour *texels = image->pixels;
    return channel_of(texels[(int)clamp(y, 0, image->height - 1) * image->width +
                             (int)clamp(x, 0, image->width - 1)],
                      c);
}

static double cookie_at(const rush_light *light, Vec2 offset, int c)
{
    const Vec2 at = times(turned(offset, (Vec2){cos(light->rotation), -sin(light->rotation)}),
                          1 / light->radius);
    if (fabs(at.x) > 1 || fabs(at.y) > 1) return 0;
    rush_image image;
    ASSERT_OK(rush_get_image(stage.scene, light->cookie, &image));
    const double u = (at.x + 1) / 2 * image.width - 0.5, v = (at.y + 1) / 2 * image.height - 0.5;
    const double x = floor(u), y = floor(v);
    return channel_of(light->colour, 3) *
           mix(mix(texel(&image, x, y, c), texel(&image, x + 1, y, c), u - x),
               mix(texel(&image, x, y + 1, c), texel(&image, x + 1, y + 1, c), u - x), v - y);
}

static double falloff_at(const rush_light *light, double distance)
{
    if (distance >= light->radius) return 0;
    const double t = saturate((distance / light->radius - light->core) / (1 - light->core));
    const double f = light->falloff == RUSH_FALLOFF_QUADRATIC ? (1 - t) * (1 - t)
                     : light->falloff == RUSH_FALLOFF_SMOOTH  ? smoothstep(1 - t)
                                                              : 1 - t;
    return mix(light->lift, 1, f) * mix(channel_of(light->colour, 3), 1, t);
}

/* Smoothstep of the sine of the angle from the middle of the cone's edge. */
static double cone_at(const rush_cone *cone, Vec2 offset)
{
    const double inner = cone->inner_angle / 2, outer = min(cone->outer_angle / 2, PI);
    if (!cone->enabled || inner >= PI) return 1;
    const double angle = fabs(remainder(atan2(offset.y, offset.x) - cone->direction, 2 * PI));
    if (angle <= inner || angle >= outer) return angle <= inner;
    return smoothstep(0.5 + sin((inner + outer) / 2 - angle) / (2 * sin((outer - inner) / 2)));
}

static double emitted(const Emitter *emitter, Vec2 point, const rush_wall *wall, int c)
{
    const rush_light *light = &emitter->light;
    if (emitter->is_far)
        return saturate(emitter->far.strength * channel_of(emitter->far.colour, c) *
                        channel_of(emitter->far.colour, 3));
    Vec2 offset = minus(point, light->position);
    if (wall)
        offset.y -= light->wall_offset.set ? light->wall_offset.value : stage.options.wall_offset;
    else
        offset.y /= stage.options.ground_aspect;
    const double shape =
        light->cookie.index ? cookie_at(light, offset, c) : falloff_at(light, length(offset));
    return saturate(light->strength * channel_of(light->colour, c) * shape *
                    cone_at(&light->cone, offset));
}

static double foot_of(const rush_wall *wall, double x)
{
    return wall->position.y + wall->size.y -
           mix(wall->foot.left, wall->foot.right, (x - wall->position.x) / wall->size.x);
}

static double facing_of(const Emitter *emitter, const rush_wall *wall)
{
    if (!wall->receives_light) return 0;
    if (emitter->is_far) return max(wall->min_facing, saturate(-sin(emitter->far.direction)));
    const double behind = foot_of(wall, emitter->light.position.x) - emitter->light.position.y;
    return max(wall->min_facing, 1 - saturate(behind / stage.options.wall_cutoff));
}

static const rush_wall *front_wall(Vec2 point)
{
    const rush_wall *front = NULL;
    for (const rush_wall *wall = walls; wall < walls + wall_count; wall++) {
        const Rect r = rect_at(wall->position, wall->size);
        if (!wall->enabled || point.x <= r.left || point.x > r.right || point.y <= r.top ||
            point.y > r.bottom)
            continue;
        if (!front || wall->z_index > front->z_index ||
            (wall->z_index == front->z_index && r.bottom >= front->position.y + front->size.y))
            front = wall;
    }
    return front;
}

static double ambient_at(const rush_wall *wall, int c)
{
    const rush_ambient *ambient = &stage.options.ambient;
    const double q = wall ? dot(unit(wall->surface_normal),
                                (Vec2){cos(ambient->direction), sin(ambient->direction)})
                          : 0;
    const rush_optional_colour side = q < 0 ? ambient->highlight : ambient->shadow;
    const rush_colour other = side.set ? side.value : ambient->colour;
    return mix(channel_of(ambient->colour, c) * channel_of(ambient->colour, 3),
               channel_of(other, c) * channel_of(other, 3), fabs(q));
}

static double blend(double sum, double light)
{
    if (stage.options.light_blend == RUSH_LIGHT_BLEND_SCREEN) return 1 - (1 - sum) * (1 - light);
    return stage.options.light_blend == RUSH_LIGHT_BLEND_ADD ? min(sum + light, 1)
                                                             : max(sum, light);
}

static void widen(Range *range, Range by)
{
    *range = (Range){min(range->low, by.low), max(range->high, by.high)};
}

/* What one light gives at the (2 * spread + 1)^2 points within two pixels of `centre`. */
static void light_near(const Emitter *emitter, Vec2 centre, double pixel, const rush_wall *wall,
                       int32_t spread, Range light[3])
{
    Range seen = {1, 0}, given[3] = {{1, 0}, {1, 0}, {1, 0}};
    for (int32_t j = -spread; j <= spread; j++)
        for (int32_t i = -spread; i <= spread; i++) {
            const Vec2 point = along(centre, (Vec2){i, j}, 2 * pixel / max(spread, 1));
            for (int c = 0; c < 3; c++) {
                const double value = emitted(emitter, point, wall, c);
                widen(&given[c], (Range){value, value});
            }
            const double below = pixel + point.y - centre.y;
            widen(&seen, visibility(emitter, wall ? (Vec2){point.x, foot_of(wall, point.x) + below}
                                                  : point));
        }
    const double facing = wall ? facing_of(emitter, wall) : 1;
    for (int c = 0; c < 3; c++)
        light[c] = (Range){given[c].low * seen.low * facing, given[c].high * seen.high * facing};
}

static bool agrees(const Shot *shot, int32_t x, int32_t y, int32_t spread, double tolerance,
                   Range levels[3])
{
    const Vec2 centre = centre_of(shot, x, y);
    const rush_wall *wall = front_wall(minus(centre, (Vec2){1e-7, 1e-7}));
    for (int c = 0; c < 3; c++) levels[c].low = levels[c].high = ambient_at(wall, c);
    for (const Emitter *emitter = emitters; emitter < emitters + emitter_count; emitter++) {
        Range light[3];
        light_near(emitter, centre, 1 / shot->viewport.scale, wall, spread, light);
        for (int c = 0; c < 3; c++)
            levels[c] =
                (Range){blend(levels[c].low, light[c].low), blend(levels[c].high, light[c].high)};
    }
    bool within = true;
    for (int c = 0; c < 3; c++) {
        const double got = 255 * channel_of(shot->pixels[y][x], c);
        levels[c] = (Range){255 * levels[c].low, 255 * levels[c].high};
        within &= got >= levels[c].low - tolerance && got <= levels[c].high + tolerance;
    }
    return within;
}

void expect_model(int32_t step, double tolerance)
{
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    read_scene();
    for (int32_t y = 0; y < shot.height; y++)
        for (int32_t x = y * 7 % step; x < shot.width; x += step) {
            Range l[3];
            const rush_colour got = shot.pixels[y][x];
            EXPECT(agrees(&shot, x, y, 0, tolerance, l) || agrees(&shot, x, y, 1, tolerance, l) ||
                       agrees(&shot, x, y, 24, tolerance, l),
                   "(%d, %d), on %s, is %d %d %d, not %.1f..%.1f %.1f..%.1f %.1f..%.1f", x, y,
                   front_wall(centre_of(&shot, x, y)) ? "a wall" : "the ground", got.r, got.g,
                   got.b, l[0].low, l[0].high, l[1].low, l[1].high, l[2].low, l[2].high);
        }
}
