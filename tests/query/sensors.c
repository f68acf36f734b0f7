#include "fixture.h"

static rush_sensor_id add_sensor(rush_sensor sensor)
{
    rush_sensor_id id;
    ASSERT_OK(rush_add_sensor(query, &sensor, &id));
    return id;
}

static rush_sensor_events update(void)
{
    rush_sensor_events events;
    ASSERT_OK(rush_update_sensors(query, &events));
    return events;
}

static bool is_lit(rush_sensor_id id)
{
    bool lit;
    ASSERT_OK(rush_sensor_is_lit(query, id, &lit));
    return lit;
}

static bool is_lit_at(rush_sensor_id id, double x, double y)
{
    ASSERT_OK(rush_move_sensor(query, id, (Vec2){x, y}));
    ASSERT_OK(rush_update_sensors(query, NULL));
    return is_lit(id);
}

START_TEST(a_lit_sensor_has_a_lower_threshold)
{
    add_light(lamp_at(0, 0, 100));
    const rush_sensor_id id = add_sensor(rush_default_sensor());
    ck_assert(!is_lit(id) && !is_lit_at(id, 21, 0));
    ck_assert(is_lit_at(id, 20, 0) && is_lit_at(id, 27, 0));
    ck_assert(!is_lit_at(id, 29, 0) && !is_lit_at(id, 21, 0));
}

START_TEST(leeway_reaches_all_round)
{
    add_light(lamp_at(0, 0, 100));
    rush_sensor sensor = rush_default_sensor();
    sensor.leeway = 10;
    sensor.hysteresis = 0;
    const rush_sensor_id id = add_sensor(sensor);
    const Vec2 way = rush_direction(_i * PI / 4);
    ck_assert(is_lit_at(id, 29.5 * way.x, 29.5 * way.y) &&
              !is_lit_at(id, 30.5 * way.x, 30.5 * way.y));
}

static rush_colour primaries(int bits)
{
    return (rush_colour){bits & 1 ? 255 : 127, bits & 2 ? 255 : 0, bits & 4 ? 255 : 0, 255};
}

START_TEST(a_colour_needs_each_of_its_channels)
{
    set_ambient(primaries(_i));
    rush_sensor sensor = rush_default_sensor();
    for (int bits = 0; bits < 8; bits++) {
        sensor.colour = primaries(bits);
        ck_assert(is_lit_at(add_sensor(sensor), 0, 0) == (_i != 0 && (bits & _i) == bits));
    }
}

START_TEST(events_list_each_change_once_and_in_order)
{
    set_ambient(primaries(7));
    rush_sensor sensor = rush_default_sensor();
    rush_sensor_id ids[4];
    for (int i = 0; i < 4; i++) {
        sensor.tag = 100 + (uint64_t)i;
        sensor.without_ambient = i == 1;
        ids[i] = add_sensor(sensor);
    }
    rush_sensor_events events = update();
    ck_assert(events.count == 3 && events.items[1].entered && events.items[1].tag == 102);
    ck_assert_uint_eq(update().count, 0);

    add_light(lamp_at(0, 0, 100));
    ASSERT_OK(rush_remove_sensor(query, ids[2]));
    ASSERT_OK(rush_get_sensor(query, ids[0], &sensor));
    sensor.enabled = false;
    ASSERT_OK(rush_set_sensor(query, ids[0], &sensor));
    events = update();
    ck_assert_uint_eq(events.count, 2);
    ck_assert(events.items[0].sensor.index == ids[0].index && !events.items[0].entered);
    ck_assert(events.items[1].sensor.index == ids[1].index && events.items[1].entered);

    uint64_t tags = 0;
    for (rush_sensor_id id = {0}; rush_next_sensor(query, &id); tags = tags * 1000 + sensor.tag)
        ASSERT_OK(rush_get_sensor(query, id, &sensor));
    ck_assert_uint_eq(tags, 100101103);
}

TCase *sensor_cases(void)
{
    TCase *cases = case_with_fixture("sensors");
    tcase_add_test(cases, a_lit_sensor_has_a_lower_threshold);
    tcase_add_loop_test(cases, leeway_reaches_all_round, 0, 8);
    tcase_add_loop_test(cases, a_colour_needs_each_of_its_channels, 0, 8);
    tcase_add_test(cases, events_list_each_change_once_and_in_order);
    return cases;
}
