/* After any edits, a query that has seen them all answers as a new one on any instruction set. */
#include "edits.h"

#include <string.h>

enum { POINTS = 6 };

/* Each is asked of both queries, from the same place in the input. */
typedef struct {
    bool worked[7], sees, clear, sensed;
    rush_rgb lights[POINTS], ambient, strongest;
    rush_vec2 end, outside;
    size_t reaching;
    rush_colour vertex;
} Answers;

static bool same_light(rush_rgb a, rush_rgb b) { return a.r == b.r && a.g == b.g && a.b == b.b; }
static bool same_point(rush_vec2 a, rush_vec2 b) { return a.x == b.x && a.y == b.y; }

static void ask_for_light(Input *input, rush_query *query, Answers *answers)
{
    rush_surface surface = {.without_ambient = take_bool(input)};
    if (take_bool(input)) surface.wall = (rush_wall_id){1 + take_below(input, 4), 1};
    rush_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) points[i] = take_point(input);
    answers->worked[0] =
        worked(rush_light_at_points(query, &surface, points, POINTS, answers->lights));
    for (int i = 0; i < POINTS && answers->worked[0]; i++) {
        rush_rgb single;
        expect(worked(rush_light_at(query, &surface, points[i], &single)) &&
                   same_light(single, answers->lights[i]),
               "a batch gives what single points do");
    }
    rush_contributions found = {0};
    answers->worked[1] = worked(rush_lights_reaching(query, &surface, points[0], &found));
    answers->reaching = found.count;
    const rush_light_id cone = {1 + take_below(input, 4), 1};
    answers->worked[2] = worked(rush_view_cone_sees(query, cone, points[0], &answers->sees));
}

static void ask_about_geometry(Input *input, rush_query *query, Answers *answers)
{
    const rush_vec2 from = take_point(input);
    const rush_vec2 to = take_point(input);
    rush_sight sight = {0};
    answers->worked[3] = worked(rush_line_of_sight(query, from, to, RUSH_ALL_CASTERS, &sight));
    answers->clear = sight.clear;
    answers->end = sight.end;
    answers->worked[4] = worked(
        rush_nearest_outside(query, from, take_number(input), RUSH_ALL_CASTERS, &answers->outside));
}

static void ask_a_sensor(Input *input, rush_query *query, Answers *answers)
{
    rush_sensor sensor = rush_default_sensor();
    sensor.position = take_point(input);
    sensor.leeway = take_number(input);
    sensor.colour = take_colour(input);
    rush_sensor_id id;
    answers->worked[5] = worked(rush_add_sensor(query, &sensor, &id));
    if (!answers->worked[5]) return;
    expect(worked(rush_update_sensors(query, NULL)) &&
               worked(rush_sensor_is_lit(query, id, &answers->sensed)) &&
               worked(rush_remove_sensor(query, id)),
           "a sensor can be read");
}

static void ask_a_probe(Input *input, rush_query *query, Answers *answers)
{
    const rush_vec2 point = take_point(input);
    rush_probe probe;
    answers->worked[6] = worked(rush_probe_at(query, point, take_below(input, 10), &probe));
    if (!answers->worked[6]) return;
    answers->ambient = probe.ambient;
    if (probe.light_count > 0) answers->strongest = probe.lights[0].colour;

    float vertex[6];
    for (int i = 0; i < COUNT_OF(vertex); i++) vertex[i] = (float)take_byte(input) - 128;
    rush_material material = rush_default_material();
    material.specular = take_colour(input);
    const rush_vertices vertices = {vertex, vertex + 3,       sizeof vertex, sizeof vertex,
                                    1,      &answers->vertex, NULL};
    expect(worked(rush_light_vertices(query, &probe, &material, &vertices, NULL)),
           "any probe can light a vertex");
}

static Answers ask(Input *input, rush_query *query)
{
    Answers answers = {0};
    ask_for_light(input, query, &answers);
    ask_about_geometry(input, query, &answers);
    ask_a_sensor(input, query, &answers);
    ask_a_probe(input, query, &answers);
    return answers;
}

/* A NaN is the same as nothing, so it fails too. */
static bool same_answers(const Answers *a, const Answers *b)
{
    bool same = memcmp(a->worked, b->worked, sizeof a->worked) == 0;
    for (int i = 0; i < POINTS; i++) same &= same_light(a->lights[i], b->lights[i]);
    return same && a->sees == b->sees && a->clear == b->clear && a->sensed == b->sensed &&
           same_light(a->ambient, b->ambient) && same_light(a->strongest, b->strongest) &&
           same_point(a->end, b->end) && same_point(a->outside, b->outside) &&
           a->reaching == b->reaching && memcmp(&a->vertex, &b->vertex, sizeof a->vertex) == 0;
}

static void compare_answers(Input *input, const rush_scene *scene, rush_query *veteran)
{
    const rush_query_config config = {.isa = take_isa(input)};
    rush_query *novice;
    expect(worked(rush_query_create(scene, &config, &novice)), "a query can be made");
    Input again = *input;
    const Answers first = ask(input, veteran), second = ask(&again, novice);
    expect(same_answers(&first, &second), "two queries give the same answers");
    rush_query_destroy(novice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, data + size};
    rush_scene *scene;
    rush_query *query;
    expect(worked(rush_scene_create(NULL, &scene)), "a scene can be made");
    expect(worked(rush_query_create(scene, NULL, &query)), "a query can be made");
    for (int steps = 0; edit_until_check(&input, scene, &steps);)
        compare_answers(&input, scene, query);
    compare_answers(&input, scene, query);
    rush_query_destroy(query);
    rush_scene_destroy(scene);
    return 0;
}
