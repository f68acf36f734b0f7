/* Probes, and vertex lighting against its formula in doubles. */
#include "fixture.h"
#include "gameplay/formula.h"

static rush_probe probe_at(double x, double y, int32_t most_lights)
{
    rush_probe probe;
    ASSERT_OK(rush_probe_at(query, (Vec2){x, y}, most_lights, &probe));
    return probe;
}

START_TEST(a_probe_keeps_the_strongest_and_folds_the_rest)
{
    set_ambient((rush_colour){51, 51, 51, 255});
    add_light(lamp_at(10, 90, 100));  /* 0.1 */
    add_light(lamp_at(10, -20, 100)); /* 0.8 */
    add_light(lamp_at(-50, 0, 100));  /* 0.4 */
    add_light(lamp_at(40, 0, 100));
    add_caster(box_at(20, -2, 4, 4));
    rush_directional_light sun = rush_default_directional_light();
    ASSERT_OK(rush_add_directional_light(scene, &sun, NULL));
    sun.strength = 0.2;
    ASSERT_OK(rush_add_directional_light(scene, &sun, NULL));

    const rush_probe probe = probe_at(10, 0, 2);
    ck_assert_int_eq(probe.light_count, 2);
    ck_assert_double_eq_tol(probe.lights[0].colour.r, 0.8, 0.002);
    ck_assert_double_eq_tol(probe.lights[1].colour.r, 0.4, 0.002);
    const rush_vec3 at = probe.lights[0].position, up = probe.directional.position;
    ck_assert(at.x == 0 && at.y == -20 && at.z == 25);
    ck_assert(probe.directional.colour.r == 1 &&
              fabs(up.y + sqrt(0.5)) + fabs(up.z - sqrt(0.5)) < 1e-5);
    ck_assert_double_eq_tol(probe.ambient.r, 0.2 + (0.1 + 0.2) / 4, 0.002);
    ck_assert_int_eq(probe_at(10, 0, 0).light_count, 0);
}

START_TEST(lights_that_tie_for_the_last_place_have_faded_out)
{
    add_light(lamp_at(-50, 0, 100));
    add_light(lamp_at(50, 0, 100));
    ck_assert_int_eq(probe_at(0, 0, 1).light_count, 0);
    ck_assert_double_lt(probe_at(0.5, 0, 1).lights[0].colour.r, 0.005);
    ck_assert_double_eq_tol(probe_at(20, 0, 1).lights[0].colour.r, 0.7, 0.002);
}

static rush_vec3 random_vec3(Random *random, double size)
{
    float xyz[3];
    for (int i = 0; i < 3; i++) xyz[i] = (float)random_between(random, -size, size);
    return (rush_vec3){xyz[0], xyz[1], xyz[2]};
}

static rush_probe random_probe(Random *random)
{
    rush_probe probe = {.ambient = {0.1F, 0.05F, 0.2F},
                        .directional = {{0.1F, 0.3F, 0.2F}, {0.6F, 0, 0.8F}, true}};
    probe.light_count = random_int(random, 0, RUSH_MAX_PROBE_LIGHTS);
    for (int32_t i = 0; i < probe.light_count; i++) {
        const rush_vec3 c = random_vec3(random, 0.6);
        probe.lights[i].colour = (rush_rgb){fabsf(c.x), fabsf(c.y), fabsf(c.z)};
        probe.lights[i].position = random_vec3(random, 100);
    }
    return probe;
}

static rush_material random_material(Random *random)
{
    rush_material material = rush_default_material();
    material.diffuse = random_colour(random);
    if (!one_in(random, 4)) material.specular = random_colour(random);
    material.exponent = (float)pow(2, random_between(random, 0, 10));
    material.eye = random_vec3(random, 300);
    return material;
}

static void light_on(rush_isa isa, const rush_probe *probe, const rush_material *material,
                     const rush_vertices *mesh)
{
    rush_query *other;
    ASSERT_OK(rush_query_create(scene, &(rush_query_config){.isa = isa}, &other));
    ASSERT_OK(rush_light_vertices(other, probe, material, mesh, NULL));
    rush_query_destroy(other);
}

enum { MOST_VERTICES = 600 };

static void check_against_formula(const rush_probe *probe, const rush_material *material,
                                  const Vertex *vertices, const rush_vertices *mesh)
{
    for (size_t i = 0; i < mesh->count; i++)
        for (int c = 0; c < 3; c++) {
            const Reflection r = reflection_of(probe, material, vertices[i], c);
            const double level = level_of(mesh->colours[i], c);
            const double error =
                mesh->speculars ? max(fabs(level - min(r.diffuse, 255)),
                                      fabs(level_of(mesh->speculars[i], c) - min(r.specular, 255)))
                                : fabs(level - min(r.diffuse + r.specular, 255));
            if (error > 0.6 || mesh->colours[i].a != material->diffuse.a)
                ck_abort_msg("vertex %d is out by %g", (int)i, error);
        }
}

START_TEST(vertices_follow_the_formula_on_every_instruction_set)
{
    Random random = {(uint64_t)_i};
    const rush_probe probe = random_probe(&random);
    const rush_material material = random_material(&random);
    const size_t count = (size_t)(_i < 35 ? _i + 1 : random_int(&random, 100, MOST_VERTICES));
    const GuardSide side = _i % 4 ? AGAINST_END : AGAINST_START;
    Vertex *vertices = guarded_allocate(count * sizeof *vertices, side);
    rush_colour *colours = guarded_allocate(count * sizeof *colours, side);
    for (size_t i = 0; i < count; i++) {
        vertices[i].position = random_vec3(&random, 20);
        vertices[i].normal = random_vec3(&random, 3);
    }
    rush_colour speculars[MOST_VERTICES], generic[MOST_VERTICES];
    rush_vertices mesh = {&vertices->position.x,
                          &vertices->normal.x,
                          sizeof(Vertex),
                          sizeof(Vertex),
                          count,
                          generic,
                          _i % 3 ? NULL : speculars};
    light_on(RUSH_ISA_GENERIC, &probe, &material, &mesh);
    mesh.colours = colours;
    for (rush_isa isa = RUSH_ISA_BEST; isa < RUSH_ISA_COUNT; isa++) {
        if (!rush_isa_available(isa)) continue;
        light_on(isa, &probe, &material, &mesh);
        ck_assert_mem_eq(colours, generic, count * sizeof *colours);
        check_against_formula(&probe, &material, vertices, &mesh);
    }
    guarded_release(vertices, count * sizeof *vertices, side);
    guarded_release(colours, count * sizeof *colours, side);
}

START_TEST(the_strongest_light_can_be_left_out)
{
    const rush_probe probe = {.directional = {{0.2F, 0, 0}, {0, 0, 1}, true},
                              .lights = {{{0, _i ? 0.1F : 0.4F, 0}, {0, 0, 50}, false}},
                              .light_count = 1};
    const rush_material material = rush_default_material();
    rush_colour colour;
    const rush_vertices mesh = {(float[]){0, 0, 0}, (float[]){0, 0, 1}, 12, 12, 1, &colour, NULL};
    rush_probe_light strongest;
    ASSERT_OK(rush_light_vertices(query, &probe, &material, &mesh, &strongest));
    ck_assert(strongest.directional == _i);
    ck_assert(_i ? colour.r == 0 && colour.g == 26 : colour.r == 51 && colour.g == 0);
}

START_TEST(a_vertex_with_no_direction_gets_the_ambient_light)
{
    const rush_probe probe = {
        .ambient = {0.2F, 0.2F, 0.2F}, .lights = {{{1, 1, 1}, {0, 0, 5}, false}}, .light_count = 1};
    rush_material material = rush_default_material();
    material.specular = material.diffuse;
    const Vertex vertices[] = {{{0, 0, 0}, {0, 0, 0}},
                               {{0, 0, 5}, {0, 0, 1}},
                               {{NAN, 0, 0}, {0, 0, 1}},
                               {{0, 0, 0}, {0, 0, INFINITY}}};
    rush_colour colours[4];
    const rush_vertices mesh = {&vertices->position.x,
                                &vertices->normal.x,
                                sizeof(Vertex),
                                sizeof(Vertex),
                                4,
                                colours,
                                NULL};
    ASSERT_OK(rush_light_vertices(query, &probe, &material, &mesh, NULL));
    for (int i = 0; i < 4; i++) ck_assert_int_eq(colours[i].r, 51);
}

TCase *probe_cases(void)
{
    TCase *cases = case_with_fixture("probes");
    tcase_add_test(cases, a_probe_keeps_the_strongest_and_folds_the_rest);
    tcase_add_test(cases, lights_that_tie_for_the_last_place_have_faded_out);
    tcase_add_loop_test(cases, vertices_follow_the_formula_on_every_instruction_set, 0, 70);
    tcase_add_loop_test(cases, the_strongest_light_can_be_left_out, 0, 2);
    tcase_add_test(cases, a_vertex_with_no_direction_gets_the_ambient_light);
    return cases;
}
