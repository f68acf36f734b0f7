/* What a trial can time. */
#ifndef RUSH_BENCH_FRAMES_JOBS_H
#define RUSH_BENCH_FRAMES_JOBS_H

#include "trial.h"

/* NULL if there is none. */
Job *job_named(const char *name);

/* The picture that the job starts from. */
rush_view view_before(Job *job);

#endif
