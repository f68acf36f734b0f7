/* Which texels a receiver's pixels show. */
#include "render/worker.h"

/* How one side of an image lies along one side of a tile. */
typedef struct {
    double position, step; /* in texels: of the first pixel's centre, and between pixels */
    int32_t start, size;   /* the part of the image in use */
    bool repeat, flip;
} Run;

static int32_t texel_of(const Run *run, int64_t texel)
{
    const int32_t within = (int32_t)(texel < 0            ? (run->repeat ? run->size - 1 : 0)
                                     : texel >= run->size ? (run->repeat ? 0 : run->size - 1)
                                                          : texel);
    return run->start + (run->flip ? run->size - 1 - within : within);
}

/* Positions are in 32.32 fixed point, which is exact enough to break ties as the model does. */
static void map_axis(Run run, bool smooth, int32_t from, int32_t to, Axis *axis)
{
    const double unit = 0x1p32, size = run.size;
    double position = run.position - (smooth ? 0.5 - 1.0 / 512 : TIE), step = run.step;
    if (run.repeat) {
        position -= (double)floor_to_int(position / size) * size;
        step -= (double)floor_to_int(step / size) * size;
    }
    const int64_t period = run.repeat ? (int64_t)run.size << 32 : INT64_MAX;
    const int64_t fixed_step = (int64_t)(clamp(step, 0, 2 * size) * unit + 0.5);
    int64_t fixed = floor_to_int(clamp(position, -2, size + 2) * unit);

    *axis = (Axis){0};
    int32_t weights = 0, strays = 0;
    for (int32_t i = from; i < to; i++, fixed += fixed_step) {
        fixed -= fixed >= period ? period : 0;
        axis->first[i] = texel_of(&run, fixed >> 32);
        strays |= (axis->first[i] - axis->first[from]) ^ (i - from);
        if (!smooth) continue;
        axis->second[i] = texel_of(&run, (fixed >> 32) + 1);
        weights |= axis->weight[i] = (int32_t)(fixed >> 24 & 255);
    }
    axis->blends = weights != 0;
    axis->consecutive = weights == 0 && strays == 0;
}

static void stretch_over(const Worker *worker, const Receiver *receiver, const Image *image,
                         Sampling sampling, Box box, Stretch *stretch)
{
    const rush_wall *wall = receiver->wall ? &receiver->wall->def : NULL;
    const rush_pixel_rect whole = {0};
    const rush_pixel_rect source =
        source_of(image, wall            ? wall->source
                         : receiver->art ? whole
                                         : ((const Highlight *)receiver->object)->def.source);
    const bool repeat = wall ? wall->repeat : receiver->art != NULL, flip_x = wall && wall->flip_x,
               flip_y = wall && wall->flip_y;

    const PixelGrid grid = worker->frame->grid;
    const Rect r = repeat ? (Rect){0, 0, source.width, source.height} : receiver->object->bounds;
    const Vec2 step = {source.width / ((r.right - r.left) * grid.scale),
                       source.height / ((r.bottom - r.top) * grid.scale)};
    const Vec2 from_corner = minus(plus(first_pixel(worker), (Vec2){box.left, box.top}),
                                   to_grid(grid, (Vec2){r.left, r.top}));

    stretch->texels = image->texels;
    stretch->stride = image->width;
    stretch->box = box;
    stretch->inverted = sampling == AS_NORMALS ? (flip_x ? 0xff : 0) | (flip_y ? 0xff00 : 0) : 0;
    map_axis((Run){from_corner.x * step.x, step.x, source.x, source.width, repeat, flip_x},
             sampling != NEAREST, box.left, box.right, &stretch->x);
    map_axis((Run){from_corner.y * step.y, step.y, source.y, source.height, repeat, flip_y},
             sampling != NEAREST, box.top, box.bottom, &stretch->y);
}

void rush_sample_image(const Worker *worker, const Receiver *receiver, const Image *image,
                       Sampling sampling, Box box, TilePixels *pixels)
{
    Stretch stretch;
    stretch_over(worker, receiver, image, sampling, box, &stretch);
    worker->kernels.stretch->sample(&stretch, pixels);
}

void rush_sample_mask(const Worker *worker, const Piece *piece, Plane *mask)
{
    const Image *image = piece->receiver->mask.image;
    if (!image) {
        worker->kernels.layers->fill_box(mask, piece->box, false);
        return;
    }
    Stretch stretch;
    stretch_over(worker, piece->receiver, image,
                 options_of(worker)->smooth_masks ? BILINEAR : NEAREST, piece->box, &stretch);
    worker->kernels.stretch->sample_alpha(&stretch, mask);
}
