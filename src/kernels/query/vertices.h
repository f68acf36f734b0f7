/* Lighting a mesh's vertices: Lambert's diffuse light and Phong's highlights. */
#ifndef RUSH_KERNELS_VERTICES_H
#define RUSH_KERNELS_VERTICES_H

#include "simd/isa.h"

#include <rushlight/probe.h>

/* Colours have the material's in them, and go from 0 to 255. */
typedef struct {
    rush_vec3 position; /* or the unit vector towards it */
    float diffuse[3], specular[3];
    bool directional;
} VertexLight;

typedef struct {
    VertexLight lights[RUSH_MAX_PROBE_LIGHTS + 1];
    int32_t light_count;
    float ambient[3];
    rush_vec3 eye;
    float exponent;
    uint8_t alpha;
    bool shiny;
} VertexLighting;

typedef struct {
    void (*light)(const VertexLighting *lighting, const rush_vertices *vertices);
} VertexKernels;

KERNEL_FAMILY(VertexKernels, vertex_kernels)

#endif
