/* The jobs that are timed on one scene. Each comes after the lights have moved, so none can reuse
 * shadows from an earlier round. */
#ifndef RUSH_BENCH_QUERIES_WORKLOAD_H
#define RUSH_BENCH_QUERIES_WORKLOAD_H

#include "motion.h"

#include <rushlight/io.h>

enum { POINTS = 10000, SENSORS = 1000, MESHES = 500, MESH_VERTICES = 1000 };

typedef struct {
    rush_vec3 position, normal;
} Vertex;

typedef struct {
    rush_scene_file file;
    Motion motion;
    int32_t round;
    rush_renderer *renderer;
    rush_buffer picture;
    rush_query *query;
    rush_vec2 on_screen[POINTS];
    rush_vec2 anywhere[POINTS]; /* within the box round all the lights */
    rush_rgb lights[POINTS];
    rush_sensor_id sensors[SENSORS];
    rush_probe full_probe; /* with all its places taken */
    Vertex vertices[MESHES * MESH_VERTICES];
    rush_colour colours[MESHES * MESH_VERTICES];
} Workload;

typedef struct {
    const char *key, *title;
    void (*run)(Workload *workload);
    int32_t calls; /* that the time is divided by */
} Job;

/* The first is the rendered frame. */
enum { JOB_COUNT = 8 };
extern const Job jobs[JOB_COUNT];

/* These print a message and exit if anything fails. */
Workload *open_workload(const char *path, rush_isa isa);
void advance_workload(Workload *workload);
void close_workload(Workload *workload);

#endif
