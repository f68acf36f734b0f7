/* How much of a lamp a surface sees, past the shadows and the way that its walls face. */
#include "render/beam.h"

static Shade shade_foot(Worker *worker, const Surface *surface, const Beam *beam,
                        const Piece *piece)
{
    const Source *source = beam->source;
    if (!source->shadows ||
        source->shadows->feet.wedges.count + source->shadows->feet.penumbras.count == 0)
        return UNSHADED;
    Window window =
        foot_window(worker->frame->grid, &source->shine, piece->receiver->wall, surface->first.x);
    window.area.left = piece->box.left;
    window.area.right = piece->box.right;
    return worker->kernels.shade->shade(&source->shadows->feet, &window, surface->halo,
                                        &worker->foot);
}

/* Each front wall lets in as much as it faces the lamp and has its foot in the light. False if none
 * lets in any. */
static bool pass_front_walls(Worker *worker, const Surface *surface, Beam *beam)
{
    const LayerKernels *kernels = worker->kernels.layers;
    const bool alone = worker->cover.only[surface->layer] != NULL;
    const Box area = beam->window.area;
    FOR_EACH (piece, worker->pieces) {
        if (!(piece->layers >> surface->layer & 1)) continue;
        const uint16_t faces =
            to_fraction(facing(worker->frame->scene, &beam->source->lamp, piece->receiver->wall));
        const Shade foot = faces > 0 ? shade_foot(worker, surface, beam, piece) : HIDDEN;
        if (foot == HIDDEN) continue;
        if (alone) beam->scale = faces;
        if (alone && foot == UNSHADED) return true;

        if (!beam->visibility) kernels->fill(worker->visibility, area, 0);
        beam->visibility = worker->visibility;
        kernels->add_product(worker->visibility, alone ? &worker->ones : piece->share,
                             foot == UNSHADED ? NULL : &worker->foot, true, alone ? ONE : faces,
                             box_overlap(area, piece->box));
    }
    return beam->visibility != NULL;
}

/* False if the layer's own shadows hide the lamp. */
static bool pass_shadows(Worker *worker, const Surface *surface, Beam *beam)
{
    const LampShadows *all = beam->source->shadows;
    const ShadeKernels *kernels = worker->kernels.shade;
    Shade shade = UNSHADED;
    if (surface->layer == GROUND) {
        /* The survey judged the whole tile; what walls leave of it may be all lit or all hidden. */
        if (beam->visit & VISIT_WEDGES && !fills_tile(surface->area))
            shade = kernels->shade(&all->layers[GROUND], &beam->window, surface->halo,
                                   worker->visibility);
        else if (beam->visit & (VISIT_WEDGES | VISIT_OTHER_SHAPES))
            shade = kernels->shade_surveyed(&all->layers[GROUND], &beam->window, surface->halo,
                                            beam->visit & VISIT_WEDGES, worker->visibility);
    } else if (all &&
               all->layers[surface->layer].wedges.count + all->layers[surface->layer].decals.count >
                   0) {
        shade = kernels->shade(&all->layers[surface->layer], &beam->window, surface->halo,
                               beam->visibility ? &worker->gate : worker->visibility);
    }
    if (shade != PARTLY_SHADED) return shade == UNSHADED;
    if (beam->visibility)
        worker->kernels.layers->multiply(worker->visibility, &worker->gate, beam->window.area);
    beam->visibility = worker->visibility;
    return true;
}

bool rush_find_visibility(Worker *worker, const Surface *surface, Beam *beam)
{
    return (surface->layer == GROUND || pass_front_walls(worker, surface, beam)) &&
           pass_shadows(worker, surface, beam);
}
