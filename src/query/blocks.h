/* What a query remembers until its scene changes: the lamps in each square of the world that it has
 * been asked about, and their shadows once a point has needed them. */
#ifndef RUSH_QUERY_BLOCKS_H
#define RUSH_QUERY_BLOCKS_H

#include "shine/shine.h"

enum { BLOCK = 256 }; /* pixels */

typedef struct KeptLamp {
    Shine shine;
    /* NULL until cast. The ground's are kept apart because they are much the quicker to cast. */
    const LampShadows *on_ground, *on_walls;
    struct KeptLamp *next; /* in its bucket */
    Lamp lamp;
} KeptLamp;

typedef struct Block {
    Vec2 corner;            /* in the grid */
    KeptLamp **lamps;       /* in the order in which the renderer adds them up */
    const Ground **grounds; /* in order of adding; none unless one of them is emissive */
    uint32_t lamp_count, ground_count;
    struct Block *next; /* in its bucket */
} Block;

enum { BUCKETS = 256 };

/* It starts zeroed. */
typedef struct {
    uint64_t revision; /* of the scene that they were made from */
    double time;
    Arena arena;
    uint32_t kept; /* blocks and sets of shadows, as a measure of the arena's size */
    Block *blocks[BUCKETS];
    KeptLamp *lamps[BUCKETS];
} Blocks;

static inline Vec2 corner_of_block(Vec2 in_grid)
{
    return (Vec2){(double)(floor_to_int(in_grid.x / BLOCK) * BLOCK),
                  (double)(floor_to_int(in_grid.y / BLOCK) * BLOCK)};
}

void rush_forget_blocks(Blocks *blocks);

/* These give NULL when out of memory. A call to the first may forget all that came before it. */
const Block *rush_block_at(rush_query *query, Vec2 corner);
KeptLamp *rush_keep_lamp(rush_query *query, const Light *light);
const LampShadows *rush_shadows_of(rush_query *query, KeptLamp *kept, bool on_walls);

#endif
