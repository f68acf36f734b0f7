/* A stable sort that allocates nothing, which qsort does not promise. */
#ifndef RUSH_BASE_SORT_H
#define RUSH_BASE_SORT_H

#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t key;
    const void *item;
} Keyed;

/* `spare` has room for `count` items too. */
void rush_sort(Keyed *items, Keyed *spare, uint32_t count);

/* A key that sorts as the number does. */
static inline uint64_t key_of_number(double number)
{
    uint64_t bits;
    number += 0.0; /* -0 is 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

#endif
