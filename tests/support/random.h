/* Seeded numbers that are the same everywhere. C leaves the order of arguments, operands and
 * initializers open, so draw only one number in each statement. */
#ifndef RUSH_TESTS_RANDOM_H
#define RUSH_TESTS_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A seeded generator: (Random){seed}. */
typedef struct {
    uint64_t state;
} Random;

uint32_t random_bits(Random *random);
int32_t random_int(Random *random, int32_t low, int32_t high); /* both included */
double random_between(Random *random, double low, double high);
void random_fill(Random *random, void *bytes, size_t size);

static inline bool one_in(Random *random, int32_t n) { return random_int(random, 1, n) == 1; }

#endif
