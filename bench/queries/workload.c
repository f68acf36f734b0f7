#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void must(rush_status status)
{
    if (status.code == RUSH_OK) return;
    fprintf(stderr, "rushlight-query-bench: %s\n", status.message);
    exit(2);
}

static void *zeroed(size_t size)
{
    void *block = calloc(1, size);
    if (!block) must((rush_status){RUSH_ERROR_MEMORY, NULL, "out of memory"});
    return block;
}

static double random_between(uint64_t *state, double low, double high)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

static void scatter(rush_vec2 low, rush_vec2 high, rush_vec2 points[POINTS])
{
    uint64_t state = 1;
    for (int32_t i = 0; i < POINTS; i++) {
        points[i].x = random_between(&state, low.x, high.x);
        points[i].y = random_between(&state, low.y, high.y);
    }
}

static void scatter_points(Workload *w)
{
    const rush_viewport view = rush_get_viewport(w->file.scene, w->file.width, w->file.height);
    rush_vec2 low = rush_screen_to_world(view, (rush_vec2){0, 0}),
              high = rush_screen_to_world(view, (rush_vec2){w->file.width, w->file.height});
    scatter(low, high, w->on_screen);
    for (rush_light_id id = {0}; rush_next_light(w->file.scene, &id);) {
        rush_light light;
        must(rush_get_light(w->file.scene, id, &light));
        low = (rush_vec2){fmin(low.x, light.position.x), fmin(low.y, light.position.y)};
        high = (rush_vec2){fmax(high.x, light.position.x), fmax(high.y, light.position.y)};
    }
    scatter(low, high, w->anywhere);
}

static void make_meshes(Workload *w)
{
    uint64_t state = 2;
    for (Vertex *v = w->vertices; v < w->vertices + MESHES * MESH_VERTICES; v++) {
        v->normal.x = (float)random_between(&state, -1, 1);
        v->normal.y = (float)random_between(&state, -1, 1);
        v->normal.z = (float)random_between(&state, -1, 1);
        v->position = (rush_vec3){8 * v->normal.x, 8 * v->normal.y, 16 + 16 * v->normal.z};
    }
    for (int32_t i = 0; i < POINTS && w->full_probe.light_count < RUSH_DEFAULT_PROBE_LIGHTS; i++)
        must(rush_probe_at(w->query, w->on_screen[i], RUSH_DEFAULT_PROBE_LIGHTS, &w->full_probe));
    w->full_probe.directional.colour = (rush_rgb){0.2F, 0.2F, 0.3F};
}

Workload *open_workload(const char *path, rush_isa isa)
{
    Workload *w = zeroed(sizeof *w);
    must(rush_load_scene(path, NULL, &w->file));
    const int32_t width = w->file.width, height = w->file.height;
    w->picture = (rush_buffer){zeroed(4 * (size_t)width * height), width, height,
                               4 * (ptrdiff_t)width, RUSH_FORMAT_BGRX8};
    must(rush_renderer_create(w->file.scene, &(rush_renderer_config){.isa = isa, .threads = 1},
                              &w->renderer));
    must(rush_query_create(w->file.scene, &(rush_query_config){.isa = isa}, &w->query));
    must(start_motion(w->file.scene, (MotionStyle){width, height, ALL_LIGHTS, false}, &w->motion));
    scatter_points(w);
    make_meshes(w);
    rush_sensor sensor = rush_default_sensor();
    sensor.leeway = 8;
    for (int32_t i = 0; i < SENSORS; i++) must(rush_add_sensor(w->query, &sensor, &w->sensors[i]));
    return w;
}

void advance_workload(Workload *w) { must(apply_motion(&w->motion, ++w->round)); }

void close_workload(Workload *w)
{
    end_motion(&w->motion);
    rush_query_destroy(w->query);
    rush_renderer_destroy(w->renderer);
    rush_close_scene_file(&w->file);
    free(w->picture.pixels);
    free(w);
}

static void render_frame(Workload *w) { must(rush_light_picture(w->renderer, &w->picture)); }

static void ask_on_screen(Workload *w)
{
    must(rush_light_at_points(w->query, NULL, w->on_screen, POINTS, w->lights));
}

static void ask_anywhere(Workload *w)
{
    must(rush_light_at_points(w->query, NULL, w->anywhere, POINTS, w->lights));
}

static void ask_once(Workload *w)
{
    must(rush_light_at(w->query, NULL, w->on_screen[w->round % POINTS], w->lights));
}

static void ask_one_by_one(Workload *w)
{
    for (int32_t i = 0; i < POINTS; i++)
        must(rush_light_at(w->query, NULL, w->on_screen[i], &w->lights[i]));
}

static void update_sensors(Workload *w)
{
    for (int32_t i = 0; i < SENSORS; i++) {
        const rush_vec2 home = w->on_screen[i];
        must(rush_move_sensor(w->query, w->sensors[i],
                              (rush_vec2){home.x + (w->round + i) % 16, home.y}));
    }
    rush_sensor_events events;
    must(rush_update_sensors(w->query, &events));
}

static void light_mesh(Workload *w, const rush_probe *probe, size_t first, size_t count)
{
    rush_material material = rush_default_material();
    material.specular = (rush_colour){255, 255, 255, 255};
    const Vertex *v = &w->vertices[first];
    const rush_vertices mesh = {&v->position.x, &v->normal.x,       sizeof *v, sizeof *v,
                                count,          w->colours + first, NULL};
    must(rush_light_vertices(w->query, probe, &material, &mesh, NULL));
}

static void light_one_mesh(Workload *w)
{
    light_mesh(w, &w->full_probe, 0, (size_t)MESHES * MESH_VERTICES);
}

static void light_many_meshes(Workload *w)
{
    for (size_t i = 0; i < MESHES; i++) {
        rush_probe probe;
        must(rush_probe_at(w->query, w->on_screen[i], RUSH_DEFAULT_PROBE_LIGHTS, &probe));
        light_mesh(w, &probe, i * MESH_VERTICES, MESH_VERTICES);
    }
}

const Job jobs[JOB_COUNT] = {
    {"frame", "a rendered frame", render_frame, 1},
    {"points", "10,000 points on screen, as a batch", ask_on_screen, 1},
    {"sensors", "1,000 moving sensors with leeway", update_sensors, 1},
    {"vertices", "500,000 shiny vertices, 4 lights", light_one_mesh, 1},
    {"meshes", "the same as 500 meshes, each probed", light_many_meshes, 1},
    {"points_anywhere", "10,000 points over the whole scene", ask_anywhere, 1},
    {"first_single", "one point, the first after an edit", ask_once, 1},
    {"single", "one point, of 10,000 asked singly", ask_one_by_one, POINTS},
};
