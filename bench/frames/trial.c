#include "trial.h"

#include "jobs.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CACHE_LINE = 64 }; /* where a window system's framebuffer starts */

void require(rush_status status)
{
    if (status.code == RUSH_OK) return;
    fprintf(stderr, "%s\n", status.message);
    exit(2);
}

void *require_memory(void *block)
{
    if (!block) require((rush_status){RUSH_ERROR_MEMORY, NULL, "out of memory"});
    return block;
}

/* This thread's own time, which leaves out any that other programs take. */
static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static size_t size_of(const rush_buffer *picture)
{
    return (size_t)picture->stride * (size_t)picture->height;
}

static rush_buffer new_picture(const Trial *trial)
{
    const rush_format format = trial->plan.format;
    rush_buffer picture = {NULL, trial->file.width, trial->file.height,
                           trial->file.width * rush_format_size(format) + trial->plan.padding,
                           format};
    const size_t lines = size_of(&picture) / CACHE_LINE + 1;
    picture.pixels = require_memory(aligned_alloc(CACHE_LINE, lines * CACHE_LINE));
    memset(picture.pixels, 0xff, size_of(&picture));
    return picture;
}

/* Each frame starts from a copy of `before`, which is not timed. */
static void time_job(Trial *trial, const rush_buffer *before)
{
    const int32_t most = WARM_UP_FRAMES + trial->plan.frames;
    double *wall = require_memory(calloc(2 * (size_t)most, sizeof *wall)), *cpu = wall + most;
    const double deadline = cpu_ms() + trial->plan.budget_ms;
    long warm_calls = 0;
    int32_t done = 0;
    do {
        if (done <= WARM_UP_FRAMES) warm_calls = trial->ledger.calls;
        memcpy(trial->picture.pixels, before->pixels, size_of(before));
        const double cpu_start = cpu_ms(), start = now_ms();
        trial->plan.job(trial, done);
        wall[done] = now_ms() - start;
        cpu[done] = cpu_ms() - cpu_start;
    } while (++done < most && cpu_ms() < deadline);

    const int32_t skipped = done > WARM_UP_FRAMES ? WARM_UP_FRAMES : done / 2;
    printf("\"first_ms\": %.4f, \"frames\": %d, ", cpu[0], done - skipped);
    if (trial->plan.count_memory)
        printf("\"steady_allocations\": %ld, ", trial->ledger.calls - warm_calls);
    printf("\"median_ms\": %.4f, \"cpu_median_ms\": %.4f, ",
           summarise_times(wall + skipped, done - skipped).median_ms,
           summarise_times(cpu + skipped, done - skipped).median_ms);
    free(wall);
}

void run_trial(const Plan *plan)
{
    Trial trial = {.plan = *plan};
    const rush_allocator allocator = allocator_of(&trial.ledger);
    const rush_load_config config = {.allocator = plan->count_memory ? &allocator : NULL};
    const double start = cpu_ms();
    require(rush_load_scene(plan->path, &config, &trial.file));
    printf("{\"load_ms\": %.3f, ", cpu_ms() - start);
    const long scene_bytes = trial.ledger.bytes;

    const MotionStyle style = {trial.file.width, trial.file.height, plan->moving, plan->subpixel};
    require(start_motion(trial.file.scene, style, &trial.motion));
    require(rush_renderer_create(trial.file.scene, &plan->renderer, &trial.renderer));
    trial.picture = new_picture(&trial);
    const rush_buffer before = new_picture(&trial);
    require(rush_render(trial.renderer, view_before(plan->job), &before));
    time_job(&trial, &before);

    if (plan->count_memory)
        printf("\"scene_bytes\": %ld, \"renderer_bytes\": %ld, ", scene_bytes,
               trial.ledger.bytes - scene_bytes);
    printf("\"png_bytes\": %zu}\n", trial.png_bytes);
    free(before.pixels);
    free(trial.picture.pixels);
    rush_renderer_destroy(trial.renderer);
    end_motion(&trial.motion);
    rush_close_scene_file(&trial.file);
}
