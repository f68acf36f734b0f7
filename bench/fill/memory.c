/* No drawing: the least that it takes to read a case's buffers and write its target. */
#include "library.h"

#include <stdlib.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

/* The targets' rows have no gaps, so each buffer is one run. */
WIDEST_VECTORS static void touch(uint32_t *restrict target, const uint32_t *restrict source,
                                 size_t count)
{
    if (source)
        for (size_t i = 0; i < count; i++) target[i] += source[i];
    else
        for (size_t i = 0; i < count; i++) target[i] += 1;
}

static void *open_nothing(const Workload *workload, rush_isa isa)
{
    (void)workload;
    (void)isa;
    return NULL;
}

static void draw(void *state, const Workload *workload, const Pose *pose)
{
    (void)state;
    (void)pose;
    uint32_t *target = workload->target.pixels;
    const rush_buffer *image = &workload->image;
    const size_t count = (size_t)workload->pixels;
    const Kind kind = workload->what.kind;
    const size_t texels =
        kind == BUFFER || kind == SPRITE ? (size_t)image->width * (size_t)image->height : 0;
    if (texels > 0) touch(target, image->pixels, texels);
    if (count > texels) touch(target + texels, NULL, count - texels);
}

const Library MEMORY = {"memory", open_nothing, draw, free};
