/* Blocks from the user's allocator, growing arrays, and arenas. */
#ifndef RUSH_BASE_MEMORY_H
#define RUSH_BASE_MEMORY_H

#include <rushlight/base.h>

enum { CACHE_LINE = 64 };

/* The user's allocator, checked, or malloc and free for NULL or a zeroed one. */
rush_status rush_choose_allocator(const rush_allocator *wanted, rush_allocator *chosen);

/* Aligned to a cache line, and not cleared. NULL when out of memory. */
void *rush_allocate(const rush_allocator *allocator, size_t count, size_t size);
void *rush_allocate_zeroed(const rush_allocator *allocator, size_t count, size_t size);
void *rush_duplicate(const rush_allocator *allocator, const void *items, size_t count, size_t size);
void rush_release(const rush_allocator *allocator, const void *block);

/* A growing array, which starts zeroed. It keeps its room, so steady use allocates nothing. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot have them */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, room;                                                                      \
    }

/* Makes room for `wanted` items in all. False when out of memory, with the array unchanged. */
#define RESERVE(allocator, array, wanted)                                                          \
    ((size_t)(wanted) <= (array).room || rush_grow(allocator, &(array).items, &(array).room,       \
                                                   (array).count, wanted, sizeof *(array).items))

/* Appends an item. False when out of memory. */
#define PUSH(allocator, array, ...)                                                                \
    (RESERVE(allocator, array, (array).count + 1) &&                                               \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

#define FOR_EACH(item, array)                                                                      \
    for (__typeof__(*(array).items) *item = (array).items,                                         \
                                    *item##_end = item ? item + (array).count : item;              \
         item != item##_end; item++)

/* NOLINTEND(bugprone-macro-parentheses) */

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

bool rush_grow(const rush_allocator *allocator, void *items, uint32_t *room, uint32_t count,
               size_t wanted, size_t size);

/* Memory that is handed out piece by piece and taken back all at once. It starts zeroed. */
typedef struct {
    struct ArenaBlock *first, *current;
    size_t used; /* of the current block */
} Arena;

/* Aligned to a cache line. NULL when out of memory. */
void *rush_arena_take(const rush_allocator *allocator, Arena *arena, size_t size);
void rush_arena_reset(Arena *arena); /* keeps the blocks */
void rush_arena_release(const rush_allocator *allocator, Arena *arena);

#endif
