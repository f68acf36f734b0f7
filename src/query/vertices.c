/* From a probe and a material to what the vertex kernel wants. */
#include "kernels/query/vertices.h"

#include "query/query.h"

rush_material rush_default_material(void)
{
    return (rush_material){.diffuse = {255, 255, 255, 255},
                           .specular = {0, 0, 0, 255},
                           .exponent = 16,
                           .eye = {0, 0, 1000}};
}

static void check_three(rush_status *status, const char *field, float a, float b, float c)
{
    rush_check_number(status, field, a);
    rush_check_number(status, field, b);
    rush_check_number(status, field, c);
}

static void check_light(rush_status *status, const char *field, const rush_probe_light *light)
{
    check_three(status, field, light->colour.r, light->colour.g, light->colour.b);
    check_three(status, field, light->position.x, light->position.y, light->position.z);
}

static rush_status check_lighting(const rush_probe *probe, const rush_material *material)
{
    REQUIRE(probe);
    REQUIRE(material);
    rush_status status = success();
    rush_check_range(&status, "exponent", material->exponent, 1, 1024);
    check_three(&status, "eye", material->eye.x, material->eye.y, material->eye.z);
    check_three(&status, "ambient", probe->ambient.r, probe->ambient.g, probe->ambient.b);
    check_light(&status, "directional", &probe->directional);
    rush_check_count(&status, "light_count", probe->light_count, 0, RUSH_MAX_PROBE_LIGHTS);
    for (int32_t i = 0; status.code == RUSH_OK && i < probe->light_count; i++)
        check_light(&status, "lights", &probe->lights[i]);
    return status;
}

static rush_status check_vertices(const rush_vertices *vertices)
{
    REQUIRE(vertices);
    if (vertices->count == 0) return success();
    REQUIRE(vertices->positions);
    REQUIRE(vertices->normals);
    REQUIRE(vertices->colours);
    rush_status status = success();
    rush_check_range(&status, "position_stride", (double)vertices->position_stride,
                     sizeof(rush_vec3), INT32_MAX);
    rush_check_range(&status, "normal_stride", (double)vertices->normal_stride, sizeof(rush_vec3),
                     INT32_MAX);
    return status;
}

static void tint(float product[3], rush_rgb light, rush_colour colour)
{
    product[0] = light.r * (float)colour.r;
    product[1] = light.g * (float)colour.g;
    product[2] = light.b * (float)colour.b;
}

static void add_light(VertexLighting *lighting, const rush_probe_light *light,
                      const rush_material *material)
{
    if (strength_of(light->colour) <= 0) return;
    VertexLight *added = &lighting->lights[lighting->light_count++];
    added->position = light->position;
    added->directional = light->directional;
    tint(added->diffuse, light->colour, material->diffuse);
    tint(added->specular, light->colour, material->specular);
}

static const rush_probe_light *strongest_of(const rush_probe *probe)
{
    const rush_probe_light *strongest = &probe->directional;
    for (int32_t i = 0; i < probe->light_count; i++)
        if (strength_of(probe->lights[i].colour) > strength_of(strongest->colour))
            strongest = &probe->lights[i];
    return strongest;
}

rush_status rush_light_vertices(const rush_query *query, const rush_probe *probe,
                                const rush_material *material, const rush_vertices *vertices,
                                rush_probe_light *strongest)
{
    REQUIRE(query);
    TRY(check_lighting(probe, material));
    TRY(check_vertices(vertices));

    const rush_colour specular = material->specular;
    VertexLighting lighting = {.eye = material->eye,
                               .exponent = material->exponent,
                               .alpha = material->diffuse.a,
                               .shiny = specular.r || specular.g || specular.b};
    tint(lighting.ambient, probe->ambient, material->diffuse);
    const rush_probe_light *left_out = strongest ? strongest_of(probe) : NULL;
    for (int32_t i = -1; i < probe->light_count; i++) {
        const rush_probe_light *light = i < 0 ? &probe->directional : &probe->lights[i];
        if (light != left_out) add_light(&lighting, light, material);
    }
    vertex_kernels(query->isa)->light(&lighting, vertices);
    if (strongest) *strongest = *left_out;
    return success();
}
