/* A frame is what is visible in one view of the scene, listed tile by tile.
 *
 * Tiles are fixed to the world's pixel grid and are always computed whole, from objects chosen by
 * their reach alone. So a tile's bytes do not depend on where it is on the screen. */
#ifndef RUSH_RENDER_FRAME_H
#define RUSH_RENDER_FRAME_H

#include "render/kernels.h"
#include "shine/halo.h"
#include "shine/shine.h"

/* A ground, a wall or a highlight. */
typedef struct {
    const Object *object;
    const rush_art *art; /* NULL for a highlight */
    const Wall *wall;    /* NULL unless it is one */
    Box box;             /* from the frame's origin */
    WallMask mask;
    uint16_t ambient[3]; /* of a wall */
} Receiver;

typedef struct {
    _Alignas(CACHE_LINE) const
        LampShadows *shadows; /* NULL if it has none, or no tile needs them */
    Shine shine;
    Lamp lamp;
    Neighbours near;
    Box block;        /* the pixels that a directional lamp lights */
    Box tiles;        /* those that it is listed in lie within these */
    Box ground_tiles; /* it has a visit for each of these, or for each group of them */
    uint32_t first_visit;
} Source;

/* Walls are listed from the front, and everything else in the order in which it is drawn. */
typedef enum {
    TILE_GROUNDS,
    TILE_WALLS,
    TILE_GROUND_LAMPS,
    TILE_WALL_LAMPS,
    TILE_HIGHLIGHTS,
    TILE_VIEW_CONES,
    TILE_LISTS
} TileList;

typedef enum { DRAW, DRAW_AND_KEEP, REUSE } Plan;

typedef struct {
    uint64_t stamp;             /* changes whenever the tile's lightmap may have */
    uint32_t first[TILE_LISTS]; /* links; 0 ends a list */
    uint32_t wall_count;
    bool has_lit_wall;
    uint8_t plan;
} Tile;

typedef struct {
    uint32_t item, next; /* the item is a receiver or a source, by number */
} Link;

typedef struct {
    Halo halo;
    double deviation; /* for which it was made */
} KeptHalo;

/* It starts with only its scene and kernels set, and keeps its room from frame to frame. */
typedef struct {
    const rush_scene *scene;
    const Kernels *kernels;
    PixelGrid grid;
    uint64_t stamp;       /* changes with the grid, and with whatever else could change any pixel */
    uint16_t ambient[3];  /* of the ground */
    float inverse_aspect; /* of the ground */
    Vec2 origin;          /* of the first tile, in the grid */
    Box view;             /* the target's pixels, from the origin */
    Box shown;            /* the tiles that hold any of those */
    int32_t columns, rows;
    int32_t group; /* the ground is lit in squares of this many tiles, with one tile's samples */
    uint32_t most_walls; /* in any tile */
    bool has_lit_wall;   /* some tile has */
    bool has_casters;    /* some source has */

    ARRAY(Tile) tiles;
    ARRAY(Link) links;
    ARRAY(Visit) visits; /* beside the links, for those that list sources */
    ARRAY(Receiver) receivers;
    ARRAY(Source) sources;
    KeptHalo halo, group_halo;
    Search search;
} Frame;

/* The steps that make a frame, in order. Each source's neighbours must be found before the last.
 * False when out of memory. */
bool rush_lay_out_frame(Frame *frame, rush_viewport viewport, int32_t width, int32_t height);
bool rush_gather_lamps(Frame *frame, bool lights, bool view_cones);
bool rush_gather_receivers(Frame *frame, bool highlights);
bool rush_bin_lamps(Frame *frame);

void rush_frame_release(const rush_allocator *allocator, Frame *frame);

static inline Tile *tile_at(const Frame *frame, int32_t column, int32_t row)
{
    return &frame->tiles.items[row * frame->columns + column];
}

static inline Visit visit_at(const Frame *frame, const Link *link)
{
    return frame->visits.items[link - frame->links.items];
}

static inline bool is_view_cone(const Source *source)
{
    return source->lamp.light && source->lamp.light->def.view_cone;
}

static inline TileList lamps_on(Layer layer)
{
    return layer == GROUND ? TILE_GROUND_LAMPS : TILE_WALL_LAMPS;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot have them */
#define FOR_EACH_LINK(link, frame, tile, list)                                                     \
    for (const Link *link = &(frame)->links.items[(tile)->first[list]];                            \
         link != (frame)->links.items; link = &(frame)->links.items[link->next])

/* NOLINTEND(bugprone-macro-parentheses) */

/* A group's samples lie on its edges, so that neighbours join up when they are enlarged. */
static inline double group_step(const Frame *frame)
{
    return frame->group == 1 ? 1 : frame->group * TILE / (TILE - 1.0);
}

/* The distance from a shadow at which its halo can be seen, in pixels. */
static inline double halo_margin(const Frame *frame)
{
    return halo_reach(halo_deviation(&frame->scene->options) * frame->grid.scale /
                      group_step(frame)) *
           group_step(frame);
}

/* All the tiles and a margin in pixels, in world units. */
static inline Rect world_in_frame(const Frame *frame, double margin)
{
    return rect_to_world(
        frame->grid,
        rect_grown(rect_at(frame->origin, (Vec2){frame->columns * TILE, frame->rows * TILE}),
                   margin));
}

static inline const Halo *halo_in(const KeptHalo *kept)
{
    return kept->deviation > 0 ? &kept->halo : NULL;
}

/* Notes, in the source's visits to the ground, which tiles its shadows touch or hide. */
void rush_survey_shadows(const Frame *frame, const Source *source);

#endif
