#include "kernels/raster/blur.h"
#include "base/buffer.h"
#include "base/status.h"
#include "raster/shape.h"

static const double SIGMAS_IN_RADIUS = 3.5;

/* A wider blur is made at a lower resolution, where sigma is about this, so its cost is bounded. */
static const double WIDEST_SIGMA = MAX_BLUR_RADIUS / 3.5, COARSE_SIGMA = 8;

static BlurWeights weights_for(double sigma)
{
    BlurWeights blur = {.radius =
                            min_int((int32_t)(sigma * SIGMAS_IN_RADIUS + 0.5), MAX_BLUR_RADIUS)};
    /* Differences of rounded running totals, so that the weights add up to exactly 1. */
    const double half = rush_gaussian_mass(0, (blur.radius + 0.5) / sigma);
    for (int32_t i = 0, before = 0; i <= blur.radius; i++) {
        const int32_t total =
            (int32_t)(rush_gaussian_mass(0, (i + 0.5) / sigma) / half * 32768 + 0.5);
        blur.weights[i] = (uint16_t)(total - before);
        before = total;
    }
    return blur;
}

static int32_t words_in_row(int32_t width) { return (width + BLUR_STRIP - 1) & -BLUR_STRIP; }

static bool reserve_rows(rush_canvas *canvas, int32_t width, const BlurWeights *blur)
{
    return RESERVE_SCRATCH(canvas, blur_rows,
                           (2 * blur->radius + 3) * words_in_row(width) + 2 * blur->radius);
}

/* Rows are blurred along their length into a ring, and come out of it `radius` rows later. */
static void blur_in_place(rush_canvas *canvas, const rush_buffer *mask, const BlurWeights *blur)
{
    const BlurKernels *kernels = blur_kernels(canvas->isa);
    const int32_t radius = blur->radius, taps = 2 * radius + 1, words = words_in_row(mask->width);
    uint16_t *ring = canvas->blur_rows.items, *mixed = ring + taps * words;
    uint16_t *line = mixed + words + radius;
    memset(ring, 0, (size_t)((taps + 2) * words + 2 * radius) * sizeof *ring);

    const uint16_t *along[2 * MAX_BLUR_RADIUS + 1], *down[2 * (2 * MAX_BLUR_RADIUS + 1)];
    for (int32_t i = 0; i < taps; i++) {
        along[i] = line + i - radius;
        down[i] = down[i + taps] = ring + i * words;
    }
    for (int32_t y = 0; y < mask->height + radius; y++) {
        uint16_t *newest = ring + y % taps * words;
        if (y < mask->height) {
            kernels->widen(pixel_at(mask, 0, y), line, mask->width);
            kernels->convolve(blur, along + radius, newest, mask->width);
        } else {
            memset(newest, 0, (size_t)words * sizeof *newest);
        }
        if (y < radius) continue;
        kernels->convolve(blur, down + (y + 1) % taps + radius, mixed, mask->width);
        kernels->narrow(mixed, pixel_at(mask, 0, y - radius), mask->width);
    }
}

/* Averages squares of `step` pixels into `coarse`, within its empty border of one. */
static void shrink(rush_canvas *canvas, const rush_buffer *mask, int32_t step,
                   const rush_buffer *coarse)
{
    uint32_t *sums = canvas->column_sums.items;
    const double per_pixel = 1 / ((double)step * step);
    memset(coarse->pixels, 0, (size_t)coarse->width * (size_t)coarse->height);
    for (int32_t top = 0; top < mask->height; top += step) {
        memset(sums, 0, (size_t)mask->width * sizeof *sums);
        for (int32_t y = top; y < min_int(top + step, mask->height); y++)
            blur_kernels(canvas->isa)->accumulate(pixel_at(mask, 0, y), sums, mask->width);
        uint8_t *average = pixel_at(coarse, 1, 1 + top / step);
        for (int32_t left = 0; left < mask->width; left += step) {
            int64_t sum = 0;
            for (int32_t x = left; x < min_int(left + step, mask->width); x++) sum += sums[x];
            *average++ = (uint8_t)((double)sum * per_pixel + 0.5);
        }
    }
}

/* Copies `coarse` over the clip, bilinearly, whatever the canvas's state. */
static bool enlarge(rush_canvas *canvas, const rush_buffer *coarse, int32_t step)
{
    const Box clip = canvas->clip;
    const double k = 1.0 / step;
    const Image image = {*coarse,
                         {k, 0, 0, k, 1 - clip.left * k, 1 - clip.top * k},
                         BEYOND_CLAMPED,
                         RUSH_FILTER_BILINEAR};
    const Transform transform = canvas->transform, inverse = canvas->inverse;
    const rush_operation operation = canvas->operation;
    const uint8_t alpha = canvas->alpha;
    canvas->transform = canvas->inverse = IDENTITY;
    canvas->operation = RUSH_OP_COPY;
    canvas->alpha = 255;
    const bool drawn = rush_draw_rect(canvas, &image, rect_of_box(clip));
    canvas->transform = transform;
    canvas->inverse = inverse;
    canvas->operation = operation;
    canvas->alpha = alpha;
    return drawn;
}

static bool blur_coarsely(rush_canvas *canvas, const rush_buffer *mask, double sigma)
{
    sigma = min(sigma, 1e7); /* which leaves nothing of any mask */
    const int32_t step = (int32_t)(sigma / COARSE_SIGMA);
    /* Averaging, the coarse pixels' own width and enlarging blur too: by 1/12, 1/12 and 1/6. */
    const BlurWeights blur = weights_for(sqrt(sigma * sigma / ((double)step * step) - 1.0 / 3));
    const int32_t width = (mask->width - 1) / step + 3, height = (mask->height - 1) / step + 3;
    if (!RESERVE_SCRATCH(canvas, coarse_mask, width * height) ||
        !RESERVE_SCRATCH(canvas, column_sums, mask->width) || !reserve_rows(canvas, width, &blur))
        return false;
    const rush_buffer coarse = {canvas->coarse_mask.items, width, height, width, RUSH_FORMAT_A8};
    shrink(canvas, mask, step, &coarse);
    blur_in_place(canvas, &coarse, &blur);
    return enlarge(canvas, &coarse, step);
}

static bool blur_finely(rush_canvas *canvas, const rush_buffer *mask, double sigma)
{
    const BlurWeights blur = weights_for(sigma);
    if (!reserve_rows(canvas, mask->width, &blur)) return false;
    blur_in_place(canvas, mask, &blur);
    return true;
}

rush_status rush_blur_mask(rush_canvas *canvas, double sigma)
{
    REQUIRE(canvas);
    if (!(sigma >= 0 && sigma <= DBL_MAX))
        return rush_fail(RUSH_ERROR_ARGUMENT, "sigma", "must be finite and at least 0, not %g",
                         sigma);
    if (canvas->target.format != RUSH_FORMAT_A8)
        return rush_fail(RUSH_ERROR_ARGUMENT, "target", "must be A8 to be blurred");
    if (box_is_empty(canvas->clip) || sigma * SIGMAS_IN_RADIUS < 0.5) return success();

    const rush_buffer mask = part_of(&canvas->target, canvas->clip);
    if (!(sigma <= WIDEST_SIGMA ? blur_finely : blur_coarsely)(canvas, &mask, sigma))
        return out_of_memory();
    return success();
}
