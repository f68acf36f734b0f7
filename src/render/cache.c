#include "render/cache.h"

static bool make_room(const rush_allocator *allocator, Cache *cache, size_t entries, size_t pixels)
{
    if (entries <= cache->entry_room && pixels <= cache->pixel_room &&
        2 * pixels > cache->pixel_room)
        return true;
    rush_cache_release(allocator, cache);
    cache->entries = rush_allocate(allocator, entries, sizeof *cache->entries);
    cache->pixels = rush_allocate(allocator, pixels, sizeof *cache->pixels);
    if (!cache->entries || !cache->pixels) return false;
    cache->entry_room = entries;
    cache->pixel_room = pixels;
    return true;
}

static bool fit(Cache *cache, const Frame *frame)
{
    const Box view = frame->view;
    const int32_t columns = (view.right - view.left + 2 * TILE - 2) / TILE,
                  rows = (view.bottom - view.top + 2 * TILE - 2) / TILE;
    const bool with_beams = needs_beams(&frame->scene->options);
    if (columns == cache->columns && rows == cache->rows && with_beams == cache->with_beams)
        return true;

    /* One more, since lighting the edge of a picture reads a little past a tile. */
    const size_t count = (size_t)columns * rows, each = with_beams ? 2 : 1;
    if (!make_room(&frame->scene->allocator, cache, count, count * each + 1)) return false;
    for (size_t i = 0; i < count; i++)
        cache->entries[i] =
            (CacheEntry){.light = {.lightmap = &cache->pixels[i * each],
                                   .beams = with_beams ? &cache->pixels[i * each + 1] : NULL}};
    cache->columns = columns;
    cache->rows = rows;
    cache->with_beams = with_beams;
    return true;
}

static int32_t wrapped(int64_t tile, int32_t count)
{
    return (int32_t)((tile % count + count) % count);
}

bool rush_plan_tiles(Cache *cache, Frame *frame, bool blue_first, bool keep_all)
{
    if (!fit(cache, frame)) return false;
    const int64_t left = (int64_t)(frame->origin.x / TILE), top = (int64_t)(frame->origin.y / TILE);
    cache->first_column = wrapped(left, cache->columns);
    cache->first_row = wrapped(top, cache->rows);

    const uint64_t common = scramble(frame->stamp) + blue_first;
    for (int32_t row = frame->shown.top; row < frame->shown.bottom; row++) {
        const uint64_t in_row = scramble(scramble(common) + (uint64_t)(top + row));
        for (int32_t column = frame->shown.left; column < frame->shown.right; column++) {
            Tile *tile = tile_at(frame, column, row);
            CacheEntry *entry = entry_at(cache, column, row);
            /* A group's lamps are listed in its first tile. */
            const Tile *first = tile_at(frame, column & -frame->group, row & -frame->group);
            const uint64_t stamp =
                tile->stamp + 2 * first->stamp + in_row + (uint64_t)(left + column);
            const bool same = stamp == entry->stamp;
            entry->stamp = stamp;
            entry->filled &= same;
            tile->plan = entry->filled ? REUSE : same || keep_all ? DRAW_AND_KEEP : DRAW;
        }
    }
    return true;
}

void rush_cache_release(const rush_allocator *allocator, Cache *cache)
{
    rush_release(allocator, cache->entries);
    rush_release(allocator, cache->pixels);
    *cache = (Cache){0};
}
