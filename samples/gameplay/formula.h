/* Vertex lighting as docs/queries.md gives it, plainly and in doubles. */
#ifndef SAMPLES_FORMULA_H
#define SAMPLES_FORMULA_H

#include <rushlight/probe.h>

#include <math.h>

typedef struct {
    rush_vec3 position, normal;
} Vertex;

typedef struct {
    double x, y, z;
} Direction;

static inline double cosine(Direction a, Direction b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline Direction direction_to(rush_vec3 to, rush_vec3 from)
{
    const Direction v = {(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
    const double size = sqrt(cosine(v, v));
    return (Direction){v.x / size, v.y / size, v.z / size};
}

static inline double channel_of(rush_rgb light, int c)
{
    return (float[]){light.r, light.g, light.b}[c];
}
static inline double level_of(rush_colour colour, int c)
{
    return (uint8_t[]){colour.r, colour.g, colour.b}[c];
}

/* In levels of 255, not yet clamped. */
typedef struct {
    double diffuse, specular;
} Reflection;

static inline Reflection reflection_of(const rush_probe *probe, const rush_material *material,
                                       Vertex vertex, int c)
{
    const rush_vec3 origin = {0, 0, 0};
    const Direction n = direction_to(vertex.normal, origin),
                    v = direction_to(material->eye, vertex.position);
    double diffuse = channel_of(probe->ambient, c), specular = 0;
    for (int32_t i = -1; i < probe->light_count; i++) {
        const rush_probe_light *light = i < 0 ? &probe->directional : &probe->lights[i];
        const Direction l =
            direction_to(light->position, light->directional ? origin : vertex.position);
        const double lambert = fmax(cosine(n, l), 0),
                     mirrored = fmax(2 * cosine(n, l) * cosine(n, v) - cosine(l, v), 0);
        diffuse += channel_of(light->colour, c) * lambert;
        specular +=
            channel_of(light->colour, c) * pow(mirrored, material->exponent) * fmin(8 * lambert, 1);
    }
    return (Reflection){diffuse * level_of(material->diffuse, c),
                        specular * level_of(material->specular, c)};
}

#endif
