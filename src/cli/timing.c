#include "timing.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int by_value(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

Timing summarise_times(double *ms, int32_t count)
{
    qsort(ms, (size_t)count, sizeof *ms, by_value);
    return (Timing){ms[count / 2], ms[0], ms[((int64_t)count * 99 + 99) / 100 - 1]};
}

static rush_status run_frames(const TimedRun *run, const rush_buffer *picture, void *unlit,
                              double *ms)
{
    const size_t size = (size_t)picture->stride * (size_t)picture->height;
    memset(picture->pixels, 0xff, size);
    rush_status status = rush_render(run->renderer, RUSH_VIEW_UNLIT, picture);
    memcpy(unlit, picture->pixels, size);
    for (int32_t i = 0; i < WARM_UP_FRAMES + run->frames && status.code == RUSH_OK; i++) {
        memcpy(picture->pixels, unlit, size);
        const double start = now_ms();
        status = run->update(run->user, i);
        if (status.code == RUSH_OK) status = rush_light_picture(run->renderer, picture);
        ms[i] = now_ms() - start;
    }
    return status;
}

rush_status time_frames(const TimedRun *run, Timing *timing)
{
    enum { CACHE_LINE = 64 }; /* where a window system's framebuffer starts */
    const size_t size = 4 * (size_t)run->width * (size_t)run->height;
    char *block = malloc(size + CACHE_LINE);
    void *unlit = malloc(size);
    double *ms = calloc(WARM_UP_FRAMES + (size_t)run->frames, sizeof *ms);
    rush_status status = {RUSH_ERROR_MEMORY, NULL, "out of memory"};
    if (block && unlit && ms) {
        const rush_buffer picture = {block + -(uintptr_t)block % CACHE_LINE, run->width,
                                     run->height, 4 * (ptrdiff_t)run->width, RUSH_FORMAT_BGRX8};
        status = run_frames(run, &picture, unlit, ms);
        *timing = summarise_times(ms + WARM_UP_FRAMES, run->frames);
    }
    free(block);
    free(unlit);
    free(ms);
    return status;
}
