/* Sensors report when a place on the ground enters or leaves the light. They belong to a query
 * object, so updating them only reads the scene. Their calls are like those in scene.h. */
#ifndef RUSHLIGHT_SENSOR_H
#define RUSHLIGHT_SENSOR_H

#include "query.h"

/* clang-format off */
typedef struct rush_sensor_id { uint32_t index, generation; } rush_sensor_id;
/* clang-format on */

typedef struct rush_sensor {
    bool enabled; /* a disabled sensor is in the dark */
    bool without_ambient;
    /* Every channel in which this is over half must reach the threshold. If there is none, as in
     * the default black, any one channel will do. */
    rush_colour colour;
    rush_vec2 position;
    double leeway;     /* it is lit if its centre is, or any of eight points this far from it */
    double threshold;  /* 0..1; default 0.8 */
    double hysteresis; /* 0..1: once lit, its threshold is lower by this share; default 0.1 */
    uint64_t tag;      /* yours; its events carry it */
} rush_sensor;

RUSH_API rush_sensor rush_default_sensor(void);
RUSH_API rush_status rush_add_sensor(rush_query *query, const rush_sensor *sensor,
                                     rush_sensor_id *id);
RUSH_API rush_status rush_set_sensor(rush_query *query, rush_sensor_id id,
                                     const rush_sensor *sensor);
RUSH_API rush_status rush_get_sensor(const rush_query *query, rush_sensor_id id,
                                     rush_sensor *sensor);
RUSH_API rush_status rush_move_sensor(rush_query *query, rush_sensor_id id, rush_vec2 position);
RUSH_API rush_status rush_remove_sensor(rush_query *query, rush_sensor_id id); /* with no event */
RUSH_API bool rush_next_sensor(const rush_query *query, rush_sensor_id *id);

typedef struct rush_sensor_event {
    rush_sensor_id sensor;
    uint64_t tag;
    bool entered; /* the light; false if it has left it */
} rush_sensor_event;

typedef struct rush_sensor_events {
    const rush_sensor_event *items; /* the query's own; they last until the next update */
    size_t count;
} rush_sensor_events;

/* Measures every sensor, and lists those that changed, in the order in which they were added.
 * `events` may be NULL. */
RUSH_API rush_status rush_update_sensors(rush_query *query, rush_sensor_events *events);

/* As of the last update. A new sensor is in the dark. */
RUSH_API rush_status rush_sensor_is_lit(const rush_query *query, rush_sensor_id id, bool *lit);

#endif
