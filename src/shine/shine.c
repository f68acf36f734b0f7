#include "shine/shine.h"

#include "scene/light.h"

/* Interpolating the distance over h rows is out by h^2 / 8 d at a distance d from the centre. */
static float smooth_from(double rows, double width, double steepness, double least_width)
{
    const double tolerance = 0.8 / 255;
    return width < least_width ? INFINITY
                               : (float)(rows * rows / (8 * tolerance) * steepness / width);
}

static void make_glow(const rush_light *light, double radius, double widest_step, Shine *shine)
{
    static const double steepnesses[] = {1, 2, 1.5}, curvatures[] = {0, 2, 6}; /* by falloff */
    const double core = radius * (light->view_cone ? 1 : light->core);
    /* A hard rim is anti-aliased, and a vast one is no sharper than floats can place it. */
    const double width = max(radius - core, max(1, radius * 0x1p-16));
    const double veil = core == radius ? 0 : 1 - alpha_of(light->colour);
    const double steepness = steepnesses[light->falloff];
    /* Knots interpolate the curve and the product of lights too, so the slope must be gentle. */
    const double gentle = 96 + 12 * (curvatures[light->falloff] + 2 * veil);
    shine->glow = (Glow){.centre = (float)((radius + core) / 2 / width + 0.5),
                         .slope = (float)(1 / width),
                         .radius = (float)radius,
                         .core_radius = (float)core,
                         .smooth_over_group = smooth_from(2, width, steepness, 3 * widest_step),
                         .smooth_over_knots =
                             smooth_from(KNOT_SPACING, width, steepness, gentle * widest_step),
                         .veil = to_fraction(veil),
                         .lift = to_fraction(light->lift),
                         .falloff = light->falloff};
}

/* The banded style paints nothing where F times its alphas is under 0.2, apart from a specular ring
 * within 0.4 r of the light. F is (2.244 mean)^1.788. */
static float mapped_radius(const rush_options *options, const Lamp *lamp, const Shine *shine)
{
    const rush_shading *shading = &options->shading;
    if (!shading->enabled || shading->style != RUSH_NORMAL_SHADING_BANDS || !shine->plain)
        return INFINITY;
    const double least_f =
        min(0.2 / max(max(shading->shadow_alpha, shading->highlight_alpha), 0.2), 1);
    const double least_mean =
        sqrt(least_f * sqrt(sqrt(sqrt(least_f)))) / 2.244; /* the power, a little high */
    const double *gain = lamp->gain.channel, mean = (gain[0] + gain[1] + gain[2]) / 3;
    const double most_per_nearness = lamp->light->def.falloff == RUSH_FALLOFF_SMOOTH ? 1.125 : 1;
    const double least_nearness = 0.95 * least_mean / max(mean * most_per_nearness, 1e-3);
    return (float)(max((shine->glow.centre - least_nearness) / shine->glow.slope,
                       0.4 * shine->glow.radius / min(options->ground_aspect, 1) +
                           fabsf(shine->wall_offset)) +
                   1);
}

static void set_direction(float to[2], double angle)
{
    const Vec2 direction = rush_direction(angle);
    to[0] = (float)direction.x;
    to[1] = (float)direction.y;
}

static void make_cone(const rush_cone *cone, Shine *shine)
{
    const double inner = cone->inner_angle / 2, outer = min(cone->outer_angle / 2, PI);
    shine->has_cone = cone->enabled && inner < PI - 1e-3;
    if (!shine->has_cone) return;
    set_direction(shine->cone.axis, cone->direction);
    set_direction(shine->cone.middle, (inner + outer) / 2);
    set_direction(shine->cone.inner, inner);
    set_direction(shine->cone.outer, outer);
    const double blur = 2 * rush_direction((outer - inner) / 2).y;
    shine->cone.blur = (float)blur;
    /* Between computed rows the edge must bend by under a level and not be crossed whole, and the
     * crease along the axis must lie where the shape is flat. */
    const double bending = sqrt(68 / max(blur, 1e-9)), crossing = 1 / max(blur, 1e-9),
                 creasing = 0.5 / max(shine->cone.middle[1] - 0.48 * blur, 1e-9);
    shine->cone.distance_per_row = (float)max(bending, max(crossing, creasing));
}

static Cookie cookie_of(const Image *image, double rotation, double radius)
{
    const Vec2 right = times(rush_direction(rotation), 0.5 / max(radius, 1e-3));
    return (Cookie){
        {{(float)right.x, (float)right.y, 0.5F}, {(float)-right.y, (float)right.x, 0.5F}},
        image->texels,
        image->width,
        image->height};
}

void rush_make_shine(const rush_scene *scene, PixelGrid grid, const Lamp *lamp, double widest_step,
                     Shine *shine)
{
    const rush_light *light = lamp->light ? &lamp->light->def : NULL;
    const Image *cookie = light && !light->view_cone ? image_of(scene, light->cookie) : NULL;
    /* A hard disc has no gradient, so its alpha dims it evenly, rim and all. */
    const double opacity = cookie || (light && light->core == 1) ? alpha_of(light->colour) : 1;
    shine->at = to_grid(grid, lamp->position);
    for (int c = 0; c < 3; c++) {
        shine->gain[c] = (uint32_t)(min(lamp->gain.channel[c] * opacity, ONE) * 65536 + 0.5);
        shine->tint[c] = (uint16_t)(shine->gain[c] < ONE ? shine->gain[c] : ONE);
    }
    shine->cookie.texels = NULL;
    if (!light) {
        shine->reach = INFINITY;
        shine->wall_offset = 0;
        shine->plain = shine->has_cone = false;
        return;
    }
    const double radius = light->radius * grid.scale;
    shine->reach = (float)((cookie ? radius * CORNER_OF_SQUARE : radius) + widest_step);
    shine->wall_offset = (float)(wall_offset_of(light, &scene->options) * grid.scale);
    shine->plain = !cookie && light->lift == 0 && brightest(lamp->gain) <= 1;
    make_glow(light, radius, widest_step, shine);
    shine->glow.mapped_radius = mapped_radius(&scene->options, lamp, shine);
    make_cone(&light->cone, shine);
    if (cookie) shine->cookie = cookie_of(cookie, light->rotation, radius);
}
