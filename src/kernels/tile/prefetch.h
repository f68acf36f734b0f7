/* Asking for the picture ahead of need. */
#ifndef RUSH_KERNELS_PREFETCH_H
#define RUSH_KERNELS_PREFETCH_H

#include "kernels/tile/fractions.h"

/* The next tile's part of a row, which then arrives while that tile's light is being computed. It
 * may be past the buffer, where no pointer may be formed, but prefetching never faults. */
INLINE void prefetch_next_tile(const uint8_t *row, uintptr_t pixel_size)
{
    const uintptr_t width = pixel_size * TILE;
    for (uintptr_t offset = width + CACHE_LINE - 1; offset < 2 * width; offset += CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)row + offset), 1);
}

#endif
