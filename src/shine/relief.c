#include "shine/relief.h"

static uint16_t to_4096ths(double x) { return to_fraction(x / 16); }

BandLight rush_band_light(const rush_shading *shading, const Lamp *lamp, const Shine *shine)
{
    const rush_colour colour = lamp->light->def.colour;
    BandLight band = {.radius = (float)max(shine->glow.radius, 1e-3),
                      .highlight_alpha = to_4096ths(alpha_of(colour) * shading->highlight_alpha),
                      .shadow_alpha = to_4096ths(shading->shadow_alpha),
                      .specular_alpha = to_4096ths(shading->specular_alpha)};
    for (int c = 0; c < 3; c++)
        band.highlight[c] = to_fraction(rgb_of(colour, 1).channel[c] + 0.25);
    return band;
}

SmoothLight rush_smooth_light(const rush_shading *shading, const Lamp *lamp, double scale)
{
    const float specular_alpha = (float)shading->specular_alpha;
    if (!lamp->light)
        return (SmoothLight){.parallel = true,
                             .towards = {(float)(-lamp->direction.x * lamp->run),
                                         (float)(-lamp->direction.y * lamp->run)},
                             .specular_alpha = specular_alpha};
    const rush_light *light = &lamp->light->def;
    const double height = light->height.set ? light->height.value : light->radius / 4;
    return (SmoothLight){.height = (float)max(max(height, light->radius / 100) * scale, 1e-3),
                         .specular_alpha = specular_alpha};
}
