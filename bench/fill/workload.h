/* What each case draws, in terms that every library can follow. */
#ifndef RUSH_BENCH_FILL_WORKLOAD_H
#define RUSH_BENCH_FILL_WORKLOAD_H

#include <rushlight/raster.h>

typedef enum { RADIAL, SPRITE, POLYGON, ELLIPSE, BUFFER } Kind;

typedef struct {
    const char *name;
    Kind kind;
    rush_operation operation;
    rush_filter filter;
} Case;

enum { CASE_COUNT = 8, STOP_COUNT = 3, CORNER_COUNT = 7, POSE_COUNT = 16 };

static const double TURN = 6.283185307179586;

extern const Case CASES[CASE_COUNT];
extern const rush_stop STOPS[STOP_COUNT];
extern const rush_colour COLOUR; /* of the polygon and the ellipse */

/* Successive draws move by fractions of a pixel and turn, as in a game. */
typedef struct {
    rush_vec2 centre;
    rush_vec2 corners[CORNER_COUNT];
    rush_transform sprite; /* from the image's texels */
} Pose;

/* Both buffers are BGRA8, which the peers draw fastest, with rows on cache lines. */
typedef struct {
    Case what;
    rush_buffer target, image;
    rush_vec2 radii; /* of the ellipse; the gradient takes the first */
    Pose poses[POSE_COUNT];
    double pixels; /* that one draw covers */
} Workload;

Workload make_workload(Case what, int32_t width, int32_t height);
void restore_target(const Workload *workload);
void release_workload(const Workload *workload);

/* Zeroed and on a cache line. Ends the program when out of memory. */
void *allocate(size_t size);

#endif
