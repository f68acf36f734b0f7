/* Seeded random drawing, through the public API alone. It needs no test library, so a program for
 * another platform can check the hash too. */
#ifndef RUSH_TESTS_RASTER_SCRIBBLE_H
#define RUSH_TESTS_RASTER_SCRIBBLE_H

#include <rushlight/raster.h>

/* Fills both buffers with noise, and then makes `count` random calls on the target. */
rush_status scribble(const rush_buffer *target, const rush_buffer *image, rush_isa isa,
                     uint64_t seed, int count);

/* Of scribbles on every format; 0 if a call fails. Every platform must give SCRIBBLE_HASH. */
uint64_t hash_of_scribbles(rush_isa isa);

#define SCRIBBLE_HASH UINT64_C(0x6bc83cbdb7bb7393)

#endif
