/* The objects of one kind: their slots, generations and order. */
#ifndef RUSH_SCENE_POOL_H
#define RUSH_SCENE_POOL_H

#include "base/sort.h"
#include "scene/index.h"

/* Any of the public ids. Slots are numbered from 1, so that a zeroed id is none. */
typedef struct {
    uint32_t index, generation;
} Id;

#define ID(public_id) ((Id){(public_id).index, (public_id).generation})

static inline bool is_set(Id id) { return id.index != 0 || id.generation != 0; }
static inline bool same_id(Id a, Id b)
{
    return a.index == b.index && a.generation == b.generation;
}

/* The first member of every object. */
typedef struct {
    Id id;                   /* the generation is odd while the slot is in use */
    uint32_t earlier, later; /* slots in order of adding; `later` also links the free ones */
    uint64_t added;          /* the scene's revision when it was added */
    uint64_t revision;       /* and when it last changed */
    Rect bounds;             /* world units */
} Object;

typedef struct {
    uint8_t *slots;
    size_t slot_size;
    uint32_t room, used, count;
    uint32_t first, last, first_free;
    SpatialIndex index;
} Pool;

static inline void *pool_at(const Pool *pool, uint32_t index)
{
    return pool->slots + index * pool->slot_size;
}

/* NULL unless the id names a living object. */
static inline void *pool_find(const Pool *pool, Id id)
{
    if (id.index == 0 || id.index > pool->used || id.generation % 2 == 0) return NULL;
    Object *object = pool_at(pool, id.index);
    return object->id.generation == id.generation ? object : NULL;
}

/* Makes room for one more, which may move the objects. False when out of memory. */
bool rush_pool_reserve(const rush_allocator *allocator, Pool *pool);

/* After rush_pool_reserve(). All but the Object is zeroed. */
void *rush_pool_add(Pool *pool, uint64_t revision);
void rush_pool_remove(Pool *pool, Object *object);
void rush_pool_release(const rush_allocator *allocator, Pool *pool);

/* The one added after `id`, or the first for a zeroed id; NULL at the end or for a stale id. */
const Object *rush_pool_next(const Pool *pool, Id id);

/* The result of a search, with the room to make it. It starts zeroed. */
typedef struct {
    Numbers numbers;
    ARRAY(Keyed) objects, spare;
} Search;

/* Finds the enabled objects that touch `area`, in order of adding. False when out of memory. */
bool rush_pool_search(const rush_allocator *allocator, const Pool *pool, Rect area, Search *search);
/* The same, of those for which `wanted` is true. It is asked before they are sorted. */
bool rush_pool_filter(const rush_allocator *allocator, const Pool *pool, Rect area,
                      bool (*wanted)(const void *object, const void *context), const void *context,
                      Search *search);
void rush_search_release(const rush_allocator *allocator, Search *search);

#endif
