/* A lamp in the kernels' terms: pixels and fixed point. */
#ifndef RUSH_SHINE_SHINE_H
#define RUSH_SHINE_SHINE_H

#include "kernels/tile/glow.h"
#include "scene/grid.h"
#include "shadow/shadows.h"

/* What a plain lamp needs for each tile comes first, to fit in one cache line. */
typedef struct {
    Vec2 at; /* in the grid */
    float wall_offset;
    uint16_t tint[3]; /* the gain, if the lamp is plain */
    bool plain;       /* a radial falloff with no lift, and no gain over 1; a cone is allowed */
    bool has_cone;
    Glow glow;

    float reach; /* no light is farther than this from the centre; infinite if directional */
    uint32_t gain[3];
    Cone cone;
    Cookie cookie; /* if it has texels */
} Shine;

/* `widest_step` is the most that any window's row_step will be. */
void rush_make_shine(const rush_scene *scene, PixelGrid grid, const Lamp *lamp, double widest_step,
                     Shine *shine);

static inline LightShape shape_of(const Lamp *lamp, const Shine *shine)
{
    const bool has_cookie = shine->cookie.texels != NULL;
    return (LightShape){lamp->light && !has_cookie ? &shine->glow : NULL,
                        has_cookie ? &shine->cookie : NULL, shine->has_cone ? &shine->cone : NULL};
}

static inline uint16_t to_fraction(double x) { return (uint16_t)(saturate(x) * ONE + 0.5); }

static inline void to_fractions_of(Rgb light, uint16_t fractions[3])
{
    for (int c = 0; c < 3; c++) fractions[c] = to_fraction(light.channel[c]);
}

/* A window as the glow kernels want it: from the light's centre on that layer. */
static inline Window glow_window(const Shine *shine, Window window, Layer layer,
                                 float inverse_aspect)
{
    if (layer == GROUND) {
        window.y *= inverse_aspect;
        window.row_step *= inverse_aspect;
    } else {
        window.y -= shine->wall_offset;
    }
    return window;
}

/* The foot rule: the row of ground just below a wall's foot. Its first sample is at `x` in the
 * grid, and the area's columns are to be set. */
static inline Window foot_window(PixelGrid grid, const Shine *shine, const Wall *wall, double x)
{
    const double slope = clamp(foot_slope(wall), -1e3, 1e3);
    const double foot = to_grid(grid, (Vec2){0, foot_at(wall, (x + grid.phase.x) / grid.scale)}).y;
    /* Clear of the anti-aliasing of a shadow that starts or ends there, snapped or not. */
    const double below = slope == 0 ? max(foot, snap(foot)) + 0.5 : foot + 0.5 * (1 + fabs(slope));
    return (Window){(float)(x - shine->at.x), (float)(below - shine->at.y), 1, 0, (float)slope,
                    {0, 0, TILE, 1}};
}

#endif
