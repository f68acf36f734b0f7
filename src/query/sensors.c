#include "query/query.h"

typedef struct {
    Object object;
    rush_sensor def;
    bool lit;
    bool found_lit; /* by the update in progress */
} Sensor;

rush_sensor rush_default_sensor(void)
{
    return (rush_sensor){
        .enabled = true, .colour = {0, 0, 0, 255}, .threshold = 0.8, .hysteresis = 0.1};
}

static rush_status check_sensor(const rush_sensor *sensor)
{
    REQUIRE(sensor);
    rush_status status = success();
    rush_check_point(&status, "position", sensor->position);
    rush_check_length(&status, "leeway", sensor->leeway);
    rush_check_fraction(&status, "threshold", sensor->threshold);
    rush_check_fraction(&status, "hysteresis", sensor->hysteresis);
    return status;
}

static Sensor *find_sensor(const rush_query *query, rush_sensor_id id)
{
    return query ? pool_find(&query->sensors, ID(id)) : NULL;
}

/* Why find_sensor() has found none. */
static rush_status no_sensor(const rush_query *query)
{
    REQUIRE(query);
    return rush_fail(RUSH_ERROR_STALE_ID, "id", "is stale: it names no sensor of this query");
}

static rush_sensor_id id_of(const Object *sensor)
{
    return (rush_sensor_id){sensor->id.index, sensor->id.generation};
}

rush_status rush_add_sensor(rush_query *query, const rush_sensor *sensor, rush_sensor_id *id)
{
    REQUIRE(query);
    TRY(check_sensor(sensor));
    if (query->sensors.count == RUSH_MAX_OBJECTS)
        return rush_fail(RUSH_ERROR_LIMIT, "sensor", "number %d is past the limit of %d",
                         RUSH_MAX_OBJECTS + 1, RUSH_MAX_OBJECTS);
    query->sensors.slot_size = sizeof(Sensor);
    if (!rush_pool_reserve(&query->scene->allocator, &query->sensors)) return out_of_memory();
    Sensor *added = rush_pool_add(&query->sensors, 0);
    added->def = *sensor;
    if (id) *id = id_of(&added->object);
    return success();
}

rush_status rush_set_sensor(rush_query *query, rush_sensor_id id, const rush_sensor *sensor)
{
    Sensor *found = find_sensor(query, id);
    if (!found) return no_sensor(query);
    TRY(check_sensor(sensor));
    found->def = *sensor;
    return success();
}

rush_status rush_get_sensor(const rush_query *query, rush_sensor_id id, rush_sensor *sensor)
{
    const Sensor *found = find_sensor(query, id);
    if (!found) return no_sensor(query);
    REQUIRE(sensor);
    *sensor = found->def;
    return success();
}

rush_status rush_move_sensor(rush_query *query, rush_sensor_id id, rush_vec2 position)
{
    Sensor *found = find_sensor(query, id);
    if (!found) return no_sensor(query);
    REQUIRE_POINT(position);
    found->def.position = position;
    return success();
}

rush_status rush_remove_sensor(rush_query *query, rush_sensor_id id)
{
    Sensor *found = find_sensor(query, id);
    if (!found) return no_sensor(query);
    rush_pool_remove(&query->sensors, &found->object);
    return success();
}

bool rush_next_sensor(const rush_query *query, rush_sensor_id *id)
{
    const Object *next = query && id ? rush_pool_next(&query->sensors, ID(*id)) : NULL;
    if (next) *id = id_of(next);
    return next != NULL;
}

rush_status rush_sensor_is_lit(const rush_query *query, rush_sensor_id id, bool *lit)
{
    const Sensor *found = find_sensor(query, id);
    if (!found) return no_sensor(query);
    REQUIRE(lit);
    *lit = found->lit;
    return success();
}

/* The first for NULL, and NULL after the last. */
static Sensor *after(const rush_query *query, const Sensor *sensor)
{
    const uint32_t slot = sensor ? sensor->object.later : query->sensors.first;
    return slot ? pool_at(&query->sensors, slot) : NULL;
}

static bool is_enough(const Sensor *sensor, rush_rgb light)
{
    const double rounding = 1.0 / 1024; /* a light of just the threshold's strength reaches it */
    const rush_sensor *def = &sensor->def;
    const double needed = def->threshold * (sensor->lit ? 1 - def->hysteresis : 1) * (1 - rounding);
    const bool red = def->colour.r > 127, green = def->colour.g > 127, blue = def->colour.b > 127;
    return (strength_of(light) >= needed) & (!red | (light.r >= needed)) &
           (!green | (light.g >= needed)) & (!blue | (light.b >= needed));
}

/* Tries each undecided sensor at these offsets, in leeways, and keeps those that are still dark and
 * have some leeway. */
static bool try_offsets(rush_query *query, bool with_ambient, const Vec2 *offsets, uint32_t count)
{
    const rush_allocator *allocator = &query->scene->allocator;
    const uint32_t total = query->undecided.count * count;
    if (total == 0) return true;
    if (!RESERVE(allocator, query->samples, total) || !RESERVE(allocator, query->readings, total))
        return false;
    Vec2 *sample = query->samples.items;
    FOR_EACH (slot, query->undecided) {
        const Sensor *sensor = pool_at(&query->sensors, *slot);
        for (uint32_t i = 0; i < count; i++)
            *sample++ = along(sensor->def.position, offsets[i], sensor->def.leeway);
    }
    if (!rush_measure_light(query, NULL, with_ambient, query->samples.items, total,
                            query->readings.items))
        return false;

    const rush_rgb *reading = query->readings.items;
    uint32_t kept = 0;
    FOR_EACH (slot, query->undecided) {
        Sensor *sensor = pool_at(&query->sensors, *slot);
        for (uint32_t i = 0; i < count; i++) sensor->found_lit |= is_enough(sensor, *reading++);
        if (!sensor->found_lit && sensor->def.leeway > 0) query->undecided.items[kept++] = *slot;
    }
    query->undecided.count = kept;
    return true;
}

static bool measure_sensors(rush_query *query, bool with_ambient)
{
    const double d = 0.7071067811865476;
    const Vec2 centre = {0, 0},
               ring[] = {{1, 0}, {d, d}, {0, 1}, {-d, d}, {-1, 0}, {-d, -d}, {0, -1}, {d, -d}};
    query->undecided.count = 0;
    for (Sensor *sensor = after(query, NULL); sensor; sensor = after(query, sensor)) {
        if (sensor->def.without_ambient == with_ambient) continue;
        sensor->found_lit = false;
        if (sensor->def.enabled &&
            !PUSH(&query->scene->allocator, query->undecided, sensor->object.id.index))
            return false;
    }
    return try_offsets(query, with_ambient, &centre, 1) &&
           try_offsets(query, with_ambient, ring, COUNT_OF(ring));
}

rush_status rush_update_sensors(rush_query *query, rush_sensor_events *events)
{
    REQUIRE(query);
    if (!measure_sensors(query, true) || !measure_sensors(query, false) ||
        !RESERVE(&query->scene->allocator, query->events, query->sensors.count))
        return out_of_memory();
    query->events.count = 0;
    for (Sensor *sensor = after(query, NULL); sensor; sensor = after(query, sensor)) {
        if (sensor->lit == sensor->found_lit) continue;
        sensor->lit = sensor->found_lit;
        query->events.items[query->events.count++] =
            (rush_sensor_event){id_of(&sensor->object), sensor->def.tag, sensor->lit};
    }
    if (events) *events = (rush_sensor_events){query->events.items, query->events.count};
    return success();
}
