#include "random.h"

uint32_t random_bits(Random *random)
{
    random->state = random->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    const uint64_t mixed = (random->state ^ random->state >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)(mixed >> 32);
}

int32_t random_int(Random *random, int32_t low, int32_t high)
{
    return low + (int32_t)(random_bits(random) % (uint32_t)(high - low + 1));
}

double random_between(Random *random, double low, double high)
{
    return low + (high - low) * (random_bits(random) / 4294967296.0);
}

void random_fill(Random *random, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)random_bits(random);
}
