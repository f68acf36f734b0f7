#include "scene/pool.h"

static Object *object_at(const Pool *pool, uint32_t index) { return pool_at(pool, index); }

bool rush_pool_reserve(const rush_allocator *allocator, Pool *pool)
{
    if (pool->first_free) return true;
    const uint32_t filled = pool->slots ? pool->used + 1 : 0;
    if (pool->used + 2 > pool->room &&
        !rush_grow(allocator, &pool->slots, &pool->room, filled, pool->used + 2, pool->slot_size))
        return false;
    return rush_index_reserve(allocator, &pool->index, pool->room);
}

void *rush_pool_add(Pool *pool, uint64_t revision)
{
    Id id = {pool->first_free, 1};
    if (id.index) {
        id.generation = object_at(pool, id.index)->id.generation + 1;
        pool->first_free = object_at(pool, id.index)->later;
    } else {
        id.index = ++pool->used;
    }
    Object *object = memset(pool_at(pool, id.index), 0, pool->slot_size);
    *object = (Object){.id = id, .earlier = pool->last, .added = revision, .revision = revision};
    *(pool->last ? &object_at(pool, pool->last)->later : &pool->first) = id.index;
    pool->last = id.index;
    pool->count++;
    return object;
}

void rush_pool_remove(Pool *pool, Object *object)
{
    rush_index_drop(&pool->index, object->id.index);
    *(object->earlier ? &object_at(pool, object->earlier)->later : &pool->first) = object->later;
    *(object->later ? &object_at(pool, object->later)->earlier : &pool->last) = object->earlier;
    pool->count--;
    if (++object->id.generation == 0) return; /* retired, so that no id ever comes back */
    object->later = pool->first_free;
    pool->first_free = object->id.index;
}

void rush_pool_release(const rush_allocator *allocator, Pool *pool)
{
    rush_release(allocator, pool->slots);
    rush_index_release(allocator, &pool->index);
}

const Object *rush_pool_next(const Pool *pool, Id id)
{
    const Object *current = pool_find(pool, id);
    const uint32_t next = current ? current->later : is_set(id) ? 0 : pool->first;
    return next ? pool_at(pool, next) : NULL;
}

bool rush_pool_search(const rush_allocator *allocator, const Pool *pool, Rect area, Search *search)
{
    return rush_pool_filter(allocator, pool, area, NULL, NULL, search);
}

bool rush_pool_filter(const rush_allocator *allocator, const Pool *pool, Rect area,
                      bool (*wanted)(const void *object, const void *context), const void *context,
                      Search *search)
{
    search->objects.count = 0;
    if (!rush_index_find(allocator, &pool->index, area, &search->numbers)) return false;
    const uint32_t count = search->numbers.count;
    if (!RESERVE(allocator, search->objects, count) || !RESERVE(allocator, search->spare, count))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Object *object = pool_at(pool, search->numbers.items[i]);
        search->objects.items[kept] = (Keyed){object->added, object};
        kept += !wanted || wanted(object, context);
    }
    search->objects.count = kept;
    rush_sort(search->objects.items, search->spare.items, kept);
    return true;
}

void rush_search_release(const rush_allocator *allocator, Search *search)
{
    rush_release(allocator, search->numbers.items);
    rush_release(allocator, search->objects.items);
    rush_release(allocator, search->spare.items);
}
