#include "scene/index.h"

#include <string.h>

typedef enum { IN_BUCKET, IN_LEVEL } List;

typedef struct IndexEntry {
    Rect bounds;
    uint64_t cell;
    uint32_t next[2], previous[2]; /* by List */
    uint8_t level;
    bool filed;
} Entry;

/* Cells grow fourfold from level to level, from 2^SMALLEST_CELL world units. */
enum { SMALLEST_CELL = -17 };

static double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static uint8_t level_for(Rect bounds)
{
    const double size = max(bounds.right - bounds.left, bounds.bottom - bounds.top);
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const int32_t exponent = (int32_t)(bits >> 52 & 2047) - 1023;
    return (uint8_t)clamp_int((exponent + 3 - SMALLEST_CELL) / 2, 0, INDEX_LEVELS - 1);
}

static int cell_exponent(int level) { return SMALLEST_CELL + 2 * level; }

static int64_t cell_along(double position, int level)
{
    return floor_to_int(clamp(position * power_of_two(-cell_exponent(level)), -0x1p61, 0x1p61));
}

static uint64_t cell_key(int level, int64_t x, int64_t y)
{
    return (uint64_t)x * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)y * UINT64_C(0xc2b2ae3d27d4eb4f) +
           (uint64_t)level * UINT64_C(0x165667b19e3779f9);
}

static uint32_t *bucket_of(const SpatialIndex *index, uint64_t cell)
{
    return &index->buckets[cell >> (64 - index->bucket_bits)];
}

static void join(SpatialIndex *index, uint32_t *first, uint32_t number, List list)
{
    index->entries[number].previous[list] = 0;
    index->entries[number].next[list] = *first;
    if (*first) index->entries[*first].previous[list] = number;
    *first = number;
}

static void leave(SpatialIndex *index, uint32_t *first, uint32_t number, List list)
{
    const uint32_t next = index->entries[number].next[list],
                   previous = index->entries[number].previous[list];
    *(previous ? &index->entries[previous].next[list] : first) = next;
    if (next) index->entries[next].previous[list] = previous;
}

bool rush_index_reserve(const rush_allocator *allocator, SpatialIndex *index, uint32_t room)
{
    if (room <= index->room) return true;
    SpatialIndex grown = *index;
    grown.room = room;
    while (UINT32_C(1) << grown.bucket_bits < 2 * room) grown.bucket_bits++;
    grown.entries = rush_allocate_zeroed(allocator, room, sizeof(Entry));
    grown.buckets =
        rush_allocate_zeroed(allocator, (size_t)1 << grown.bucket_bits, sizeof(uint32_t));
    if (!grown.entries || !grown.buckets) {
        rush_index_release(allocator, &grown);
        return false;
    }
    for (uint32_t number = 1; number < index->room; number++) {
        grown.entries[number] = index->entries[number];
        if (grown.entries[number].filed)
            join(&grown, bucket_of(&grown, grown.entries[number].cell), number, IN_BUCKET);
    }
    rush_index_release(allocator, index);
    *index = grown;
    return true;
}

void rush_index_release(const rush_allocator *allocator, SpatialIndex *index)
{
    rush_release(allocator, index->entries);
    rush_release(allocator, index->buckets);
}

void rush_index_drop(SpatialIndex *index, uint32_t number)
{
    Entry *entry = &index->entries[number];
    if (!entry->filed) return;
    entry->filed = false;
    leave(index, bucket_of(index, entry->cell), number, IN_BUCKET);
    leave(index, &index->levels[entry->level].first, number, IN_LEVEL);
    if (--index->levels[entry->level].count == 0)
        index->levels_in_use &= ~(UINT32_C(1) << entry->level);
}

void rush_index_file(SpatialIndex *index, uint32_t number, Rect bounds)
{
    Entry *entry = &index->entries[number];
    const uint8_t level = level_for(bounds);
    const uint64_t cell =
        cell_key(level, cell_along(bounds.left, level), cell_along(bounds.top, level));
    entry->bounds = bounds;
    if (entry->filed && entry->cell == cell && entry->level == level) return;

    rush_index_drop(index, number);
    entry->cell = cell;
    entry->level = level;
    entry->filed = true;
    join(index, bucket_of(index, cell), number, IN_BUCKET);
    join(index, &index->levels[level].first, number, IN_LEVEL);
    index->levels[level].count++;
    index->levels_in_use |= UINT32_C(1) << level;
}

/* The lists of entries that are still to be walked. They take turns, so that the cache misses of
 * one overlap with the others'. */
enum { MOST_CHAINS = 64 };
typedef struct {
    uint32_t numbers[MOST_CHAINS];
    uint64_t cells[MOST_CHAINS];
} Chains;

/* Here and below, items are kept or not without a branch, which would guess badly. */
static inline void add_chain(Chains *chains, uint32_t *count, uint32_t number, uint64_t cell)
{
    chains->numbers[*count] = number;
    chains->cells[*count] = cell;
    *count += number != 0;
}

/* Takes the entries of the chains' cells, or with IN_LEVEL all of their entries. */
static inline bool collect(const rush_allocator *allocator, const SpatialIndex *index,
                           Chains *chains, uint32_t count, List list, Rect area, Numbers *found)
{
    while (count > 0) {
        if (!RESERVE(allocator, *found, found->count + count)) return false;
        uint32_t kept = found->count, unfinished = 0;
        for (uint32_t i = 0; i < count; i++) {
            const Entry *entry = &index->entries[chains->numbers[i]];
            found->items[kept] = chains->numbers[i];
            kept += rects_touch(entry->bounds, area) &
                    (list == IN_LEVEL || entry->cell == chains->cells[i]);
            add_chain(chains, &unfinished, entry->next[list], chains->cells[i]);
        }
        found->count = kept;
        count = unfinished;
    }
    return true;
}

static bool search_level(const rush_allocator *allocator, const SpatialIndex *index, int level,
                         Rect area, Numbers *found)
{
    const double overhang = power_of_two(cell_exponent(level) - 1);
    const int64_t left = cell_along(area.left - overhang, level),
                  right = cell_along(area.right, level);
    const int64_t top = cell_along(area.top - overhang, level),
                  bottom = cell_along(area.bottom, level);
    Chains chains;
    uint32_t count = 0;
    if ((double)(right - left + 1) * (double)(bottom - top + 1) >= index->levels[level].count) {
        add_chain(&chains, &count, index->levels[level].first, 0);
        return collect(allocator, index, &chains, count, IN_LEVEL, area, found);
    }
    for (int64_t y = top; y <= bottom; y++)
        for (int64_t x = left; x <= right; x++) {
            const uint64_t cell = cell_key(level, x, y);
            add_chain(&chains, &count, *bucket_of(index, cell), cell);
            if (count < MOST_CHAINS) continue;
            if (!collect(allocator, index, &chains, count, IN_BUCKET, area, found)) return false;
            count = 0;
        }
    return collect(allocator, index, &chains, count, IN_BUCKET, area, found);
}

bool rush_index_find(const rush_allocator *allocator, const SpatialIndex *index, Rect area,
                     Numbers *found)
{
    found->count = 0;
    for (uint32_t levels = index->levels_in_use; levels; levels &= levels - 1)
        if (!search_level(allocator, index, __builtin_ctz(levels), area, found)) return false;
    return true;
}
