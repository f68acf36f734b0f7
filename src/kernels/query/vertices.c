#include "kernels/query/vertices.h"

#include "simd/lanes.h"
#include "simd/partial.h"

/* Vertices are copied out of the caller's layout this many at a time, so that the narrow stores are
 * done with before the wide loads want them. */
enum { BATCH = 128, XYZ = 3 * sizeof(float) };

typedef struct {
    F32 x, y, z;
} Vectors;

INLINE F32 dot3(Vectors a, Vectors b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Vectors scaled3(Vectors v, F32 k) { return (Vectors){v.x * k, v.y * k, v.z * k}; }
INLINE F32 inverse_length(Vectors v) { return 1 / sqrt_f32(dot3(v, v) + 1e-30F); }

INLINE Vectors towards(rush_vec3 target, Vectors from)
{
    return (Vectors){target.x - from.x, target.y - from.y, target.z - from.z};
}

/* For x from 0 to 1, and right to 0.0003. What is too small to see gives 2^-24, never a denormal.
 */
INLINE F32 power(F32 x, float exponent)
{
    const int32_t root_half = 0x3f3504f3;
    const I32 octave = ((I32)x - root_half) >> 23;
    const F32 f = (F32)((U32)x - ((U32)octave << 23)) - 1;
    const F32 log2 = to_f32(octave) + f * (1.44226F + f * (-0.72422F + f * (0.51128F - f * 0.32842F)));

    /* Adding this rounds to a whole number, which is left in the low bits. */
    const float rounder = 0x1.8p23F;
    const F32 y = max_f32(log2 * exponent, splat_f32(-24)), whole = y + rounder;
    const F32 g = y - (whole - rounder);
    const F32 rest = 0.99993F + g * (0.69326F + g * (0.24261F + g * 0.05517F));
    return (F32)((U32)rest + ((U32)whole << 23));
}

typedef struct {
    F32 diffuse[3], specular[3];
} Reflected;

/* Callers pass a constant for `shiny`. */
INLINE Reflected reflect(const VertexLighting *lighting, Vectors position, Vectors normal,
                         bool shiny)
{
    normal = scaled3(normal, inverse_length(normal));
    /* The way to the eye, mirrored in the normal: one reflection serves every light. */
    const Vectors to_eye = towards(lighting->eye, position);
    const Vectors doubled = scaled3(normal, 2 * dot3(normal, to_eye));
    const Vectors mirrored =
        scaled3((Vectors){doubled.x - to_eye.x, doubled.y - to_eye.y, doubled.z - to_eye.z},
                inverse_length(to_eye));

    Reflected sum = {0};
    for (int c = 0; c < 3; c++) sum.diffuse[c] = splat_f32(lighting->ambient[c]);
    for (int32_t i = 0; i < lighting->light_count; i++) {
        const VertexLight *light = &lighting->lights[i];
        const Vectors way = towards(light->position, light->directional ? (Vectors){0} : position);
        const F32 to_unit = light->directional ? splat_f32(1) : inverse_length(way);
        const F32 lambert = max_f32(dot3(normal, way) * to_unit, splat_f32(0));
        for (int c = 0; c < 3; c++) sum.diffuse[c] += lambert * light->diffuse[c];
        if (!shiny) continue;
        /* A highlight fades out as its light sinks behind the surface. */
        const F32 highlight =
            power(clamp_f32(dot3(mirrored, way) * to_unit, 0, 1), lighting->exponent) *
            min_f32(8 * lambert, splat_f32(1));
        for (int c = 0; c < 3; c++) sum.specular[c] += highlight * light->specular[c];
    }
    return sum;
}

INLINE void store_colours(rush_colour *to, const F32 channels[3], uint8_t alpha, size_t count)
{
    U32 colours = splat_u32((uint32_t)alpha << 24);
    for (int c = 0; c < 3; c++)
        colours |= (U32)truncate_f32(clamp_f32(channels[c] + 0.5F, 0, 255)) << 8 * c;
    if (count >= LANES32)
        store_u32(to, colours);
    else
        store_partial(to, colours, (int32_t)(count * sizeof *to));
}

/* Copies up to BATCH triples. The fourth number read with each is still within the caller's array,
 * except after the very last. */
INLINE void stage(const float *array, size_t stride, size_t first, size_t count, Transposed *staged)
{
    const uint8_t *from = (const uint8_t *)array + first * stride;
    for (size_t v = 0; v < BATCH / LANES32 && first < count; v++, first += LANES32) {
        if (count - first > LANES32) {
#pragma GCC unroll 16
            for (size_t i = 0; i < LANES32; i++, from += stride)
                memcpy(&staged[v][i % 4][i / 4], from, sizeof(Four));
            continue;
        }
        memset(staged[v], 0, sizeof staged[v]);
        for (size_t i = 0; i < count - first; i++)
            memcpy(&staged[v][i % 4][i / 4], from + i * stride, XYZ);
    }
}

INLINE Vectors unstage(Transposed staged)
{
    Transposed axes;
    transpose_four((const I32[]){load_i32(staged[0]), load_i32(staged[1]), load_i32(staged[2]),
                                 load_i32(staged[3])},
                   axes);
    return (Vectors){load_f32(axes[0]), load_f32(axes[1]), load_f32(axes[2])};
}

INLINE void light_batch(const VertexLighting *lighting, rush_vertices mesh, size_t first, bool shiny)
{
    _Alignas(VECTOR_BYTES) Transposed positions[BATCH / LANES32], normals[BATCH / LANES32];
    stage(mesh.positions, mesh.position_stride, first, mesh.count, positions);
    stage(mesh.normals, mesh.normal_stride, first, mesh.count, normals);
    for (size_t v = 0, i = first; v < BATCH / LANES32 && i < mesh.count; v++, i += LANES32) {
        Reflected sum = reflect(lighting, unstage(positions[v]), unstage(normals[v]), shiny);
        if (mesh.speculars)
            store_colours(mesh.speculars + i, sum.specular, 0, mesh.count - i);
        else if (shiny)
            for (int c = 0; c < 3; c++) sum.diffuse[c] += sum.specular[c];
        store_colours(mesh.colours + i, sum.diffuse, lighting->alpha, mesh.count - i);
    }
}

static void light(const VertexLighting *lighting, const rush_vertices *vertices)
{
    for (size_t first = 0; first < vertices->count; first += BATCH) {
        if (lighting->shiny)
            light_batch(lighting, *vertices, first, true);
        else
            light_batch(lighting, *vertices, first, false);
    }
}

const VertexKernels KERNEL_TABLE(vertex_kernels) = {light};
