/* What one thread needs to draw a tile, and the steps that it takes. */
#ifndef RUSH_RENDER_WORKER_H
#define RUSH_RENDER_WORKER_H

#include "render/cache.h"

/* A wall in a tile. */
typedef struct {
    const Receiver *receiver;
    Box box;
    /* In the box's rows, how far it is the front wall; NULL if it shows nowhere. */
    const Plane *share;
    uint32_t layers; /* a bit for each layer that has weight where it shows */
} Piece;

/* Which layers a tile's pixels belong to. */
typedef struct {
    uint32_t layers; /* a bit for each that has any weight */
    bool whole;      /* one layer has all the weight everywhere, and the planes are not set */
    bool opaque;
    Box areas[LAYER_COUNT];         /* around each layer's pixels */
    Box lit_areas[LAYER_COUNT];     /* and around those that take light from lamps */
    const Piece *only[LAYER_COUNT]; /* the front wall, where a layer has just one */
    Plane weights[LAYER_COUNT], alpha;
} Cover;

/* One layer's darkness so far: the knots, times the planes if there are any. */
typedef struct {
    Knots knots;
    Channels planes;
    Box rows;                   /* of the planes; whole spans between knots */
    bool has_knots, has_planes; /* whether any lamp has been added to each */
} Darkness;

typedef struct {
    Kernels kernels;
    const Frame *frame;
    const Tile *tile;
    int32_t column, row;

    ARRAY(Piece) pieces; /* from the front */
    ARRAY(Plane) shares;
    Search search;
    Arena neighbours; /* holds the lists that it found for this frame's lamps */
    ShadowBuilder builder;
    Arena arena, last_arena; /* hold the shadows that it made for this frame, and the one before */
    bool failed;

    Cover cover;
    Darkness darkness;
    Channels light;           /* of one lamp, or the ambient or emissive light */
    Channels emissive;        /* of one wall */
    Channels lightmap, beams; /* the layers' darkness, weighed and added up */
    Plane ones, shape, gate, foot;
    Plane visibilities[3]; /* of lamps that are waiting to be added */
    Plane *visibility;     /* the next that is free */

    bool bumpy; /* the tile is shaded by its maps, and the next three are in use */
    Relief relief;
    Paint paint;
    Plane chosen[LAYER_COUNT];

    const Tile *group; /* the first tile of the group whose ground is in `group_darkness` */
    Darkness group_darkness;

    TilePixels bytes[2], picture, sampled, maps[2];
} Worker;

static inline const rush_options *options_of(const Worker *worker)
{
    return &worker->frame->scene->options;
}

/* A box of the frame, cut to the worker's tile and measured from it. */
static inline Box in_tile(const Worker *worker, Box box)
{
    return box_overlap(box_moved(box, -worker->column * TILE, -worker->row * TILE), WHOLE_TILE);
}

static inline bool fills_tile(Box box)
{
    return box.right - box.left == TILE && box.bottom - box.top == TILE;
}

/* The centre of the tile's first pixel, in the grid. */
static inline Vec2 first_pixel(const Worker *worker)
{
    return plus(worker->frame->origin,
                (Vec2){worker->column * TILE + 0.5, worker->row * TILE + 0.5});
}

/* cover.c: sets worker->pieces, or those and worker->cover. */
void rush_list_pieces(Worker *worker);
void rush_cover_tile(Worker *worker);

/* texture.c: the part of an image that a receiver has in `box` of the tile. */
typedef enum { NEAREST, BILINEAR, AS_NORMALS } Sampling;
void rush_sample_image(const Worker *worker, const Receiver *receiver, const Image *image,
                       Sampling sampling, Box box, TilePixels *pixels);
void rush_sample_mask(const Worker *worker, const Piece *piece, Plane *mask);

/* paint.c: the receivers' art, in order. These need worker->pieces. */
typedef enum { UNLIT_ART, NORMAL_ART, SPECULAR_ART } Art;
void rush_paint_art(Worker *worker, Art art, TilePixels *picture);
bool rush_has_maps(const Worker *worker);
/* Into worker->light; false if the layer has none. It needs worker->cover. */
bool rush_paint_emissive(Worker *worker, Layer layer);

/* lamps.c: sets worker->darkness to what the lamps leave of a layer. */
void rush_light_layer(Worker *worker, Layer layer);
/* False if the cone misses the tile; else sets worker->shape and, if partly
 * shaded, the visibility. */
bool rush_trace_view_cone(Worker *worker, const Link *link, Box *area, Shade *shade);

/* lightmap.c: `light` says where the bytes go. */
void rush_draw_lightmap(Worker *worker, bool blue_first, TileLight *light);
void rush_draw_layer(Worker *worker, Layer layer, bool lit, TilePixels *pixels);

/* overlay.c: highlights and view cones, onto RGBA. */
void rush_draw_overlays(Worker *worker, TilePixels *picture);

/* cells.c: the tile's light, enlarged from a frame whose pixels are cells. */
rush_viewport rush_cell_viewport(const rush_scene *scene, rush_viewport screen, int32_t *width,
                                 int32_t *height);
void rush_enlarge_cells(const Worker *worker, const Frame *cells, const Cache *cache,
                        TileLight *light);

#endif
