/* Tiles' lightmaps, kept for as long as their stamps stay the same.
 *
 * A tile is kept only once it has been the same for two frames, so a scene in which everything
 * moves never pays for writing to the cache. */
#ifndef RUSH_RENDER_CACHE_H
#define RUSH_RENDER_CACHE_H

#include "render/frame.h"

/* A tile's light as bytes. */
typedef struct {
    TilePixels *lightmap, *beams; /* `beams` is NULL unless the options need it */
    int32_t stride;               /* TILE, or 0 if the first row serves for all */
    bool opaque;
} TileLight;

typedef struct {
    uint64_t stamp;
    bool filled;
    TileLight light;
} CacheEntry;

/* It starts zeroed. Entries wrap round in both directions, so scrolling moves none. */
typedef struct {
    CacheEntry *entries;
    TilePixels *pixels;
    size_t entry_room, pixel_room;
    int32_t columns, rows;
    bool with_beams;
    int32_t first_column, first_row; /* the entry of the frame's first tile */
} Cache;

static inline bool needs_beams(const rush_options *options)
{
    return options->light_highlight > 0 || options->scene_blend == RUSH_SCENE_BLEND_SHADOW ||
           options->scene_blend == RUSH_SCENE_BLEND_ADDITIVE;
}

/* Sets the plan of each tile that is shown. False when out of memory. */
bool rush_plan_tiles(Cache *cache, Frame *frame, bool blue_first, bool keep_all);
void rush_cache_release(const rush_allocator *allocator, Cache *cache);

static inline CacheEntry *entry_at(const Cache *cache, int32_t column, int32_t row)
{
    row += cache->first_row;
    column += cache->first_column;
    /* Quicker than dividing: each seldom goes round more than once. */
    while (row >= cache->rows) row -= cache->rows;
    while (column >= cache->columns) column -= cache->columns;
    return &cache->entries[row * cache->columns + column];
}

#endif
