/* A library that can draw the workloads. */
#ifndef RUSH_BENCH_FILL_LIBRARY_H
#define RUSH_BENCH_FILL_LIBRARY_H

#include "workload.h"

/* Whatever can be made once is made in open(); draw() is what is timed. */
typedef struct {
    const char *name;
    void *(*open)(const Workload *workload, rush_isa isa);
    void (*draw)(void *state, const Workload *workload, const Pose *pose);
    void (*close)(void *state);
} Library;

extern const Library RUSHLIGHT, BLEND2D, CAIRO, MEMORY;

#endif
