/* No light inside a sealed room reaches the ground or the figures outside it. */
#include "cases.h"
#include "stage.h"

enum { CELLS = 9 };

typedef enum { OF_BOXES, OF_TILES, OF_BLOCKS, OF_ONE_POLYGON, OF_LINES, ROOM_KINDS } RoomKind;

typedef struct {
    Vec2 lamp;        /* somewhere inside */
    Vec2 outline[12]; /* nothing outside this is part of the room */
    uint32_t corners;
} Room;

static void add_part(Random *random, rush_caster caster, int32_t shadowing)
{
    caster.shadows_itself = shadowing < 2 ? shadowing : one_in(random, 2);
    add_caster(caster);
}

/* A ring of cells. Its corners may be missing, so that its sides meet only at points. */
static Room build_of_cells(Random *random, RoomKind kind, int32_t shadowing)
{
    const int32_t columns = random_int(random, 3, CELLS), rows = random_int(random, 3, CELLS);
    const double side = one_in(random, 2) ? 8 : random_int(random, 4, 160) / 8.0;
    const Vec2 at = times(random_place(random), 0.25);
    uint8_t cells[CELLS * CELLS];
    for (int32_t y = 0; y < rows; y++)
        for (int32_t x = 0; x < columns; x++) {
            const int32_t edges = (x == 0 || x == columns - 1) + (y == 0 || y == rows - 1);
            cells[y * columns + x] = edges == 1 || (edges == 2 && !one_in(random, 3));
            const Rect cell = rect_moved(rect_scaled((Rect){x, y, x + 1, y + 1}, side), at);
            if (kind == OF_TILES || !cells[y * columns + x]) continue;
            add_part(random,
                     block_caster(
                         (rush_caster_kind)random_int(random, 0, kind == OF_BLOCKS ? 2 : 0), cell),
                     shadowing);
        }
    rush_caster grid = block_caster(RUSH_CASTER_TILES, rect_at(at, (Vec2){side, side}));
    grid.size = (Vec2){side, side};
    grid.tiles = (rush_tiles_shape){cells, columns, rows};
    if (kind == OF_TILES) add_part(random, grid, shadowing);

    const Rect r = rect_at(at, (Vec2){columns * side, rows * side});
    Room room = {at, {at, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}}, 4};
    const bool in_line = one_in(random, 2) && columns > 3 && rows > 3; /* with the cells' edges */
    room.lamp.x += side * (in_line ? random_int(random, 2, columns - 2)
                                   : random_between(random, 1.001, columns - 1.001));
    room.lamp.y += side * (in_line ? random_int(random, 2, rows - 2)
                                   : random_between(random, 1.001, rows - 1.001));
    return room;
}

static Room build_of_lines(Random *random, RoomKind kind, int32_t shadowing)
{
    Room room = {{60, 60}, {{0, 0}}, (uint32_t)random_int(random, 4, 11)};
    const double turn = (one_in(random, 2) ? 2 : -2) * PI / room.corners,
                 first = random_between(random, 0, 7);
    for (uint32_t i = 0; i < room.corners; i++)
        room.outline[i] = along(room.lamp, (Vec2){cos(first + i * turn), sin(first + i * turn)},
                                random_between(random, 15, 60));
    room.outline[room.corners] = room.outline[0];
    if (kind == OF_ONE_POLYGON)
        add_part(random, polygon_caster(room.outline, room.corners + 1, false), shadowing);
    for (uint32_t i = 0; i < room.corners && kind == OF_LINES; i++)
        add_part(random, polygon_caster(room.outline + i, 2, false), shadowing);
    room.lamp.x += random_between(random, -7, 7);
    room.lamp.y += random_between(random, -7, 7);
    return room;
}

static bool is_outside(const Room *room, Vec2 point, double margin)
{
    bool inside = false;
    for (uint32_t i = 0; i < room->corners; i++) {
        const Vec2 a = room->outline[i], b = room->outline[(i + 1) % room->corners];
        if (length(minus(point, nearest_on_segment(point, a, b))) < margin) return false;
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < mix(a.x, b.x, (point.y - a.y) / (b.y - a.y));
    }
    return !inside;
}

/* Figures stand outside, but their pictures may overlap the room's. */
static void add_figures(Random *random, const Room *room, double margin)
{
    for (int i = 0; i < 24; i++) {
        const Vec2 at = minus(random_place(random), (Vec2){20, 30});
        rush_wall figure = wall_at(rect_at(at, (Vec2){12, random_between(random, 10, 70)}));
        figure.layer = (rush_wall_layer)(i % 2);
        figure.min_facing = one_in(random, 2);
        bool outside = true;
        for (int32_t x = 0; x <= 24; x++)
            outside &= is_outside(room, plus(at, (Vec2){x / 2.0, figure.size.y}), margin);
        if (outside) add_wall(figure);
    }
}

START_TEST(no_light_leaves_a_sealed_room)
{
    Random random = {(uint64_t)_i};
    const RoomKind kind = (RoomKind)(_i % ROOM_KINDS);
    const int32_t shadowing = random_int(&random, 0, 2), edge = random_int(&random, 0, 2);
    const Room room = kind < OF_ONE_POLYGON ? build_of_cells(&random, kind, shadowing)
                                            : build_of_lines(&random, kind, shadowing);
    rush_light light = plain_light(room.lamp.x, room.lamp.y, random_between(&random, 40, 400));
    light.core = 0.9;
    light.source_radius = edge == 1 ? random_between(&random, 0.5, 16) : 0;
    add_light(light);
    stage.options.soft_shadows = edge == 2;
    stage.options.soft_amount = random_between(&random, 0.5, 8);
    const double scale = one_in(&random, 3) ? 1 : random_between(&random, 0.3, 4);
    const rush_camera camera = {plus(room.lamp, times(random_place(&random), 0.125)),
                                {0.55, 0.55},
                                scale,
                                one_in(&random, 4)};
    ASSERT_OK(rush_set_camera(stage.scene, &camera));

    const Shot ground = shoot(RUSH_VIEW_LIGHTMAP);
    add_figures(&random, &room, 2 / scale + 0.25);
    const Shot walls[2] = {shoot(RUSH_VIEW_WALL_LIGHT_1), shoot(RUSH_VIEW_WALL_LIGHT_2)};
    int32_t brightest = 0;
    FOR_EACH_PIXEL (x, y, ground) {
        const int32_t level = ground.pixels[y][x].r,
                      on_wall = walls[0].pixels[y][x].r + walls[1].pixels[y][x].r;
        brightest = max_int(brightest, level);
        EXPECT(on_wall == 0 &&
                   (level == 0 || !is_outside(&room, centre_of(&ground, x, y), 2 / scale)),
               "(%d, %d) has %d on the ground and %d on figures; kind %d, shadowing %d, edge %d", x,
               y, level, on_wall, kind, shadowing, edge);
    }
    const Vec2 first_corner = room.outline[0], third_corner = room.outline[2];
    if (edge == 0 && length(minus(first_corner, third_corner)) * scale > 30)
        ck_assert_int_gt(brightest, 200);
}
END_TEST

TCase *room_cases(void)
{
    TCase *tests = staged_case("rooms");
    tcase_add_loop_test(tests, no_light_leaves_a_sealed_room, 0, seeds(300));
    return tests;
}
