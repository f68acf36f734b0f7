/* Which layer each of a tile's pixels is on, and which wall is in front there. */
#include "render/worker.h"

static const Box NO_AREA = {TILE, TILE, 0, 0};

void rush_list_pieces(Worker *worker)
{
    const Frame *frame = worker->frame;
    worker->pieces.count = 0;
    FOR_EACH_LINK (link, frame, worker->tile, TILE_WALLS) {
        const Receiver *wall = &frame->receivers.items[link->item];
        worker->pieces.items[worker->pieces.count++] =
            (Piece){.receiver = wall, .box = in_tile(worker, wall->box)};
    }
}

static bool hides_tile(const Piece *piece)
{
    return fills_tile(piece->box) && piece->receiver->mask.covers && !piece->receiver->mask.image;
}

static bool ground_fills_tile(const Worker *worker)
{
    if (options_of(worker)->ground_everywhere) return true;
    FOR_EACH_LINK (link, worker->frame, worker->tile, TILE_GROUNDS)
        if (fills_tile(in_tile(worker, worker->frame->receivers.items[link->item].box)))
            return true;
    return false;
}

static void cover_with(Worker *worker, Layer layer, Piece *wall)
{
    Cover *cover = &worker->cover;
    cover->layers = 1U << layer;
    cover->whole = cover->opaque = true;
    cover->areas[layer] = WHOLE_TILE;
    cover->lit_areas[layer] =
        !wall || wall->receiver->wall->def.receives_light ? WHOLE_TILE : NO_AREA;
    cover->only[layer] = wall;
    if (!wall) return;
    wall->share = &worker->ones;
    wall->layers = cover->layers;
}

/* Most tiles are all ground or all one wall, and need no masks. */
static bool cover_whole_tile(Worker *worker)
{
    if (worker->pieces.count == 0) {
        if (!ground_fills_tile(worker)) return false;
        cover_with(worker, GROUND, NULL);
        return true;
    }
    Piece *front = worker->pieces.items;
    if (!hides_tile(front)) return false;
    const Layer layer = layer_of(front->receiver->wall);
    FOR_EACH (piece, worker->pieces)
        if (layer_of(piece->receiver->wall) > layer) return false;
    cover_with(worker, layer, front);
    return true;
}

static void mask_ground(Worker *worker)
{
    const LayerKernels *kernels = worker->kernels.layers;
    Plane *mask = &worker->cover.weights[GROUND];
    const bool filled = ground_fills_tile(worker);
    kernels->fill(mask, WHOLE_TILE, filled ? ONE : 0);
    if (filled) return;
    FOR_EACH_LINK (link, worker->frame, worker->tile, TILE_GROUNDS)
        kernels->fill_box(mask, in_tile(worker, worker->frame->receivers.items[link->item].box),
                          true);
}

/* Gives the number of walls that may show. */
static uint32_t stack_walls(Worker *worker, Gaps *gaps)
{
    const LayerKernels *kernels = worker->kernels.layers;
    Cover *cover = &worker->cover;
    kernels->fill(&gaps->all, WHOLE_TILE, ONE);
    for (int i = 0; i < 2; i++) kernels->fill(&gaps->layer[i], WHOLE_TILE, ONE);

    uint32_t count = 0;
    Layer hidden_up_to = GROUND;
    FOR_EACH (piece, worker->pieces) {
        const Layer layer = layer_of(piece->receiver->wall);
        if (!piece->receiver->mask.covers || layer <= hidden_up_to) continue;
        Plane *share = &worker->shares.items[count++];
        rush_sample_mask(worker, piece, share);
        kernels->stack_wall(share, piece->box, gaps, (int)(layer - WALL_ONE));
        piece->share = share;
        cover->areas[layer] = box_union(cover->areas[layer], piece->box);
        if (hides_tile(piece)) hidden_up_to = layer;
    }
    return count;
}

static void find_front_walls(Worker *worker, Layer layer, uint32_t stacked)
{
    Cover *cover = &worker->cover;
    uint32_t count = 0;
    FOR_EACH (piece, worker->pieces) {
        if (!piece->share || (stacked > 1 && !worker->kernels.layers->overlap(
                                                 piece->share, &cover->weights[layer], piece->box)))
            continue;
        piece->layers |= 1U << layer;
        cover->only[layer] = count++ == 0 ? piece : NULL;
        if (piece->receiver->wall->def.receives_light)
            cover->lit_areas[layer] =
                box_union(cover->lit_areas[layer], box_overlap(piece->box, cover->areas[layer]));
    }
}

void rush_cover_tile(Worker *worker)
{
    rush_list_pieces(worker);
    if (cover_whole_tile(worker)) return;

    Cover *cover = &worker->cover;
    for (Layer layer = GROUND; layer < LAYER_COUNT; layer++) {
        cover->areas[layer] = cover->lit_areas[layer] = layer == GROUND ? WHOLE_TILE : NO_AREA;
        cover->only[layer] = NULL;
    }
    Gaps gaps;
    mask_ground(worker);
    const uint32_t stacked = stack_walls(worker, &gaps);
    const uint32_t found = worker->kernels.layers->weigh(&gaps, cover->weights, &cover->alpha);
    cover->layers = found & ((1U << LAYER_COUNT) - 1);
    cover->opaque = found == cover->layers;
    cover->whole = false;
    if (found & 1 << GROUND)
        cover->areas[GROUND] = cover->lit_areas[GROUND] =
            worker->kernels.layers->bounds(&cover->weights[GROUND]);

    bool shared = false;
    for (Layer layer = WALL_ONE; layer <= WALL_TWO; layer++) {
        if (!(cover->layers >> layer & 1)) continue;
        find_front_walls(worker, layer, stacked);
        shared |= !cover->only[layer];
    }
    if (!shared) return;
    FOR_EACH (piece, worker->pieces)
        if (piece->layers)
            worker->kernels.layers->share_out((Plane *)piece->share, piece->box, &gaps);
}
