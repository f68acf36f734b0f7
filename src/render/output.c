#include "render/output.h"

#include "base/buffer.h"

/* The part of the target that a tile covers. */
typedef struct {
    Box box; /* in the tile */
    rush_buffer pixels;
} Portion;

static Portion portion_of(const Worker *worker, const rush_buffer *target)
{
    const Box view = worker->frame->view, box = in_tile(worker, view);
    uint8_t *first = pixel_at(target, worker->column * TILE + box.left - view.left,
                              worker->row * TILE + box.top - view.top);
    return (Portion){
        box, {first, box.right - box.left, box.bottom - box.top, target->stride, target->format}};
}

static void read_portion(Worker *worker, const Portion *portion)
{
    worker->kernels.convert->read_piece(&portion->pixels,
                                        &worker->picture.rows[portion->box.top][portion->box.left]);
}

/* `rgba` may be changed. */
static void write_portion(Worker *worker, TilePixels *rgba, const Portion *portion)
{
    const rush_buffer *to = &portion->pixels;
    if (to->format == RUSH_FORMAT_RGB565 && options_of(worker)->dither)
        worker->kernels.finish->dither_to_565(rgba);
    worker->kernels.convert->write_piece(&rgba->rows[portion->box.top][portion->box.left], to);
}

static TileLight light_of_tile(Worker *worker, const Output *output)
{
    TileLight fresh = {&worker->bytes[0],
                       needs_beams(options_of(worker)) ? &worker->bytes[1] : NULL, TILE, true};
    if (output->cells) {
        rush_enlarge_cells(worker, output->cells, output->cache, &fresh);
        return fresh;
    }
    if (worker->tile->plan == DRAW) {
        rush_draw_lightmap(worker, output->blue_first, &fresh);
        return fresh;
    }
    CacheEntry *entry = entry_at(output->cache, worker->column, worker->row);
    if (!entry->filled) rush_draw_lightmap(worker, output->blue_first, &entry->light);
    entry->filled = true;
    return entry->light;
}

static const uint32_t *first_in(const TilePixels *pixels, int32_t stride, Box box)
{
    return pixels ? &pixels->rows[stride ? box.top : 0][box.left] : NULL;
}

static void light_pixels(const Worker *worker, TileLight light, bool blue_first, Box box,
                         const rush_buffer *pixels)
{
    const rush_options *options = options_of(worker);
    Lighting lighting = {first_in(light.lightmap, light.stride, box),
                         first_in(light.beams, light.stride, box),
                         light.stride,
                         light.opaque,
                         options->scene_blend,
                         0,
                         0};
    if (light.beams) {
        const rush_colour veil = options->darkness;
        lighting.veil = pixel_of(blue_first ? (rush_colour){veil.b, veil.g, veil.r, veil.a} : veil);
        lighting.highlight = (uint16_t)(options->light_highlight * 255 + 0.5);
    }
    worker->kernels.finish->light(&lighting, pixels);
}

static rush_buffer as_buffer(TilePixels *pixels, rush_format format)
{
    return (rush_buffer){pixels, TILE, TILE, sizeof pixels->rows[0], format};
}

static void output_final(Worker *worker, const Output *output, const Portion *portion)
{
    const rush_format format = portion->pixels.format;
    const bool direct = output->in_place && format_size(format) == 4;
    const bool overlaid =
        worker->tile->first[TILE_HIGHLIGHTS] || worker->tile->first[TILE_VIEW_CONES];
    const TileLight light = light_of_tile(worker, output);
    if (direct) light_pixels(worker, light, output->blue_first, portion->box, &portion->pixels);
    if (direct && !overlaid) return;

    if (output->in_place) {
        read_portion(worker, portion);
    } else {
        rush_list_pieces(worker);
        rush_paint_art(worker, UNLIT_ART, &worker->picture);
    }
    const rush_buffer picture =
        as_buffer(&worker->picture, output->in_place ? RUSH_FORMAT_RGBX8 : RUSH_FORMAT_RGBA8);
    if (!direct) light_pixels(worker, light, false, WHOLE_TILE, &picture);
    rush_draw_overlays(worker, &worker->picture);
    write_portion(worker, &worker->picture, portion);
}

static void output_lightmap(Worker *worker, const Output *output, const Portion *portion)
{
    const TileLight light = light_of_tile(worker, output);
    const rush_format format = portion->pixels.format;
    if (format_size(format) == 4 && has_alpha(format)) {
        worker->kernels.finish->copy(first_in(light.lightmap, light.stride, portion->box),
                                     light.stride, &portion->pixels);
        return;
    }
    const rush_buffer picture = as_buffer(&worker->picture, RUSH_FORMAT_RGBA8);
    worker->kernels.finish->copy(light.lightmap->rows[0], light.stride, &picture);
    write_portion(worker, &worker->picture, portion);
}

static void draw_view(Worker *worker, rush_view view, TilePixels *pixels)
{
    if (view >= RUSH_VIEW_GROUND_MASK && view <= RUSH_VIEW_WALL_LIGHT_2) {
        const bool lit = view >= RUSH_VIEW_GROUND_LIGHT;
        rush_draw_layer(worker,
                        (Layer)(view - (lit ? RUSH_VIEW_GROUND_LIGHT : RUSH_VIEW_GROUND_MASK)), lit,
                        pixels);
        return;
    }
    rush_list_pieces(worker);
    rush_paint_art(worker,
                   view == RUSH_VIEW_UNLIT     ? UNLIT_ART
                   : view == RUSH_VIEW_NORMALS ? NORMAL_ART
                                               : SPECULAR_ART,
                   pixels);
}

void rush_output_tile(Worker *worker, const Output *output)
{
    if (!output->target) {
        light_of_tile(worker, output);
        return;
    }
    const Portion portion = portion_of(worker, output->target);
    if (output->view == RUSH_VIEW_FINAL) {
        output_final(worker, output, &portion);
    } else if (output->view == RUSH_VIEW_LIGHTMAP) {
        output_lightmap(worker, output, &portion);
    } else {
        draw_view(worker, output->view, &worker->picture);
        write_portion(worker, &worker->picture, &portion);
    }
}
