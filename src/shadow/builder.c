#include "shadow/builder.h"

void rush_sort_order(ShadowBuilder *builder)
{
    builder->failed |= !RESERVE(&builder->scene->allocator, builder->spare, builder->order.count);
    if (builder->failed) builder->order.count = 0;
    rush_sort(builder->order.items, builder->spare.items, builder->order.count);
}

static void fill_bounds(BoundsBlock *blocks, const Rect *bounds, uint32_t count)
{
    /* Clang 14 miscompiles this loop if it ends by testing i % BOUNDS_BLOCK. */
    const uint32_t padded = (count + BOUNDS_BLOCK - 1) / BOUNDS_BLOCK * BOUNDS_BLOCK;
    for (uint32_t i = 0; i < padded; i++) {
        const Rect r = i < count ? bounds[i] : (Rect){INFINITY, INFINITY, -INFINITY, -INFINITY};
        BoundsBlock *block = &blocks[i / BOUNDS_BLOCK];
        block->left[i % BOUNDS_BLOCK] = (float)r.left;
        block->top[i % BOUNDS_BLOCK] = (float)r.top;
        block->right[i % BOUNDS_BLOCK] = (float)r.right;
        block->bottom[i % BOUNDS_BLOCK] = (float)r.bottom;
    }
}

ShapeList rush_finish_list(ShadowBuilder *builder, Arena *arena)
{
    const uint32_t count = builder->bounds.count;
    const bool of_wedges = builder->wedges.count > 0;
    builder->bounds.count = builder->wedges.count = builder->decals.count = 0;
    if (count == 0 || builder->failed) return (ShapeList){0};

    const size_t blocks = (count + BOUNDS_BLOCK - 1) / BOUNDS_BLOCK;
    const size_t bytes = count * (of_wedges ? sizeof(Wedge) : sizeof(Decal));
    BoundsBlock *bounds =
        rush_arena_take(&builder->scene->allocator, arena, blocks * sizeof *bounds + bytes);
    if (!bounds) {
        builder->failed = true;
        return (ShapeList){0};
    }
    fill_bounds(bounds, builder->bounds.items, count);
    memcpy(bounds + blocks, of_wedges ? (void *)builder->wedges.items : builder->decals.items,
           bytes);
    return (ShapeList){bounds + blocks, bounds, count};
}

void rush_builder_release(const rush_allocator *allocator, ShadowBuilder *builder)
{
    const void *const arrays[] = {
        builder->edges.items,         builder->arcs.items,   builder->sectors.items,
        builder->later_sectors.items, builder->walls.items,  builder->silhouettes.items,
        builder->spans.items,         builder->order.items,  builder->spare.items,
        builder->numbers.items,       builder->wedges.items, builder->decals.items,
        builder->bounds.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) rush_release(allocator, arrays[i]);
}
