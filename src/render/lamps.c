/* Adding up the lamps on one layer of a tile. */

#include "render/worker.h"

/* The samples that are being lit. */
typedef struct {
    Layer layer;
    Vec2 first; /* in the grid */
    float step;
    Box area;         /* in whole groups of rows */
    const Halo *halo; /* or NULL */
    Darkness *darkness;
} Surface;

/* One lamp on a surface. */
typedef struct {
    const Source *source;
    Window window, glow_window; /* from the light, and from its centre on this layer */
    Visit visit;
    uint16_t scale;          /* the light is multiplied by this, */
    const Plane *visibility; /* and by this unless it is NULL */
} Beam;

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
static inline bool pass_shadows(Worker *worker, const Surface *surface, Beam *beam)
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

static uint16_t to_4096ths(double x) { return to_fraction(x / 16); }

static BandLight band_light_of(const rush_shading *shading, const Source *source)
{
    const rush_colour colour = source->lamp.light->def.colour;
    BandLight band = {.radius = (float)max(source->shine.glow.radius, 1e-3),
                      .highlight_alpha = to_4096ths(alpha_of(colour) * shading->highlight_alpha),
                      .shadow_alpha = to_4096ths(shading->shadow_alpha),
                      .specular_alpha = to_4096ths(shading->specular_alpha)};
    for (int c = 0; c < 3; c++)
        band.highlight[c] = to_fraction(rgb_of(colour, 1).channel[c] + 0.25);
    return band;
}

static SmoothLight smooth_light_of(const Source *source, double scale)
{
    const Lamp *lamp = &source->lamp;
    if (!lamp->light)
        return (SmoothLight){.parallel = true,
                             .towards = {(float)(-lamp->direction.x * lamp->run),
                                         (float)(-lamp->direction.y * lamp->run)}};
    const rush_light *light = &lamp->light->def;
    const double height = light->height.set ? light->height.value : light->radius / 4;
    return (SmoothLight){.height = (float)max(max(height, light->radius / 100) * scale, 1e-3)};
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
        SmoothLight source = smooth_light_of(beam->source, worker->frame->grid.scale);
        source.specular_alpha = (float)shading->specular_alpha;
        worker->kernels.bump->shade_smoothly(&source, &worker->relief, &beam->glow_window, light);
    } else if (beam->source->lamp.light) {
        const BandLight band = band_light_of(shading, beam->source);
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
    if (surface->layer != GROUND && !pass_front_walls(worker, surface, &beam)) return;
    if (!pass_shadows(worker, surface, &beam)) return;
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
    *shade = beam.visit & VISIT_HIDDEN || !pass_shadows(worker, &surface, &beam) ? HIDDEN
             : beam.visibility                                                   ? PARTLY_SHADED
                                                                                 : UNSHADED;
    return true;
}
