/* Line of sight, and the nearest point outside the casters. */
#include "scene/caster.h"
#include "support/random_objects.h"

/* Last, since its globals have the names of parameters in those. */
#include "fixture.h"

static rush_sight look(double x0, double y0, double x1, double y1)
{
    rush_sight sight;
    ASSERT_OK(rush_line_of_sight(query, (Vec2){x0, y0}, (Vec2){x1, y1}, RUSH_ALL_CASTERS, &sight));
    return sight;
}

static Vec2 outside(Vec2 point, double clearance)
{
    ASSERT_OK(rush_nearest_outside(query, point, clearance, RUSH_ALL_CASTERS, &point));
    return point;
}

#define ASSERT_NEAR(point, x, y) ck_assert_double_lt(length(minus(point, (Vec2){x, y})), 0.03)

/* The same square from 10 to 30, in each way that there is to make it. */
enum { SQUARE_KINDS = 5 };
static void add_square(int kind)
{
    static const Vec2 corners[] = {{0, 0}, {20, 0}, {20, 20}, {0, 20}, {20, 20}, {20, 0}, {0, 0}};
    rush_caster square = box_at(10, 10, 20, 20);
    if (kind == 1) {
        square.size.y = 10;
        add_caster(box_at(10, 20, 20, 10));
    } else if (kind == 2) {
        square.kind = RUSH_CASTER_TILES;
        square.size = (Vec2){5, 5};
        square.tiles = (rush_tiles_shape){(const uint8_t *)"################", 4, 4};
    } else if (kind > 2) {
        square.kind = RUSH_CASTER_POLYGON;
        square.polygon = (rush_polygon_shape){corners + (kind == 3 ? 0 : 3), 4, true, 0};
    }
    add_caster(square);
}

START_TEST(a_line_grazes_a_square_but_does_not_pass_through)
{
    add_square(_i);
    ck_assert(!look(0, 20, 40, 20).clear && !look(20, 40, 20, 0).clear);
    ASSERT_NEAR(look(0, 20, 40, 20).end, 10, 20);
    ASSERT_NEAR(look(40, 40, 0, 0).end, 30, 30);
    ck_assert(look(0, 10, 40, 10).clear && look(30, 0, 30, 40).clear && look(0, 20, 20, 0).clear);
    ck_assert(look(0, 17, 10, 17).clear && look(10, 17, 0, 17).clear && look(5, 5, 5, 5).clear);
    ck_assert(!look(10, 17, 30, 17).clear);
    ASSERT_NEAR(look(0, 0, 9, 50).end, 9, 50);
}

START_TEST(a_line_cannot_pass_between_corners_that_touch)
{
    add_caster(box_at(0, 0, 10, 10));
    add_caster(box_at(10, 10, 10, 10));
    ck_assert(!look(0, 20, 20, 0).clear);
}

START_TEST(figures_see_each_other_out_of_their_own_boxes)
{
    add_caster(box_at(0, 0, 10, 10));
    add_caster(box_at(100, 0, 10, 10));
    add_caster(rush_default_caster(RUSH_CASTER_ELLIPSE));
    rush_caster drawn_for_a_lamp = box_at(20, 0, 10, 10), glass = box_at(50, 0, 10, 10);
    drawn_for_a_lamp.light = add_light(lamp_at(0, 0, 10));
    add_caster(drawn_for_a_lamp);
    ck_assert(look(5, 5, 105, 5).clear);

    glass.category = 4;
    const rush_caster_id glass_id = add_caster(glass);
    ck_assert_uint_eq(look(5, 5, 105, 5).caster.index, glass_id.index);
    rush_sight sight;
    ASSERT_OK(rush_line_of_sight(query, (Vec2){5, 5}, (Vec2){105, 5}, 3, &sight));
    ck_assert(sight.clear && !sight.caster.index);
}

START_TEST(a_point_leaves_a_square_by_its_nearest_side)
{
    add_square(_i);
    ASSERT_NEAR(outside((Vec2){18, 20}, 0), 10, 20);
    ASSERT_NEAR(outside((Vec2){20, 27}, 2), 20, 32);
    ASSERT_NEAR(outside((Vec2){31, 15}, 2), 32, 15);
    ck_assert(same_point(outside((Vec2){32.1, 15.3}, 2), (Vec2){32.1, 15.3}));
}

START_TEST(a_point_finds_an_inside_corner)
{
    add_caster(box_at(-100, -100, 200, 100));
    add_caster(box_at(-100, -100, 100, 200));
    ASSERT_NEAR(outside((Vec2){-3, -4}, 1), 1, 1);
}

START_TEST(a_point_leaves_a_vast_box_at_any_zoom)
{
    ASSERT_OK(rush_set_camera(scene, &(rush_camera){.scale = RUSH_MAX_SCALE}));
    add_caster(box_at(1e9, 1e9, 8e9, 8e9));
    ASSERT_NEAR(outside((Vec2){9e9 - 0.25, 5e9}, 0), 9e9, 5e9);
    ASSERT_NEAR(outside((Vec2){5e9, 4e9}, 0), 5e9, 1e9);
}

static void make_obstacle_course(Random *random)
{
    Maker maker = {.random = random, .scene = scene};
    for (int i = 0; i < 24; i++) {
        rush_caster caster = make_caster(&maker);
        caster.category = 1;
        if (caster.kind <= RUSH_CASTER_TILES) add_caster(caster);
    }
}

static bool is_inside(Vec2 point)
{
    const Rect there = rect_between(point, point);
    for (rush_caster_id id = {0}; rush_next_caster(scene, &id);) {
        const Caster *caster = pool_find(&scene->pools[CASTERS], ID(id));
        const rush_caster *def = &caster->def;
        if (!def->enabled || !rects_touch(caster->object.bounds, there)) continue;
        if (def->kind == RUSH_CASTER_BOX ||
            (def->kind == RUSH_CASTER_POLYGON
                 ? def->polygon.closed && rush_polygon_holds(caster, point)
                 : is_solid(&def->tiles, (int32_t)((point.x - def->position.x) / def->size.x),
                            (int32_t)((point.y - def->position.y) / def->size.y))))
            return true;
    }
    return false;
}

static Vec2 anywhere(Random *random)
{
    const double x = random_between(random, 0, RANDOM_WORLD);
    return (Vec2){x, random_between(random, 0, RANDOM_WORLD)};
}

START_TEST(sight_agrees_with_light)
{
    Random random = {(uint64_t)_i};
    make_obstacle_course(&random);
    const Vec2 eye = outside(anywhere(&random), 1);
    rush_light lamp = lamp_at(eye.x, eye.y, 1000);
    lamp.core = 1;
    add_light(lamp);
    int32_t compared = 0;
    for (int i = 0; i < 300; i++) {
        const Vec2 to = outside(anywhere(&random), 1.5);
        const double level = level_at(to.x, to.y);
        if (level > 1 && level < 254) continue; /* on a shadow's edge */
        compared++;
        if (look(eye.x, eye.y, to.x, to.y).clear != (level > 1) ||
            look(to.x, to.y, eye.x, eye.y).clear != (level > 1))
            ck_abort_msg("(%g, %g) to (%g, %g) has level %g", eye.x, eye.y, to.x, to.y, level);
    }
    ck_assert_int_gt(compared, 200);
}

START_TEST(no_point_outside_is_nearer)
{
    Random random = {(uint64_t)_i};
    make_obstacle_course(&random);
    for (int i = 0; i < 100; i++) {
        const Vec2 start = random_place(&random), found = outside(start, 0);
        ck_assert(!is_inside(found));
        const double distance = length(minus(found, start));
        for (int k = 0; k < 50 && distance > 0.1; k++) {
            const Vec2 way = rush_direction(random_between(&random, 0, 2 * PI));
            const Vec2 rival = along(start, way, random_between(&random, 0, distance - 0.1));
            /* A gap that is narrower than the least clearance does not count. */
            if (!is_inside(rival) && same_point(outside(rival, 0), rival))
                ck_abort_msg("(%g, %g) is nearer to (%g, %g)", rival.x, rival.y, start.x, start.y);
        }
    }
}

TCase *geometry_cases(void)
{
    TCase *cases = case_with_fixture("geometry");
    tcase_add_loop_test(cases, a_line_grazes_a_square_but_does_not_pass_through, 0, SQUARE_KINDS);
    tcase_add_test(cases, a_line_cannot_pass_between_corners_that_touch);
    tcase_add_test(cases, figures_see_each_other_out_of_their_own_boxes);
    tcase_add_loop_test(cases, a_point_leaves_a_square_by_its_nearest_side, 0, SQUARE_KINDS);
    tcase_add_test(cases, a_point_finds_an_inside_corner);
    tcase_add_test(cases, a_point_leaves_a_vast_box_at_any_zoom);
    tcase_add_loop_test(cases, sight_agrees_with_light, 0, 30);
    tcase_add_loop_test(cases, no_point_outside_is_nearer, 0, 30);
    return cases;
}
