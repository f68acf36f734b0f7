#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double distance(const uint8_t *a, const uint8_t *b, size_t size)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++) sum += (uint64_t)abs(a[i] - b[i]);
    return (double)sum;
}

/* Libraries round, sample and anti-alias a little differently, so two pictures count as the same if
 * they differ by a small share of what drawing changed. Ours must match each other exactly. */
static bool draw_alike(const Workload *workload, const Entrant *entrants, void **states, int count)
{
    const double allowed_share = 0.04;
    uint8_t *pixels = workload->target.pixels;
    const size_t size = (size_t)(workload->target.stride * workload->target.height);
    restore_target(workload);
    uint8_t *before = memcpy(allocate(size), pixels, size), *first = allocate(size);
    bool alike = true;
    for (int i = 0; i < count; i++) {
        const Library *library = entrants[i].library;
        if (library == &MEMORY) continue;
        library->draw(states[i], workload, &workload->poses[1]);
        if (i == 0) memcpy(first, pixels, size);
        const double share = distance(pixels, first, size) / distance(before, first, size);
        if (!(share <= (library == &RUSHLIGHT ? 0 : allowed_share))) {
            fprintf(stderr, "rushlight-fill: %s draws %s at size %d differently, by %.2f%%\n",
                    library->name, workload->what.name, (int)workload->target.height, share * 100);
            alike = false;
        }
        memcpy(pixels, before, size);
    }
    free(before);
    free(first);
    return alike;
}

static double seconds_for(const Workload *workload, const Library *library, void *state, long draws)
{
    const double start = now();
    for (long i = 0; i < draws; i++)
        library->draw(state, workload, &workload->poses[i % POSE_COUNT]);
    return now() - start;
}

bool measure(const Workload *workload, Entrant *entrants, int count, int rounds)
{
    const double least_seconds = 1e-3;
    void *states[MAX_ENTRANTS];
    long draws[MAX_ENTRANTS];
    for (int i = 0; i < count; i++)
        states[i] = entrants[i].library->open(workload, entrants[i].isa);
    const bool alike = draw_alike(workload, entrants, states, count);

    for (int i = 0; i < count; i++) {
        entrants[i].rate = 0;
        /* Whole cycles of poses, unless they all cost the same. */
        draws[i] = workload->what.kind == BUFFER || workload->what.kind == RADIAL ? 2 : POSE_COUNT;
        while (seconds_for(workload, entrants[i].library, states[i], draws[i]) < least_seconds)
            draws[i] *= 2;
    }
    /* Taking turns spreads the machine's noise over all of them. */
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++) {
            const double seconds = seconds_for(workload, entrants[i].library, states[i], draws[i]);
            entrants[i].rate =
                fmax(entrants[i].rate, workload->pixels * (double)draws[i] / seconds / 1e6);
        }
    }
    for (int i = 0; i < count; i++) entrants[i].library->close(states[i]);
    return alike;
}
