#include "fuzz.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void expect(bool holds, const char *claim)
{
    if (holds) return;
    fprintf(stderr, "It is not true that %s.\n", claim);
    abort();
}

bool worked(rush_status status)
{
    expect(status.code == RUSH_OK || status.message[0], "a failure has a message");
    return status.code == RUSH_OK;
}

uint8_t take_byte(Input *input) { return input->next < input->end ? *input->next++ : 0; }
bool take_bool(Input *input) { return take_byte(input) & 1; }
int32_t take_below(Input *input, int32_t count) { return take_byte(input) % count; }

double take_number(Input *input)
{
    static const double odd[] = {0,    -0.0,  5e-324, 1e-300,   1e-30,     1e-9,
                                 1e-4, 1e4,   1e6,    1e10,     -1e10,     2147483648.0,
                                 1e39, 1e308, -1e308, INFINITY, -INFINITY, NAN};
    const int32_t style = take_below(input, 8), byte = take_byte(input);
    switch (style) {
    case 0:
    case 1: return byte % 96;
    case 2:
    case 3: return byte / 255.0;
    case 4: return byte - 64 + take_byte(input) / 256.0;
    case 5: return ldexp(1 + take_byte(input) / 256.0, byte % 64 - 30);
    case 6: return ldexp((int8_t)take_byte(input), byte % 28);
    default: return odd[byte % COUNT_OF(odd)];
    }
}

int32_t take_integer(Input *input)
{
    static const int32_t odd[] = {-1, -40, 256, 16384, 16385, INT32_MAX, INT32_MAX - 8, INT32_MIN};
    const int32_t byte = take_byte(input);
    return byte < 240 ? byte % 40 : odd[byte % COUNT_OF(odd)];
}

rush_vec2 take_point(Input *input)
{
    const double x = take_number(input);
    return (rush_vec2){x, take_number(input)};
}

rush_colour take_colour(Input *input)
{
    uint8_t lacks[4]; /* so that zeros give opaque white */
    for (int i = 0; i < 4; i++) lacks[i] = (uint8_t)~take_byte(input);
    return (rush_colour){lacks[0], lacks[1], lacks[2], lacks[3]};
}

rush_pixel_rect take_pixel_rect(Input *input)
{
    int32_t values[4];
    for (int i = 0; i < 4; i++) values[i] = take_integer(input);
    return (rush_pixel_rect){values[0], values[1], values[2], values[3]};
}

rush_isa take_isa(Input *input)
{
    const rush_isa isa = (rush_isa)take_below(input, RUSH_ISA_COUNT);
    return rush_isa_available(isa) ? isa : RUSH_ISA_GENERIC;
}

static Sheet new_sheet(rush_buffer shape)
{
    const size_t last_row = (size_t)labs(shape.stride) * (size_t)(shape.height - 1);
    const size_t size = last_row + (size_t)shape.width * (size_t)rush_format_size(shape.format);
    uint8_t *block = malloc(size);
    if (!block) abort();
    shape.pixels = shape.stride < 0 ? block + last_row : block;
    return (Sheet){shape, block, size};
}

Sheet take_sheet(Input *input)
{
    rush_buffer shape = {.format = (rush_format)take_below(input, RUSH_FORMAT_A8 + 1)};
    shape.width = 1 + take_below(input, 100);
    shape.height = 1 + take_below(input, 50);
    shape.stride = shape.width * rush_format_size(shape.format) + take_below(input, 4);
    if (take_bool(input)) shape.stride = -shape.stride;

    const Sheet sheet = new_sheet(shape);
    uint32_t noise = take_byte(input);
    for (size_t i = 0; i < sheet.size; i++) {
        noise = noise * 1664525 + 1013904223;
        sheet.block[i] = (uint8_t)(noise >> 24);
    }
    expect(worked(rush_premultiply(&sheet.buffer)), "any buffer can be premultiplied");
    return sheet;
}

Sheet copy_sheet(const Sheet *sheet)
{
    const Sheet copy = new_sheet(sheet->buffer);
    memcpy(copy.block, sheet->block, copy.size);
    return copy;
}

bool same_sheets(const Sheet *a, const Sheet *b) { return !memcmp(a->block, b->block, a->size); }
