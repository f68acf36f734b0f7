#include "kernels/query/vertices.h"

#include "simd/lanes.h"
#include "simd/partial.h"

/* Vertices are lit this many at a time, in several short loops: a vertex's chain of dependent steps
 * is too long for the CPU to overlap with the next one's. */
enum { BATCH = 256, VECTORS = BATCH / LANES32, XYZ = 3 * sizeof(float) };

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

/* For x from 0 to 1, and right to 4 parts in 10,000. */
INLINE F32 log2_of(F32 x)
{
    const int32_t root_half = 0x3f3504f3;
    const I32 octave = ((I32)x - root_half) >> 23;
    const F32 f = (F32)((U32)x - ((U32)octave << 23)) - 1;
    return (to_f32(octave) + f * (1.44226F - f * 0.72422F)) + f * f * f * (0.51128F - f * 0.32842F);
}

/* For y from -126 to 0, and right to 1 part in 10,000. */
INLINE F32 exp2_of(F32 y)
{
    /* Adding this rounds to a whole number, which is left in the low bits. */
    const float rounder = 0x1.8p23F;
    const F32 whole = y + rounder, g = y - (whole - rounder);
    const F32 rest = (0.99993F + g * 0.69326F) + g * g * (0.24261F + g * 0.05517F);
    return (F32)((U32)rest + ((U32)whole << 23));
}

typedef struct {
    Vectors position, normal;
    /* The way to the eye, mirrored in the normal: one reflection serves every light. */
    Vectors mirrored;
    F32 diffuse[3], specular[3];
    F32 lambert, glint; /* of the light being added */
} Surface;

typedef struct {
    Surface at[VECTORS];
    size_t count; /* of vectors */
} Batch;

INLINE void mirror_eye(rush_vec3 eye, Batch *batch)
{
    for (Surface *s = batch->at; s < batch->at + batch->count; s++) {
        const Vectors to_eye = towards(eye, s->position);
        const Vectors doubled = scaled3(s->normal, 2 * dot3(s->normal, to_eye));
        s->mirrored =
            scaled3((Vectors){doubled.x - to_eye.x, doubled.y - to_eye.y, doubled.z - to_eye.z},
                    inverse_length(to_eye));
    }
}

/* Callers pass constants for the last two, so that each case gets a loop of its own. */
INLINE void add_diffuse(VertexLight light, Batch *batch, bool directional, bool shiny)
{
    for (Surface *s = batch->at; s < batch->at + batch->count; s++) {
        const Vectors way = towards(light.position, directional ? (Vectors){0} : s->position);
        const F32 to_unit = directional ? splat_f32(1) : inverse_length(way);
        const F32 lambert = max_f32(dot3(s->normal, way) * to_unit, splat_f32(0));
        for (int c = 0; c < 3; c++) s->diffuse[c] += lambert * light.diffuse[c];
        if (!shiny) continue;
        s->lambert = lambert;
        s->glint = clamp_f32(dot3(s->mirrored, way) * to_unit, 0, 1);
    }
}

INLINE void add_specular(VertexLight light, float exponent, Batch *batch)
{
    const F32 unseen = splat_f32(-24); /* which also keeps denormals away */
    for (Surface *s = batch->at; s < batch->at + batch->count; s++)
        s->glint = max_f32(log2_of(s->glint) * exponent, unseen);
    for (Surface *s = batch->at; s < batch->at + batch->count; s++) {
        /* A highlight fades out as its light sinks behind the surface. */
        const F32 highlight = exp2_of(s->glint) * min_f32(8 * s->lambert, splat_f32(1));
        for (int c = 0; c < 3; c++) s->specular[c] += highlight * light.specular[c];
    }
}

INLINE void add_lights(const VertexLighting *lighting, Batch *batch, bool shiny)
{
    if (shiny) mirror_eye(lighting->eye, batch);
    for (int32_t i = 0; i < lighting->light_count; i++) {
        const VertexLight light = lighting->lights[i];
        if (light.directional)
            add_diffuse(light, batch, true, shiny);
        else
            add_diffuse(light, batch, false, shiny);
        if (shiny) add_specular(light, lighting->exponent, batch);
    }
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
    for (size_t v = 0; v < VECTORS && first < count; v++, first += LANES32) {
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

INLINE void load_batch(const rush_vertices *mesh, size_t first, const float ambient[3],
                       Batch *batch)
{
    _Alignas(VECTOR_BYTES) Transposed positions[VECTORS], normals[VECTORS];
    stage(mesh->positions, mesh->position_stride, first, mesh->count, positions);
    stage(mesh->normals, mesh->normal_stride, first, mesh->count, normals);
    const size_t left = mesh->count - first;
    batch->count = left < BATCH ? (left + LANES32 - 1) / LANES32 : VECTORS;
    for (size_t v = 0; v < batch->count; v++) {
        Surface *s = &batch->at[v];
        const Vectors normal = unstage(normals[v]);
        s->position = unstage(positions[v]);
        s->normal = scaled3(normal, inverse_length(normal));
        for (int c = 0; c < 3; c++) {
            s->diffuse[c] = splat_f32(ambient[c]);
            s->specular[c] = splat_f32(0);
        }
    }
}

INLINE void store_batch(const Batch *batch, uint8_t alpha, rush_vertices mesh, size_t first)
{
    for (const Surface *s = batch->at; s < batch->at + batch->count; s++, first += LANES32) {
        F32 sum[3];
        for (int c = 0; c < 3; c++)
            sum[c] = mesh.speculars ? s->diffuse[c] : s->diffuse[c] + s->specular[c];
        store_colours(mesh.colours + first, sum, alpha, mesh.count - first);
        if (mesh.speculars)
            store_colours(mesh.speculars + first, s->specular, 0, mesh.count - first);
    }
}

static void light(const VertexLighting *lighting, const rush_vertices *vertices)
{
    for (size_t first = 0; first < vertices->count; first += BATCH) {
        Batch batch;
        load_batch(vertices, first, lighting->ambient, &batch);
        if (lighting->shiny)
            add_lights(lighting, &batch, true);
        else
            add_lights(lighting, &batch, false);
        store_batch(&batch, lighting->alpha, *vertices, first);
    }
}

const VertexKernels KERNEL_TABLE(vertex_kernels) = {light};
