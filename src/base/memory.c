#include "base/memory.h"

#include "base/status.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_with_malloc(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *block)
{
    (void)user;
    free(block);
}

rush_status rush_choose_allocator(const rush_allocator *wanted, rush_allocator *chosen)
{
    if (wanted && !wanted->allocate != !wanted->release)
        return rush_fail(RUSH_ERROR_ARGUMENT, "allocator", "needs both functions or neither");
    *chosen = wanted && wanted->allocate
                  ? *wanted
                  : (rush_allocator){allocate_with_malloc, release_with_free, NULL};
    return success();
}

/* The byte before an aligned block says how far back the allocator's own block starts. */
void *rush_allocate(const rush_allocator *allocator, size_t count, size_t size)
{
    if (size != 0 && count > (SIZE_MAX - CACHE_LINE) / size) return NULL;
    uint8_t *raw = allocator->allocate(allocator->user, count * size + CACHE_LINE);
    if (!raw) return NULL;
    const uint8_t padding = (uint8_t)(CACHE_LINE - (uintptr_t)raw % CACHE_LINE);
    raw[padding - 1] = padding;
    return raw + padding;
}

void rush_release(const rush_allocator *allocator, const void *block)
{
    uint8_t *aligned = (uint8_t *)block;
    if (aligned) allocator->release(allocator->user, aligned - aligned[-1]);
}

void *rush_allocate_zeroed(const rush_allocator *allocator, size_t count, size_t size)
{
    void *block = rush_allocate(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *rush_duplicate(const rush_allocator *allocator, const void *items, size_t count, size_t size)
{
    void *block = rush_allocate(allocator, count, size);
    return block ? memcpy(block, items, count * size) : NULL;
}

bool rush_grow(const rush_allocator *allocator, void *items, uint32_t *room, uint32_t count,
               size_t wanted, size_t size)
{
    /* Generous, so that a scene in motion soon stops setting new records. */
    enum { LEAST_BYTES = 4096 };
    if (wanted > UINT32_MAX / 2) return false;
    const size_t new_room = wanted + wanted / 2 + LEAST_BYTES / size;
    void *old, *grown = rush_allocate(allocator, new_room, size);
    if (!grown) return false;
    memcpy(&old, items, sizeof old);
    if (count > 0) memcpy(grown, old, count * size);
    rush_release(allocator, old);
    memcpy(items, &grown, sizeof grown);
    *room = (uint32_t)new_room;
    return true;
}

struct ArenaBlock {
    struct ArenaBlock *next;
    size_t size;
    _Alignas(CACHE_LINE) uint8_t bytes[];
};

static struct ArenaBlock *new_block(const rush_allocator *allocator, size_t size)
{
    struct ArenaBlock *block = rush_allocate(allocator, 1, sizeof *block + size);
    if (block) *block = (struct ArenaBlock){.size = size};
    return block;
}

void *rush_arena_take(const rush_allocator *allocator, Arena *arena, size_t size)
{
    enum { LEAST_BLOCK = 128 * 1024 };
    size = (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    while (!arena->current || size > arena->current->size - arena->used) {
        struct ArenaBlock **next = arena->current ? &arena->current->next : &arena->first;
        const size_t before = arena->current ? arena->current->size : LEAST_BLOCK;
        if (!*next) *next = new_block(allocator, before + before / 2 + size);
        if (!*next) return NULL;
        arena->current = *next;
        arena->used = 0;
    }
    arena->used += size;
    return arena->current->bytes + arena->used - size;
}

void rush_arena_reset(Arena *arena) { *arena = (Arena){.first = arena->first}; }

void rush_arena_release(const rush_allocator *allocator, Arena *arena)
{
    for (struct ArenaBlock *block = arena->first, *next; block; block = next) {
        next = block->next;
        rush_release(allocator, block);
    }
    *arena = (Arena){0};
}
