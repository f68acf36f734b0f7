/* Timing frames. A frame is an update of the scene, and then the lighting of an opaque 32-bit
 * picture in place. Drawing and restoring that picture are not timed. */
#ifndef RUSH_CLI_TIMING_H
#define RUSH_CLI_TIMING_H

#include <rushlight/renderer.h>

enum { WARM_UP_FRAMES = 8 }; /* these come first, and are not counted */

/* `frame` counts from 0, warm-up included. */
typedef rush_status SceneUpdate(void *user, int32_t frame);

typedef struct {
    rush_renderer *renderer;
    int32_t width, height;
    int32_t frames; /* at least 1 */
    SceneUpdate *update;
    void *user;
} TimedRun;

typedef struct {
    double median_ms, min_ms, p99_ms;
} Timing;

rush_status time_frames(const TimedRun *run, Timing *timing);

/* From some fixed moment. */
double now_ms(void);

/* Sorts the times, of which there is at least one. */
Timing summarise_times(double *ms, int32_t count);

#endif
