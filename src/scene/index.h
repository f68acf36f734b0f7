/* Finds the rectangles near a place, in time that does not depend on the world's size or units.
 *
 * Each rectangle is filed by its top left corner in a grid whose cells are at least twice its size.
 * There is a grid for every size, and all their cells share one hash table. */
#ifndef RUSH_SCENE_INDEX_H
#define RUSH_SCENE_INDEX_H

#include "base/geometry.h"
#include "base/memory.h"

enum { INDEX_LEVELS = 30 };

/* Entries are numbered from 1, so that 0 ends a list. */
typedef struct {
    struct IndexEntry *entries;
    uint32_t room;
    uint32_t *buckets;
    int bucket_bits;
    uint32_t levels_in_use; /* a bit each */
    struct {
        uint32_t first, count;
    } levels[INDEX_LEVELS];
} SpatialIndex;

typedef ARRAY(uint32_t) Numbers;

/* Makes room for entries numbered below `room`. After that, filing them cannot fail. */
bool rush_index_reserve(const rush_allocator *allocator, SpatialIndex *index, uint32_t room);
void rush_index_release(const rush_allocator *allocator, SpatialIndex *index);

/* Adds the entry, or moves it. */
void rush_index_file(SpatialIndex *index, uint32_t number, Rect bounds);
void rush_index_drop(SpatialIndex *index, uint32_t number);

/* Replaces `found` with the entries that touch `area`, in no order. False when out of memory. */
bool rush_index_find(const rush_allocator *allocator, const SpatialIndex *index, Rect area,
                     Numbers *found);

#endif
