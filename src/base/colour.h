/* Amounts of light. */
#ifndef RUSH_BASE_COLOUR_H
#define RUSH_BASE_COLOUR_H

#include "base/maths.h"

/* 1 is full strength. */
typedef struct {
    double channel[3];
} Rgb;

static inline double alpha_of(rush_colour colour) { return colour.a * (1 / 255.0); }

/* Without its alpha, times k. */
static inline Rgb rgb_of(rush_colour colour, double k)
{
    k *= 1 / 255.0;
    return (Rgb){{colour.r * k, colour.g * k, colour.b * k}};
}

static inline Rgb premultiplied(rush_colour colour) { return rgb_of(colour, alpha_of(colour)); }
static inline double brightest(Rgb c) { return max(c.channel[0], max(c.channel[1], c.channel[2])); }

static inline Rgb mix_rgb(Rgb a, Rgb b, double t)
{
    for (int c = 0; c < 3; c++) a.channel[c] = mix(a.channel[c], b.channel[c], t);
    return a;
}

/* Premultiplied RGBA8, red in the low byte. */
static inline uint32_t pixel_of(rush_colour colour)
{
    const uint32_t a = colour.a;
    return (colour.r * a + 127) / 255 | (colour.g * a + 127) / 255 << 8 |
           (colour.b * a + 127) / 255 << 16 | a << 24;
}

#endif
