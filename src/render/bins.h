/* Listing things in the tiles that they touch. */
#ifndef RUSH_RENDER_BINS_H
#define RUSH_RENDER_BINS_H

#include "render/frame.h"

/* The first tile that reaches past a position, or the end of those that start before it. Both are
 * kept within 0..count. */
static inline int32_t first_tile(double pixels, int32_t count)
{
    return (int32_t)clamp(pixels * (1.0 / TILE), 0, count);
}
static inline int32_t end_tile(double pixels, int32_t count)
{
    return count - first_tile(count * TILE - pixels, count);
}

/* `pixels` is from the frame's origin. */
static inline Box tiles_touching(const Frame *frame, Rect pixels)
{
    return (Box){first_tile(pixels.left, frame->columns), first_tile(pixels.top, frame->rows),
                 end_tile(pixels.right, frame->columns), end_tile(pixels.bottom, frame->rows)};
}

/* Makes room for a link in each of these tiles. */
static inline bool reserve_links(Frame *frame, Box tiles)
{
    const size_t count =
        box_is_empty(tiles) ? 0 : (size_t)(tiles.right - tiles.left) * (tiles.bottom - tiles.top);
    return RESERVE(&frame->scene->allocator, frame->links, frame->links.count + count);
}

/* Uses the next link, for which there is room, to put an item at the head of a tile's list; or
 * passes over it, without a branch that would guess badly. */
static inline void link_if(bool wanted, Frame *frame, Tile *tile, TileList list, uint32_t item,
                           uint64_t stamp)
{
    const uint32_t link = frame->links.count++, first = tile->first[list];
    frame->links.items[link] = (Link){item, first};
    tile->first[list] = first + ((link - first) & -(uint32_t)wanted);
    tile->stamp += stamp & -(uint64_t)wanted;
}

#endif
