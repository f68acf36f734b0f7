/* Which texels a receiver's pixels show. */
#include "render/worker.h"

/* `position` is that of the first pixel's centre, and `step` that between pixels, in texels. */
static Run run_of(double position, double step, int32_t start, int32_t size, bool smooth,
                  bool repeat, bool flip)
{
    const double unit = 1 << FRACTION_BITS;
    position -= smooth ? 0.5 - 1.0 / 512 : TIE;
    if (repeat) {
        position -= (double)floor_to_int(position / size) * size;
        step -= (double)floor_to_int(step / size) * size;
    }
    const int64_t fixed = floor_to_int(clamp(position, -2, size + 2) * unit),
                  fixed_step = (int64_t)(clamp(step, 0, 2 * size) * unit + 0.5);
    const int64_t fraction = (1 << FRACTION_BITS) - 1;
    return (Run){(int32_t)(fixed >> FRACTION_BITS),
                 (int32_t)(fixed_step >> FRACTION_BITS),
                 (uint32_t)(fixed & fraction),
                 (uint32_t)(fixed_step & fraction),
                 start,
                 size,
                 repeat,
                 flip};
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
    stretch->smooth = sampling != NEAREST;
    stretch->x = run_of(from_corner.x * step.x, step.x, source.x, source.width, stretch->smooth,
                        repeat, flip_x);
    stretch->y = run_of(from_corner.y * step.y, step.y, source.y, source.height, stretch->smooth,
                        repeat, flip_y);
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
