/* From each layer's lamps and ambient light to a tile's lightmap. */
#include "render/worker.h"

static const uint16_t NO_LIGHT[3] = {ONE, ONE, ONE};

static bool banded_shading(const Worker *worker)
{
    return worker->bumpy && options_of(worker)->shading.style == RUSH_NORMAL_SHADING_BANDS;
}

static void clear(const Worker *worker, Channels *channels)
{
    for (int c = 0; c < 3; c++) worker->kernels.layers->fill(&channels->channel[c], WHOLE_TILE, 0);
}

static bool any_lamp_uses_maps(const Worker *worker)
{
    for (Layer layer = GROUND; layer < LAYER_COUNT; layer++) {
        if (!(worker->cover.layers >> layer & 1) || box_is_empty(worker->cover.lit_areas[layer]))
            continue;
        FOR_EACH_LINK (link, worker->frame, worker->tile, lamps_on(layer))
            if (!(visit_at(worker->frame, link) & (VISIT_HIDDEN | VISIT_UNMAPPED))) return true;
    }
    return false;
}

static void read_maps(Worker *worker)
{
    const rush_shading *shading = &options_of(worker)->shading;
    worker->bumpy = shading->enabled && any_lamp_uses_maps(worker) && rush_has_maps(worker);
    if (!worker->bumpy) return;
    const Cover *cover = &worker->cover;
    const Plane *ground = NULL;
    if (banded_shading(worker)) {
        clear(worker, &worker->paint.darkness);
        worker->kernels.layers->fill(&worker->paint.alpha, WHOLE_TILE, 0);
        if (!cover->whole) worker->kernels.bump->choose_layers(cover->weights, worker->chosen);
        ground = !cover->whole                 ? &cover->weights[GROUND]
                 : cover->layers >> GROUND & 1 ? &worker->ones
                                               : &worker->paint.alpha;
    }
    rush_paint_art(worker, NORMAL_ART, &worker->maps[0]);
    rush_paint_art(worker, SPECULAR_ART, &worker->maps[1]);
    worker->kernels.bump->read_maps(&worker->maps[0], &worker->maps[1], ground, &worker->relief);
}

/* Folds the knots into the planes. */
static Channels *flatten(Worker *worker)
{
    Darkness *darkness = &worker->darkness;
    if (!darkness->has_knots && darkness->has_planes) return &darkness->planes;
    worker->kernels.layers->expand_knots(&darkness->knots, darkness->has_planes, darkness->rows,
                                         &darkness->planes);
    worker->kernels.layers->fill_knots(&darkness->knots, NO_LIGHT);
    darkness->has_knots = false;
    darkness->has_planes = true;
    return &darkness->planes;
}

static void ambient_of(const Worker *worker, const Piece *wall, uint16_t ambient[3])
{
    memcpy(ambient, wall ? wall->receiver->ambient : worker->frame->ambient, 3 * sizeof *ambient);
}

/* False if the layer's front walls differ in their ambient light. */
static bool even_ambient(const Worker *worker, Layer layer, uint16_t ambient[3])
{
    ambient_of(worker, worker->cover.only[layer], ambient);
    if (layer == GROUND || worker->cover.only[layer]) return true;
    bool first = true;
    FOR_EACH (piece, worker->pieces) {
        if (!(piece->layers >> layer & 1)) continue;
        uint16_t own[3];
        ambient_of(worker, piece, own);
        if (!first && memcmp(own, ambient, sizeof own) != 0) return false;
        memcpy(ambient, own, sizeof own);
        first = false;
    }
    return true;
}

static void add_ambient(Worker *worker, Layer layer)
{
    const rush_light_blend blend = options_of(worker)->light_blend;
    Darkness *darkness = &worker->darkness;
    uint16_t ambient[3];
    Emission emission = emission_of(&worker->light);
    if (!even_ambient(worker, layer, ambient)) {
        clear(worker, &worker->light);
        FOR_EACH (piece, worker->pieces) {
            if (!(piece->layers >> layer & 1)) continue;
            ambient_of(worker, piece, ambient);
            for (int c = 0; c < 3; c++)
                worker->kernels.layers->add_product(&worker->light.channel[c], piece->share, NULL,
                                                    false, ambient[c], piece->box);
        }
    } else if (blend == RUSH_LIGHT_BLEND_SCREEN || !darkness->has_planes) {
        worker->kernels.layers->add_to_knots(&darkness->knots, ambient, blend);
        darkness->has_knots = true;
        return;
    } else {
        emission = (Emission){{&worker->ones, &worker->ones, &worker->ones},
                              NULL,
                              {ambient[0], ambient[1], ambient[2]},
                              ONE};
    }
    worker->kernels.glow->add_emission(&emission, darkness->rows, blend, flatten(worker));
}

static void band(Worker *worker, Channels *darkness)
{
    worker->kernels.layers->band(darkness, options_of(worker)->bands, worker->darkness.rows);
}

/* Everything that a layer gets after its lamps. */
static void finish_layer(Worker *worker, Layer layer)
{
    add_ambient(worker, layer);
    if (rush_paint_emissive(worker, layer)) {
        const Emission emission = emission_of(&worker->light);
        worker->kernels.glow->add_emission(&emission, worker->darkness.rows,
                                           RUSH_LIGHT_BLEND_SCREEN, flatten(worker));
    }
    if (options_of(worker)->bands > 0) band(worker, flatten(worker));
}

static void add_weighed(Worker *worker, Layer layer, const Channels *planes, bool first,
                        Channels *sum)
{
    const Plane *weight = worker->cover.whole ? &worker->ones : &worker->cover.weights[layer];
    worker->kernels.layers->add_layer(&worker->darkness.knots, planes, weight,
                                      worker->darkness.rows, first, sum);
}

static const Channels *planes_in_use(const Worker *worker)
{
    return worker->darkness.has_planes ? &worker->darkness.planes : NULL;
}

static void add_beams(Worker *worker, Layer layer, bool first)
{
    const Channels *lamps = planes_in_use(worker);
    if (options_of(worker)->bands > 0) {
        worker->light = *flatten(worker);
        band(worker, &worker->light);
        lamps = &worker->light;
    }
    add_weighed(worker, layer, lamps, first, &worker->beams);
}

static void resolve(const Worker *worker, const Channels *planes, const Plane *alpha,
                    bool blue_first, TilePixels *pixels)
{
    worker->kernels.finish->resolve(
        &(Sum){&worker->darkness.knots, planes, alpha, options_of(worker)->dither, blue_first},
        pixels);
}

static void resolve_darkness(const Worker *worker, bool blue_first, TilePixels *pixels)
{
    resolve(worker, planes_in_use(worker), NULL, blue_first, pixels);
}

/* A tile that no lamp reaches is one colour, and only its first row is made. */
static void draw_whole_tile(Worker *worker, bool blue_first, TileLight *light)
{
    const Layer layer = (Layer)__builtin_ctz(worker->cover.layers);
    rush_light_layer(worker, layer);
    const bool unlit = !worker->darkness.has_knots && !worker->darkness.has_planes;
    if (light->beams) resolve_darkness(worker, blue_first, light->beams);
    finish_layer(worker, layer);
    if (!unlit || worker->darkness.has_planes || options_of(worker)->dither) {
        resolve_darkness(worker, blue_first, light->lightmap);
        return;
    }
    worker->kernels.finish->resolve_row(&worker->darkness.knots, blue_first, light->lightmap);
    light->stride = 0;
}

static void draw_mixed_tile(Worker *worker, bool blue_first, TileLight *light)
{
    Cover *cover = &worker->cover;
    if (cover->layers == 0) clear(worker, &worker->lightmap);
    if (cover->layers == 0) clear(worker, &worker->beams);
    for (Layer layer = GROUND; layer < LAYER_COUNT; layer++) {
        if (!(cover->layers >> layer & 1)) continue;
        rush_light_layer(worker, layer);
        const bool first = cover->layers % (1U << layer) == 0;
        if (light->beams) add_beams(worker, layer, first);
        finish_layer(worker, layer);
        add_weighed(worker, layer, planes_in_use(worker), first, &worker->lightmap);
    }
    worker->kernels.layers->fill_knots(&worker->darkness.knots, NO_LIGHT);
    const Plane *alpha = cover->opaque ? NULL : &cover->alpha;
    if (light->beams) resolve(worker, &worker->beams, alpha, blue_first, light->beams);
    if (banded_shading(worker))
        worker->kernels.layers->lay_paint(&worker->paint, &worker->lightmap, &cover->alpha);
    resolve(worker, &worker->lightmap, alpha, blue_first, light->lightmap);
}

void rush_draw_lightmap(Worker *worker, bool blue_first, TileLight *light)
{
    rush_cover_tile(worker);
    read_maps(worker);
    light->stride = TILE;
    light->opaque = worker->cover.opaque;
    if (worker->cover.whole && !banded_shading(worker) && options_of(worker)->bands == 0)
        draw_whole_tile(worker, blue_first, light);
    else
        draw_mixed_tile(worker, blue_first, light);
}

void rush_draw_layer(Worker *worker, Layer layer, bool lit, TilePixels *pixels)
{
    rush_cover_tile(worker);
    if (!(worker->cover.layers >> layer & 1)) {
        memset(pixels, 0, sizeof *pixels);
        return;
    }
    if (lit) {
        read_maps(worker);
        rush_light_layer(worker, layer);
        finish_layer(worker, layer);
        add_weighed(worker, layer, planes_in_use(worker), true, &worker->lightmap);
    } else {
        clear(worker, &worker->lightmap);
    }
    worker->kernels.layers->fill_knots(&worker->darkness.knots, NO_LIGHT);
    resolve(worker, &worker->lightmap, worker->cover.whole ? NULL : &worker->cover.weights[layer],
            false, pixels);
}
