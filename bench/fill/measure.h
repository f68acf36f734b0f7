/* Checking and timing several libraries on one workload. */
#ifndef RUSH_BENCH_FILL_MEASURE_H
#define RUSH_BENCH_FILL_MEASURE_H

#include "library.h"

typedef struct {
    const Library *library;
    rush_isa isa;
    double rate; /* megapixels a second */
} Entrant;

enum { MAX_ENTRANTS = RUSH_ISA_COUNT + 3 };

/* Sets each entrant's rate to its best over the rounds. False, after saying so, if one of them
 * draws another picture than the first does. */
bool measure(const Workload *workload, Entrant *entrants, int count, int rounds);

#endif
