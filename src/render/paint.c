/* Painting the receivers' art: the unlit picture, the maps, and emissive light. */
#include "render/worker.h"

static const uint32_t WHITE = UINT32_MAX, BLACK = 0xff000000, LEVEL_NORMAL = 0xffff7f7f;

static void paint_image(Worker *worker, const Piece *piece, const Image *image, Sampling sampling,
                        TilePixels *picture)
{
    const bool replaces = image->opaque && fills_tile(piece->box);
    rush_sample_image(worker, piece->receiver, image, sampling, piece->box,
                      replaces ? picture : &worker->sampled);
    if (!replaces) worker->kernels.stretch->paint(&worker->sampled, WHITE, piece->box, picture);
}

static const Image *image_for(const Worker *worker, const Piece *piece, Art art)
{
    const rush_art *own = piece->receiver->art;
    return image_of(worker->frame->scene, art == UNLIT_ART    ? own->sprite
                                          : art == NORMAL_ART ? own->normal_map
                                                              : own->specular_map);
}

static uint32_t blank_of(Art art) { return art == NORMAL_ART ? LEVEL_NORMAL : BLACK; }

static void paint_piece(Worker *worker, const Piece *piece, Art art, TilePixels *picture)
{
    const StretchKernels *kernels = worker->kernels.stretch;
    const Receiver *receiver = piece->receiver;
    const Image *image = image_for(worker, piece, art);
    if (art == UNLIT_ART) {
        if (receiver->art->colour.set)
            kernels->paint(NULL, pixel_of(receiver->art->colour.value), piece->box, picture);
        if (image) paint_image(worker, piece, image, NEAREST, picture);
    } else if (image) {
        paint_image(worker, piece, image, art == NORMAL_ART ? AS_NORMALS : BILINEAR, picture);
    } else if (receiver->mask.image) {
        rush_sample_mask(worker, piece, &worker->shape);
        kernels->paint_through(&worker->shape, NULL, blank_of(art), 0, piece->box, picture);
    } else if (!receiver->wall || receiver->mask.covers) {
        kernels->paint(NULL, blank_of(art), piece->box, picture);
    }
}

static Piece ground_piece(const Worker *worker, const Link *link)
{
    const Receiver *ground = &worker->frame->receivers.items[link->item];
    return (Piece){.receiver = ground, .box = in_tile(worker, ground->box)};
}

void rush_paint_art(Worker *worker, Art art, TilePixels *picture)
{
    memset(picture, 0, sizeof *picture);
    if (art != UNLIT_ART && options_of(worker)->ground_everywhere)
        worker->kernels.stretch->paint(NULL, blank_of(art), WHOLE_TILE, picture);
    FOR_EACH_LINK (link, worker->frame, worker->tile, TILE_GROUNDS) {
        const Piece piece = ground_piece(worker, link);
        paint_piece(worker, &piece, art, picture);
    }
    for (uint32_t i = worker->pieces.count; i-- > 0;)
        paint_piece(worker, &worker->pieces.items[i], art, picture);
}

static bool is_mapped(const rush_art *art)
{
    return art->normal_map.index || art->specular_map.index;
}

bool rush_has_maps(const Worker *worker)
{
    FOR_EACH_LINK (link, worker->frame, worker->tile, TILE_GROUNDS)
        if (is_mapped(worker->frame->receivers.items[link->item].art)) return true;
    FOR_EACH (piece, worker->pieces)
        if (is_mapped(piece->receiver->art)) return true;
    return false;
}

/* Within the piece's box. */
static void unpack_emissive(Worker *worker, const Piece *piece, Channels *channels)
{
    const rush_art *art = piece->receiver->art;
    const Image *map = image_of(worker->frame->scene, art->emissive_map);
    if (map)
        rush_sample_image(worker, piece->receiver, map,
                          options_of(worker)->smooth_masks ? BILINEAR : NEAREST, piece->box,
                          &worker->sampled);
    const uint32_t tint = art->emissive.set ? pixel_of(art->emissive.value) : map ? WHITE : 0;
    worker->kernels.layers->unpack(map ? &worker->sampled : NULL, tint, piece->box, channels);
}

static void clear_light(Worker *worker)
{
    for (int c = 0; c < 3; c++)
        worker->kernels.layers->fill(&worker->light.channel[c], WHOLE_TILE, 0);
}

bool rush_paint_emissive(Worker *worker, Layer layer)
{
    bool any = false;
    if (layer == GROUND) {
        FOR_EACH_LINK (link, worker->frame, worker->tile, TILE_GROUNDS) {
            if (!any && !is_emissive(worker->frame->receivers.items[link->item].art)) continue;
            if (!any) clear_light(worker);
            any = true;
            const Piece piece = ground_piece(worker, link);
            unpack_emissive(worker, &piece, &worker->light);
        }
        return any;
    }
    FOR_EACH (piece, worker->pieces) {
        if (!(piece->layers >> layer & 1) || !is_emissive(piece->receiver->art)) continue;
        if (!any) clear_light(worker);
        any = true;
        const bool alone = worker->cover.only[layer] != NULL;
        Channels *own = alone ? &worker->light : &worker->emissive;
        unpack_emissive(worker, piece, own);
        for (int c = 0; c < 3 && !alone; c++)
            worker->kernels.layers->add_product(&worker->light.channel[c], piece->share,
                                                &own->channel[c], false, ONE, piece->box);
    }
    return any;
}
