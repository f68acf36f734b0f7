/* Any sequence of canvas calls stays within its buffers, and gives the same bytes on any two
 * instruction sets. */
#include "fuzz.h"

#include <stdlib.h>

enum { MOST_CALLS = 24, MOST_STOPS = 6, MOST_CONTOURS = 3, MOST_POINTS = 12 };

typedef struct {
    Input input;
    rush_canvas *canvas;
    rush_buffer target, image;
} Studio;

static rush_rect take_rect(Input *input)
{
    const rush_vec2 corner = take_point(input), size = take_point(input);
    return (rush_rect){corner.x, corner.y, size.x, size.y};
}

static rush_circle take_circle(Input *input)
{
    const rush_vec2 centre = take_point(input);
    return (rush_circle){centre, take_number(input)};
}

static rush_status set_operation(Studio *s)
{
    const rush_operation operation = (rush_operation)take_below(&s->input, RUSH_OP_COUNT + 1);
    return rush_canvas_set_operation(s->canvas, operation);
}

static rush_status set_alpha(Studio *s)
{
    return rush_canvas_set_alpha(s->canvas, take_number(&s->input));
}

static rush_status set_transform(Studio *s)
{
    rush_transform t = {1, 0, 0, 1, 0, 0};
    double *const members[] = {&t.a, &t.b, &t.c, &t.d, &t.e, &t.f};
    const uint8_t changed = take_byte(&s->input);
    for (int32_t i = 0; i < COUNT_OF(members); i++)
        if (changed >> i & 1) *members[i] = take_number(&s->input);
    return rush_canvas_set_transform(s->canvas, changed ? &t : NULL);
}

static rush_status set_clip(Studio *s)
{
    const rush_pixel_rect clip = take_pixel_rect(&s->input);
    return rush_canvas_set_clip(s->canvas, take_bool(&s->input) ? &clip : NULL);
}

static rush_status set_colour(Studio *s)
{
    return rush_canvas_set_colour(s->canvas, take_colour(&s->input));
}

static rush_status set_gradient(Studio *s)
{
    rush_stop stops[MOST_STOPS];
    rush_gradient gradient = {.stops = stops, .stop_count = take_below(&s->input, MOST_STOPS + 1)};
    gradient.from = take_circle(&s->input);
    gradient.to = take_bool(&s->input) ? take_circle(&s->input) : gradient.from;
    gradient.to.radius = take_number(&s->input);
    for (int32_t i = 0; i < gradient.stop_count; i++) {
        stops[i].offset = take_byte(&s->input) / 254.0;
        stops[i].colour = take_colour(&s->input);
    }
    return rush_canvas_set_gradient(s->canvas, &gradient);
}

static rush_buffer take_source(Studio *s) { return take_bool(&s->input) ? s->target : s->image; }

static rush_status set_pattern(Studio *s)
{
    rush_pattern pattern = rush_default_pattern(take_source(s));
    if (take_bool(&s->input)) pattern.source = take_pixel_rect(&s->input);
    if (take_bool(&s->input)) pattern.destination = take_rect(&s->input);
    pattern.filter = (rush_filter)take_bool(&s->input);
    pattern.repeat = take_bool(&s->input);
    return rush_canvas_set_pattern(s->canvas, &pattern);
}

static rush_status fill_rect(Studio *s) { return rush_fill_rect(s->canvas, take_rect(&s->input)); }

static rush_status fill_ellipse(Studio *s)
{
    const rush_vec2 centre = take_point(&s->input);
    return rush_fill_ellipse(s->canvas, centre, take_point(&s->input));
}

static rush_status fill_polygon(Studio *s)
{
    rush_vec2 points[MOST_CONTOURS][MOST_POINTS];
    rush_contour contours[MOST_CONTOURS];
    const int32_t count = take_below(&s->input, MOST_CONTOURS + 1);
    for (int32_t i = 0; i < count; i++) {
        contours[i] = (rush_contour){points[i], take_below(&s->input, MOST_POINTS + 1)};
        for (int32_t j = 0; j < contours[i].count; j++) points[i][j] = take_point(&s->input);
    }
    return rush_fill_polygon(s->canvas, contours, count, (rush_fill_rule)take_bool(&s->input));
}

static rush_status draw_image(Studio *s)
{
    const rush_buffer image = take_source(s);
    const rush_filter filter = (rush_filter)take_bool(&s->input);
    const rush_rect destination = take_rect(&s->input);
    if (take_bool(&s->input)) return rush_draw_image(s->canvas, &image, NULL, destination, filter);
    const rush_rect source = take_rect(&s->input);
    return rush_draw_image(s->canvas, &image, &source, destination, filter);
}

static rush_status blur(Studio *s) { return rush_blur_mask(s->canvas, take_number(&s->input)); }

static void draw(Input input, rush_isa isa, const Sheet *target, const Sheet *image)
{
    static rush_status (*const calls[])(Studio *) = {
        fill_rect, fill_ellipse,  fill_polygon, draw_image, blur,         set_operation,
        set_alpha, set_transform, set_clip,     set_colour, set_gradient, set_pattern};
    Studio studio = {input, NULL, target->buffer, image->buffer};
    const rush_canvas_config config = {.isa = isa};
    expect(worked(rush_canvas_create(&studio.target, &config, &studio.canvas)),
           "a canvas can be made");
    for (int i = 0; i < MOST_CALLS && studio.input.next < studio.input.end; i++)
        worked(calls[take_below(&studio.input, COUNT_OF(calls))](&studio));
    rush_canvas_destroy(studio.canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, data + size};
    const Sheet first = take_sheet(&input), second = copy_sheet(&first), image = take_sheet(&input);
    const rush_isa isa = take_isa(&input);
    draw(input, RUSH_ISA_BEST, &first, &image);
    draw(input, isa, &second, &image);
    expect(same_sheets(&first, &second), "instruction sets give the same bytes");
    free(first.block);
    free(second.block);
    free(image.block);
    return 0;
}
