#include "scene/caster.h"

#include "scene/objects.h"

/* After a grid's cells comes a revision for each square of CHUNK by CHUNK of them. */
enum { CHUNK = 4 };

static int32_t chunks_for(int32_t cells) { return (cells + CHUNK - 1) / CHUNK; }

static uint8_t *chunk_revision(const rush_tiles_shape *tiles, int32_t x, int32_t y)
{
    return (uint8_t *)tiles->cells + tiles->columns * tiles->rows +
           (y * chunks_for(tiles->columns) + x) * sizeof(uint64_t);
}

rush_caster rush_default_caster(rush_caster_kind kind)
{
    rush_caster caster;
    memset(&caster, 0, sizeof caster);
    caster.kind = kind;
    caster.enabled = true;
    caster.size = (Vec2){64, 64};
    caster.category = 1;
    const Vec2 feet = {0.5, 0.9};
    if (kind == RUSH_CASTER_POLYGON) caster.polygon.closed = true;
    if (kind == RUSH_CASTER_SPRITE)
        caster.sprite =
            (rush_sprite_shape){.anchor = feet, .offset = feet, .length = {64, {true, 64}}};
    if (kind == RUSH_CASTER_ELLIPSE)
        caster.ellipse =
            (rush_ellipse_shape){.anchor = feet, .distance = {5, {true, 20}}, .opacity = 1};
    return caster;
}

static void check_polygon(rush_status *status, const rush_polygon_shape *polygon)
{
    rush_check_count(status, "polygon.point_count", polygon->point_count, 2, RUSH_MAX_POINTS);
    rush_check_number(status, "polygon.rotation", polygon->rotation);
    if (status->code != RUSH_OK) return;
    if (!polygon->points) {
        *status = rush_fail(RUSH_ERROR_ARGUMENT, "polygon.points", "must not be null");
        return;
    }
    for (uint32_t i = 0; i < polygon->point_count; i++)
        rush_check_point(status, "polygon.points", polygon->points[i]);
}

static void check_tiles(rush_status *status, const rush_tiles_shape *tiles, Vec2 size)
{
    rush_check_count(status, "tiles.columns", tiles->columns, 0, RUSH_MAX_CELLS);
    rush_check_count(status, "tiles.rows", tiles->rows, 0, RUSH_MAX_CELLS);
    rush_check_count(status, "tiles.cells", (int64_t)tiles->columns * tiles->rows, 0,
                     RUSH_MAX_CELLS);
    rush_check_size(status, "size", (Vec2){size.x * tiles->columns, size.y * tiles->rows});
}

static void check_caster(rush_status *status, const rush_scene *scene, const void *def,
                         const void *old)
{
    const rush_caster *caster = def, *before = old;
    rush_check_choice(status, "kind", caster->kind, RUSH_CASTER_ELLIPSE);
    rush_check_point(status, "position", caster->position);
    rush_check_size(status, "size", caster->size);
    if (caster->height.set) rush_check_length(status, "height", caster->height.value);
    rush_check_reference(status, "light", "light", &scene->pools[LIGHTS], ID(caster->light),
                         before ? ID(before->light) : (Id){0});

    if (caster->kind == RUSH_CASTER_POLYGON) check_polygon(status, &caster->polygon);
    if (caster->kind == RUSH_CASTER_TILES) check_tiles(status, &caster->tiles, caster->size);
    if (caster->kind == RUSH_CASTER_SPRITE) {
        const rush_sprite_shape *sprite = &caster->sprite;
        rush_check_point(status, "sprite.anchor", sprite->anchor);
        rush_check_point(status, "sprite.offset", sprite->offset);
        rush_check_length(status, "sprite.length.min", sprite->length.min);
        if (sprite->length.max.set)
            rush_check_length(status, "sprite.length.max", sprite->length.max.value);
    }
    if (caster->kind == RUSH_CASTER_ELLIPSE) {
        const rush_ellipse_shape *ellipse = &caster->ellipse;
        rush_check_point(status, "ellipse.anchor", ellipse->anchor);
        rush_check_length(status, "ellipse.distance.min", ellipse->distance.min);
        if (ellipse->distance.max.set)
            rush_check_length(status, "ellipse.distance.max", ellipse->distance.max.value);
        rush_check_fraction(status, "ellipse.opacity", ellipse->opacity);
    }
}

static References caster_references(const void *def)
{
    const rush_caster *caster = def;
    switch (caster->kind) {
    case RUSH_CASTER_POLYGON:
        return (References){.array_member = offsetof(rush_caster, polygon.points),
                            .array_size = caster->polygon.point_count * sizeof(Vec2)};
    case RUSH_CASTER_TILES: {
        const int32_t columns = caster->tiles.columns, rows = caster->tiles.rows;
        return (References){.array_member = offsetof(rush_caster, tiles.cells),
                            .array_size = (size_t)columns * rows,
                            .array_spare =
                                sizeof(uint64_t) * chunks_for(columns) * chunks_for(rows)};
    }
    case RUSH_CASTER_SPRITE:
        return (References){.images = {{"sprite.image", caster->sprite.image}},
                            .source_field = "sprite.source",
                            .source = caster->sprite.source};
    default: return (References){0};
    }
}

static void measure_polygon(Caster *caster)
{
    const rush_polygon_shape *polygon = &caster->def.polygon;
    caster->turn = rush_direction(polygon->rotation);
    const Vec2 first = turned(polygon->points[0], caster->turn);
    caster->local = rect_between(first, first);
    double area = 0;
    for (uint32_t i = 1; i < polygon->point_count; i++) {
        caster->local = rect_with(caster->local, turned(polygon->points[i], caster->turn));
        area += cross(minus(polygon->points[i - 1], polygon->points[0]),
                      minus(polygon->points[i], polygon->points[0]));
    }
    caster->clockwise = area >= 0;
}

static void derive_caster(rush_scene *scene, Object *object)
{
    Caster *caster = (Caster *)object;
    const rush_caster *def = &caster->def;
    caster->local = (Rect){0, 0, def->size.x, def->size.y};
    if (def->kind == RUSH_CASTER_POLYGON) measure_polygon(caster);
    if (def->kind == RUSH_CASTER_TILES)
        caster->local =
            (Rect){0, 0, def->tiles.columns * def->size.x, def->tiles.rows * def->size.y};

    if (is_hard(caster)) {
        if (def->height.set) scene->tallest_caster = max(scene->tallest_caster, def->height.value);
        return;
    }
    const rush_optional most =
        def->kind == RUSH_CASTER_SPRITE ? def->sprite.length.max : def->ellipse.distance.max;
    scene->longest_throw =
        max(scene->longest_throw, (most.set ? most.value : 0) + def->size.x + def->size.y);
}

static bool place_caster(rush_scene *scene, Object *object)
{
    const Caster *caster = (Caster *)object;
    if (caster->def.kind == RUSH_CASTER_BOX) scene->boxes_revision = scene->revision;
    object->bounds = rect_moved(caster->local, caster->def.position);
    return caster->def.enabled &&
           (caster->def.kind == RUSH_CASTER_POLYGON || has_area(object->bounds));
}

const Kind rush_casters = {
    "caster",     CASTERS,           sizeof(rush_caster), offsetof(rush_caster, position),
    check_caster, caster_references, derive_caster,       place_caster};

DEFINE_CALLS(caster, rush_casters)
DEFINE_MOVE(caster, rush_casters)

rush_status rush_turn_polygon(rush_scene *scene, rush_caster_id id, double rotation)
{
    REQUIRE(scene);
    Caster *caster = pool_find(&scene->pools[CASTERS], ID(id));
    if (!caster) return rush_stale_id("id", "caster");
    if (caster->def.kind != RUSH_CASTER_POLYGON)
        return rush_fail(RUSH_ERROR_ARGUMENT, "id", "names a caster that is not a polygon");
    rush_status status = success();
    rush_check_number(&status, "rotation", rotation);
    if (status.code != RUSH_OK || rotation == caster->def.polygon.rotation) return status;

    caster->def.polygon.rotation = rotation;
    measure_polygon(caster);
    rush_object_changed(scene, &rush_casters, &caster->object);
    return status;
}

rush_status rush_set_tile(rush_scene *scene, rush_caster_id id, int32_t column, int32_t row,
                          bool solid)
{
    REQUIRE(scene);
    const Caster *caster = pool_find(&scene->pools[CASTERS], ID(id));
    if (!caster) return rush_stale_id("id", "caster");
    if (caster->def.kind != RUSH_CASTER_TILES)
        return rush_fail(RUSH_ERROR_ARGUMENT, "id", "names a caster that is not a tile grid");
    const rush_tiles_shape *tiles = &caster->def.tiles;
    rush_status status = success();
    rush_check_range(&status, "column", column, 0, tiles->columns - 1);
    rush_check_range(&status, "row", row, 0, tiles->rows - 1);
    if (status.code != RUSH_OK || solid == is_solid(tiles, column, row)) return status;

    ((uint8_t *)tiles->cells)[row * tiles->columns + column] = solid;
    scene->revision++;
    memcpy(chunk_revision(tiles, column / CHUNK, row / CHUNK), &scene->revision, sizeof(uint64_t));
    return status;
}

bool rush_polygon_holds(const Caster *caster, Vec2 point)
{
    const uint32_t count = caster->def.polygon.point_count;
    int32_t winding = 0;
    Vec2 a = minus(polygon_point(caster, count - 1), point);
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 b = minus(polygon_point(caster, i), point);
        if (a.y <= 0 && b.y > 0 && cross(a, b) > 0) winding++;
        if (b.y <= 0 && a.y > 0 && cross(a, b) < 0) winding--;
        a = b;
    }
    return winding != 0;
}

Box rush_cells_touching(const Caster *caster, Rect area)
{
    const Vec2 at = caster->def.position, size = caster->def.size;
    const double columns = caster->def.tiles.columns, rows = caster->def.tiles.rows;
    return (Box){(int32_t)ceil_to_int(clamp((area.left - at.x) / size.x - 1, 0, columns)),
                 (int32_t)ceil_to_int(clamp((area.top - at.y) / size.y - 1, 0, rows)),
                 (int32_t)clamp((area.right - at.x) / size.x + 1, 0, columns),
                 (int32_t)clamp((area.bottom - at.y) / size.y + 1, 0, rows)};
}

uint64_t rush_caster_stamp(const Caster *caster, Rect area)
{
    uint64_t latest = caster->object.revision;
    if (caster->def.kind != RUSH_CASTER_TILES) return latest;
    const Box cells =
        rush_cells_touching(caster, rect_grown(area, max(caster->def.size.x, caster->def.size.y)));
    for (int32_t y = cells.top / CHUNK; y < chunks_for(cells.bottom); y++)
        for (int32_t x = cells.left / CHUNK; x < chunks_for(cells.right); x++) {
            uint64_t revision;
            memcpy(&revision, chunk_revision(&caster->def.tiles, x, y), sizeof revision);
            latest = revision > latest ? revision : latest;
        }
    return latest;
}
