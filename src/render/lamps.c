/* Adding up the lamps on one layer of a tile. */
#include "render/beam.h"
#include "shine/relief.h"

static Surface surface_of(Worker *worker, Layer layer, Box area)
{
    area.top &= -GLOW_ROWS;
    area.bottom = (area.bottom + GLOW_ROWS - 1) & -GLOW_ROWS;
    return (Surface){layer, first_pixel(worker),           1,
                     area,  halo_in(&worker->frame->halo), &worker->darkness};
}

/* False if the lamp's disc misses the surface. */
static inline bool aim(const Frame *frame, const Surface *surface, const Link *link, Beam *beam)
{
    beam->source = &frame->sources.items[link->item];
    beam->visit = visit_at(frame, link);
    beam->scale = ONE;
    beam->visibility = NULL;
    const Shine *shine = &beam->source->shine;
    const Window window = {(float)(surface->first.x - shine->at.x),
                           (float)(surface->first.y - shine->at.y),
                           surface->step,
                           surface->step,
                           0,
                           box_overlap(surface->area, visit_area(beam->visit))};
    beam->window = window;
    beam->glow_window = glow_window(shine, window, surface->layer, frame->inverse_aspect);
    return !box_is_empty(window.area);
}

static Channels *planes_of(const Worker *worker, Darkness *darkness)
{
    for (int c = 0; c < 3 && !darkness->has_planes; c++)
        worker->kernels.layers->fill(&darkness->planes.channel[c], darkness->rows, ONE);
    darkness->has_planes = true;
    return &darkness->planes;
}

static inline void scale_tint(const Beam *beam, uint16_t tint[3])
{
    for (int c = 0; c < 3; c++)
        tint[c] = (uint16_t)(beam->source->shine.tint[c] * (beam->scale + 1U) >> 16);
}

/* Plain glows that are waiting to be added. */
typedef enum { TO_PLANES, TO_KNOTS, BATCHES } BatchName;

typedef struct {
    PlainGlow glows[BATCHES][GLOW_BATCH];
    int32_t counts[BATCHES];
} Batches;

static void flush(Worker *worker, Darkness *darkness, Batches *batches, BatchName name)
{
    const GlowKernels *kernels = worker->kernels.glow;
    const int32_t count = batches->counts[name];
    if (count == 0) return;
    if (name == TO_KNOTS)
        kernels->add_glows_to_knots(batches->glows[name], count, &darkness->knots);
    else
        kernels->add_glows(batches->glows[name], count, options_of(worker)->light_blend,
                           planes_of(worker, darkness));
    darkness->has_knots |= name == TO_KNOTS;
    batches->counts[name] = 0;
    if (name == TO_PLANES) worker->visibility = worker->visibilities;
}

static inline void set_plain_glow(const Beam *beam, PlainGlow *plain)
{
    plain->glow = &beam->source->shine.glow;
    plain->visibility = beam->visibility;
    plain->window = beam->glow_window;
    plain->sharp_top = visit_field(beam->visit, VISIT_SHARP_TOP);
    plain->sharp_bottom = visit_field(beam->visit, VISIT_SHARP_BOTTOM);
    scale_tint(beam, plain->colour);
}

/* With no gain to saturate, a cone can dim a lamp as a shadow does. */
static void pass_cone(Worker *worker, Beam *beam)
{
    worker->kernels.glow->draw_cone(&beam->source->shine.cone, &beam->glow_window,
                                    beam->visibility ? &worker->shape : worker->visibility);
    if (beam->visibility)
        worker->kernels.layers->multiply(worker->visibility, &worker->shape, beam->window.area);
    beam->visibility = worker->visibility;
}

static inline void add_plain_glow(Worker *worker, const Surface *surface, const Beam *beam,
                                  Batches *batches)
{
    const bool smooth = (options_of(worker)->light_blend == RUSH_LIGHT_BLEND_SCREEN) &
                        ((beam->visit & VISIT_SMOOTH) != 0);
    const BatchName name = (smooth & !beam->visibility) ? TO_KNOTS : TO_PLANES;
    set_plain_glow(beam, &batches->glows[name][batches->counts[name]++]);
    worker->visibility += beam->visibility != NULL;
    if (batches->counts[name] == GLOW_BATCH ||
        worker->visibility == worker->visibilities + COUNT_OF(worker->visibilities))
        flush(worker, surface->darkness, batches, name);
}

static Emission draw_emission(Worker *worker, const Beam *beam)
{
    const GlowKernels *kernels = worker->kernels.glow;
    const Shine *shine = &beam->source->shine;
    const LightShape parts = shape_of(&beam->source->lamp, shine);
    if (parts.glow) kernels->draw_shape(parts.glow, &beam->glow_window, &worker->shape);
    if (parts.cookie) kernels->draw_cookie(parts.cookie, &beam->glow_window, &worker->light);
    if (beam->visit & VISIT_CONE_EDGE) {
        Plane within;
        kernels->draw_cone(parts.cone, &beam->glow_window, &within);
        for (int c = 0; c < (parts.cookie ? 3 : 1); c++)
            worker->kernels.layers->multiply(parts.cookie ? &worker->light.channel[c]
                                                          : &worker->shape,
                                             &within, beam->window.area);
    }

    Emission emission = {.visibility = beam->visibility, .scale = beam->scale};
    for (int c = 0; c < 3; c++) {
        emission.shape[c] = parts.cookie ? &worker->light.channel[c]
                            : parts.glow ? &worker->shape
                                         : &worker->ones;
        emission.gain[c] = shine->gain[c];
    }
    return emission;
}

/* Leaves the lamp's own light in worker->light, and gives that as the emission to add. */
static Emission shade_by_maps(Worker *worker, const Surface *surface, const Beam *beam)
{
    const rush_shading *shading = &options_of(worker)->shading;
    Channels *light = &worker->light;
    if (beam->source->shine.plain) {
        PlainGlow plain;
        set_plain_glow(beam, &plain);
        worker->kernels.glow->emit_glow(&plain, light);
    } else {
        const Emission emission = draw_emission(worker, beam);
        worker->kernels.glow->emit(&emission, beam->window.area, light);
    }
    if (shading->style == RUSH_NORMAL_SHADING_SMOOTH) {
        const SmoothLight source =
            rush_smooth_light(shading, &beam->source->lamp, worker->frame->grid.scale);
        worker->kernels.bump->shade_smoothly(&source, &worker->relief, &beam->glow_window, light);
    } else if (beam->source->lamp.light) {
        const BandLight band = rush_band_light(shading, &beam->source->lamp, &beam->source->shine);
        const Plane *chosen = worker->cover.whole ? &worker->ones : &worker->chosen[surface->layer];
        worker->kernels.bump->paint_bands(&band, &worker->relief, &beam->window, light, chosen,
                                          &worker->paint);
    }
    return emission_of(light);
}

static void add_in_steps(Worker *worker, const Surface *surface, const Beam *beam)
{
    const rush_light_blend blend = options_of(worker)->light_blend;
    if (!beam->source->lamp.light && !beam->visibility && !worker->bumpy &&
        blend == RUSH_LIGHT_BLEND_SCREEN) {
        uint16_t tint[3];
        scale_tint(beam, tint);
        worker->kernels.layers->add_to_knots(&surface->darkness->knots, tint, blend);
        surface->darkness->has_knots = true;
        return;
    }
    const Emission emission =
        worker->bumpy ? shade_by_maps(worker, surface, beam) : draw_emission(worker, beam);
    worker->kernels.glow->add_emission(&emission, beam->window.area, blend,
                                       planes_of(worker, surface->darkness));
}

static void add_lamp(Worker *worker, const Surface *surface, const Link *link, Batches *batches)
{
    Beam beam;
    if (!aim(worker->frame, surface, link, &beam)) return;
    if (!rush_find_visibility(worker, surface, &beam)) return;
    if (beam.source->shine.plain && beam.visit & VISIT_CONE_EDGE) pass_cone(worker, &beam);
    if (beam.source->shine.plain && (!worker->bumpy || beam.visit & VISIT_UNMAPPED))
        add_plain_glow(worker, surface, &beam, batches);
    else
        add_in_steps(worker, surface, &beam);
}

static void add_lamps(Worker *worker, const Tile *tile, const Surface *surface)
{
    const Frame *frame = worker->frame;
    const bool open_ground = surface->layer == GROUND && !worker->bumpy;
    Batches batches;
    memset(batches.counts, 0, sizeof batches.counts);
    FOR_EACH_LINK (link, frame, tile, lamps_on(surface->layer)) {
        const Visit visit = visit_at(frame, link);
        if (visit & VISIT_HIDDEN) continue;
        /* The commonest case is kept apart, so that its beam never leaves the registers. */
        Beam beam;
        if (visit & (VISIT_CONE_EDGE | VISIT_WEDGES | VISIT_OTHER_SHAPES) || !open_ground ||
            !frame->sources.items[link->item].shine.plain)
            add_lamp(worker, surface, link, &batches);
        else if (aim(frame, surface, link, &beam))
            add_plain_glow(worker, surface, &beam, &batches);
    }
    for (BatchName name = TO_PLANES; name < BATCHES; name++)
        flush(worker, surface->darkness, &batches, name);
}

static void reset(const Worker *worker, Darkness *darkness, Box area)
{
    worker->kernels.layers->fill_knots(&darkness->knots, (const uint16_t[]){ONE, ONE, ONE});
    darkness->rows =
        (Box){0, area.top & -KNOT_SPACING, TILE, (area.bottom + KNOT_SPACING - 1) & -KNOT_SPACING};
    darkness->has_knots = darkness->has_planes = false;
}

static void light_ground_by_group(Worker *worker)
{
    const Frame *frame = worker->frame;
    const int32_t across = worker->column % frame->group, down = worker->row % frame->group;
    const Tile *first = tile_at(frame, worker->column - across, worker->row - down);
    Darkness *coarse = &worker->group_darkness;
    if (worker->group != first) {
        worker->group = first;
        Surface surface = surface_of(worker, GROUND, WHOLE_TILE);
        surface.first = minus(surface.first, (Vec2){across * TILE + 0.5, down * TILE + 0.5});
        surface.step = (float)group_step(frame);
        surface.halo = halo_in(&frame->group_halo);
        surface.darkness = coarse;
        reset(worker, coarse, WHOLE_TILE);
        add_lamps(worker, first, &surface);
        if (coarse->has_knots)
            worker->kernels.layers->expand_knots(&coarse->knots, coarse->has_planes, WHOLE_TILE,
                                                 &coarse->planes);
    }
    if (!coarse->has_knots && !coarse->has_planes) return;
    worker->kernels.stretch->enlarge(&coarse->planes, frame->group, across, down,
                                     &worker->darkness.planes);
    worker->darkness.has_planes = true;
}

void rush_light_layer(Worker *worker, Layer layer)
{
    reset(worker, &worker->darkness, worker->cover.areas[layer]);
    if (layer == GROUND && worker->frame->group > 1) {
        light_ground_by_group(worker);
    } else if (!box_is_empty(worker->cover.lit_areas[layer])) {
        const Surface surface = surface_of(worker, layer, worker->cover.lit_areas[layer]);
        add_lamps(worker, worker->tile, &surface);
    }
}

bool rush_trace_view_cone(Worker *worker, const Link *link, Box *area, Shade *shade)
{
    const Surface surface = surface_of(worker, GROUND, WHOLE_TILE);
    Beam beam;
    if (!aim(worker->frame, &surface, link, &beam)) return false;
    draw_emission(worker, &beam);
    *area = beam.window.area;
    *shade = beam.visit & VISIT_HIDDEN || !rush_find_visibility(worker, &surface, &beam) ? HIDDEN
             : beam.visibility ? PARTLY_SHADED
                               : UNSHADED;
    return true;
}
