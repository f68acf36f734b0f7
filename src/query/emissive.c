#include "query/emissive.h"

/* How an image lies on a receiver. */
typedef struct {
    Rect bounds;
    rush_pixel_rect source;
    bool repeat, flip_x, flip_y;
} Layout;

static int32_t texel_along(double texel, int32_t size, bool repeat, bool flip)
{
    const int32_t within =
        (int32_t)clamp(repeat ? texel - floor(texel / size) * size : texel, 0, size - 1);
    return flip ? size - 1 - within : within;
}

static Rgb texel_at(const Image *image, const Layout *layout, double column, double row)
{
    const rush_pixel_rect s = layout->source;
    const int32_t x = s.x + texel_along(column, s.width, layout->repeat, layout->flip_x),
                  y = s.y + texel_along(row, s.height, layout->repeat, layout->flip_y);
    const uint32_t texel = image->texels[y * image->width + x];
    return rgb_of((rush_colour){(uint8_t)texel, (uint8_t)(texel >> 8), (uint8_t)(texel >> 16), 0},
                  1);
}

static Rgb sample(const Image *image, Layout layout, bool smooth, Vec2 point)
{
    const Rect r = layout.bounds;
    layout.source = source_of(image, layout.source);
    if (!layout.repeat)
        point = (Vec2){saturate((point.x - r.left) / (r.right - r.left)) * layout.source.width,
                       saturate((point.y - r.top) / (r.bottom - r.top)) * layout.source.height};
    if (!smooth) return texel_at(image, &layout, floor(point.x - TIE), floor(point.y - TIE));

    const double x = floor(point.x - 0.5), y = floor(point.y - 0.5), across = point.x - 0.5 - x;
    return mix_rgb(
        mix_rgb(texel_at(image, &layout, x, y), texel_at(image, &layout, x + 1, y), across),
        mix_rgb(texel_at(image, &layout, x, y + 1), texel_at(image, &layout, x + 1, y + 1), across),
        point.y - 0.5 - y);
}

static Rgb emissive_at(const rush_scene *scene, const rush_art *art, Layout layout, Vec2 point)
{
    if (!is_emissive(art)) return (Rgb){{0, 0, 0}};
    Rgb light = art->emissive.set ? premultiplied(art->emissive.value) : (Rgb){{1, 1, 1}};
    const Image *map = image_of(scene, art->emissive_map);
    if (!map) return light;
    const Rgb texel = sample(map, layout, scene->options.smooth_masks, point);
    for (int c = 0; c < 3; c++) light.channel[c] *= texel.channel[c];
    return light;
}

Rgb rush_emissive_on_wall(const rush_scene *scene, const Wall *wall, Vec2 point)
{
    const rush_wall *def = &wall->def;
    return emissive_at(
        scene, &def->art,
        (Layout){wall->object.bounds, def->source, def->repeat, def->flip_x, def->flip_y}, point);
}

/* `later` was added after `ground`. */
static bool is_painted_over(const Ground *ground, const Ground *later)
{
    return later->def.z_index != ground->def.z_index
               ? later->def.z_index > ground->def.z_index
               : later->object.bounds.bottom >= ground->object.bounds.bottom;
}

Rgb rush_emissive_on_ground(const rush_scene *scene, const Block *block, Vec2 point)
{
    const Ground *top = NULL;
    for (uint32_t i = 0; i < block->ground_count; i++) {
        const Rect r = block->grounds[i]->object.bounds;
        if (r.left < point.x && point.x <= r.right && r.top < point.y && point.y <= r.bottom &&
            (!top || is_painted_over(top, block->grounds[i])))
            top = block->grounds[i];
    }
    return top ? emissive_at(scene, &top->def.art, (Layout){.repeat = true}, point)
               : (Rgb){{0, 0, 0}};
}
