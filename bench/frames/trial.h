/* One job, timed over and over on one scene. Anything that fails prints a message and exits. */
#ifndef RUSH_BENCH_FRAMES_TRIAL_H
#define RUSH_BENCH_FRAMES_TRIAL_H

#include "ledger.h"
#include "motion.h"

#include <rushlight/io.h>

typedef struct Trial Trial;
typedef void Job(Trial *trial, int32_t frame);

typedef struct {
    const char *path;
    Job *job;
    rush_renderer_config renderer;
    rush_format format;
    int32_t padding; /* bytes after each row */
    int32_t frames;
    int32_t budget_ms; /* fewer frames are timed if they would take longer */
    int32_t moving;
    int32_t churn; /* objects of each kind that are replaced in a frame */
    bool subpixel;
    bool count_memory; /* which slows allocation down */
} Plan;

struct Trial {
    Plan plan;
    Ledger ledger;
    rush_scene_file file;
    Motion motion;
    rush_renderer *renderer;
    rush_buffer picture;
    size_t png_bytes;
};

/* Prints a line of JSON. */
void run_trial(const Plan *plan);

void require(rush_status status);
void *require_memory(void *block);

#endif
