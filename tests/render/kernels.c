/* Each tile kernel against the generic one, on random input. */
#include "cases.h"
#include "kernels/convert.h"
#include "kernels/tile/finish.h"
#include "kernels/tile/layers.h"
#include "kernels/tile/stretch.h"
#include "kernels/tile/survey.h"
#include "scene/scene.h"
#include "shine/halo.h"
#include "shine/shine.h"
#include "stage.h"

/* What kernels may write. Of planes and pixels, only the window's area is compared. */
typedef struct {
    Channels channels;
    Plane planes[3];
    Gaps gaps;
    Paint paint;
    TilePixels pixels;
    Knots knots;
    Visit visits[63];
    uint32_t result;
} Outputs;

typedef struct {
    Outputs in, out;
    Relief relief;
    TilePixels texels[2]; /* with room to read past the first */
    Halo halo;
    Shine shine;
    const Shadows *shadows;
    Random random;
    Window window;
    uint32_t tint;
    rush_light_blend blend;
    rush_isa isa;
    uint16_t colour[3];
} Trial;

#define MAYBE(t, pointer) (one_in(&(t)->random, 3) ? NULL : (pointer))
#define COIN(t) one_in(&(t)->random, 2)

static Emission emission_in(Trial *t)
{
    Emission emission = emission_of(&t->in.channels);
    emission.visibility = MAYBE(t, t->in.planes);
    emission.scale = COIN(t) ? ONE : t->colour[0];
    for (int c = 0; c < 3; c++) emission.gain[c] = t->shine.gain[c];
    return emission;
}

static void try_glow(Trial *t, int32_t which)
{
    const GlowKernels *k = glow_kernels(t->isa);
    const Shine *shine = &t->shine;
    const Emission emission = emission_in(t);
    const Cookie cookie = {shine->cookie.place, t->texels->rows[0], 1 + (int32_t)(t->tint % TILE),
                           19};
    const Plane *mask = MAYBE(t, t->in.planes);
    Window *window = &t->window;
    Channels *out = &t->out.channels;
    window->area.top &= -GLOW_ROWS;
    window->area.bottom = (window->area.bottom + GLOW_ROWS - 1) & -GLOW_ROWS;
    PlainGlow glows[2] = {{.glow = &shine->glow, .visibility = mask, .window = *window}};
    glows[0].sharp_bottom = GLOW_ROWS * random_int(&t->random, 0, TILE / GLOW_ROWS);
    memcpy(glows[0].colour, t->colour, sizeof t->colour);
    glows[1] = glows[0];
    glows[1].window.x += 11;
    switch (which) {
    case 0: k->add_glows(glows, 2, t->blend, out); break;
    case 6: k->emit_glow(glows, out); break;
    case 1: k->add_glows_to_knots(glows, 2, &t->out.knots); break;
    case 2: k->draw_shape(&shine->glow, window, t->out.planes); break;
    case 7:
        if (shine->has_cone) k->draw_cone(&shine->cone, window, t->out.planes);
        break;
    case 3: k->draw_cookie(&cookie, window, out); break;
    case 4: k->emit(&emission, window->area, out); break;
    default: k->add_emission(&emission, window->area, t->blend, out); break;
    }
}

static void try_layers(Trial *t, int32_t which)
{
    const LayerKernels *k = layer_kernels(t->isa);
    const Plane *in = t->in.planes, *other = MAYBE(t, in + 1);
    const bool flag = COIN(t);
    const Box area = t->window.area;
    Outputs *out = &t->out;
    switch (which) {
    case 0: k->fill(out->planes, area, t->colour[0]); break;
    case 1: k->fill_box(out->planes, area, flag); break;
    case 2: k->stack_wall(out->planes, area, &out->gaps, flag); break;
    case 3:
        out->gaps.all = *in;
        k->stack_wall(out->planes, area, &out->gaps, flag);
        k->share_out(out->planes, area, &out->gaps);
        break;
    case 4: out->result = k->weigh(&t->in.gaps, out->planes, &out->paint.alpha); break;
    case 5: out->result = k->overlap(in, in + 1, area); break;
    case 6: k->add_product(out->planes, in, other, flag, t->colour[0], area); break;
    case 7: k->multiply(out->planes, in, area); break;
    case 8: k->unpack(flag ? t->texels : NULL, t->tint, area, &out->channels); break;
    case 9: k->fill_knots(&out->knots, t->colour); break;
    case 10: k->add_to_knots(&out->knots, t->colour, t->blend); break;
    case 11: k->expand_knots(&t->in.knots, flag, area, &out->channels); break;
    case 12: k->band(&out->channels, random_int(&t->random, 1, 255), area); break;
    case 13:
        k->add_layer(&t->in.knots, MAYBE(t, &t->in.channels), in, WHOLE_TILE, flag, &out->channels);
        break;
    case 14:
        k->fill(out->planes, WHOLE_TILE, 0);
        k->fill_box(out->planes, area, false);
        const Box found = k->bounds(out->planes);
        ck_assert_mem_eq(&found, &area, sizeof area);
        break;
    default: k->lay_paint(&t->in.paint, &out->channels, out->planes); break;
    }
}

static void try_bump(Trial *t, int32_t which)
{
    const BumpKernels *k = bump_kernels(t->isa);
    const BandLight band = {90, {ONE, 45000, 20000}, 983, 1311, 3300};
    const SmoothLight smooth = {COIN(t), {0.6F, -1.1F}, 25, 0.8F};
    k->read_maps(&t->in.pixels, t->texels, which == 0 ? t->in.planes : NULL, &t->relief);
    switch (which) {
    case 0:
        k->paint_bands(&band, &t->relief, &t->window, &t->in.channels, t->in.planes + 1,
                       &t->out.paint);
        break;
    case 1: k->shade_smoothly(&smooth, &t->relief, &t->window, &t->out.channels); break;
    default: k->choose_layers(t->in.planes, t->out.planes); break;
    }
}

static void try_finish(Trial *t, int32_t which)
{
    const FinishKernels *k = finish_kernels(t->isa);
    const Box area = t->window.area;
    const rush_buffer piece = {&t->out.pixels.rows[area.top][area.left], area.right - area.left,
                               area.bottom - area.top, TILE * 4,
                               (rush_format)random_int(&t->random, 0, RUSH_FORMAT_BGRX8)};
    const rush_buffer packed = {&t->out.planes->rows[area.top][area.left], piece.width,
                                piece.height, TILE * 2, RUSH_FORMAT_RGB565};
    Sum sum = {.knots = &t->in.knots, .darkness = MAYBE(t, &t->in.channels)};
    sum.alpha = sum.darkness ? MAYBE(t, t->in.planes) : NULL;
    sum.dither = COIN(t);
    sum.blue_first = COIN(t);
    Lighting lighting = {
        .lightmap = t->texels[0].rows[0], .veil = t->tint, .highlight = t->colour[0] >> 8};
    lighting.beams = MAYBE(t, t->in.pixels.rows[0]);
    lighting.stride = COIN(t) * TILE;
    lighting.opaque = COIN(t);
    lighting.blend = (rush_scene_blend)random_int(&t->random, 0, RUSH_SCENE_BLEND_CANVAS);
    switch (which) {
    case 0: k->resolve(&sum, &t->out.pixels); break;
    case 1: k->resolve_row(sum.knots, sum.blue_first, &t->out.pixels); break;
    case 2: k->light(&lighting, &piece); break;
    case 3: k->copy(lighting.lightmap, lighting.stride, &piece); break;
    case 4:
        convert_kernels(t->isa)->read_piece(&packed, &t->out.pixels.rows[area.top][area.left]);
        break;
    case 5: convert_kernels(t->isa)->write_piece(t->texels->rows[0], &packed); break;
    default: k->dither_to_565(&t->out.pixels); break;
    }
}

static Run random_run(Random *random)
{
    Run run = {.texel_step = 1};
    run.size = random_int(random, 1, TILE - 3);
    run.start = random_int(random, 0, 2);
    run.texel = random_int(random, 0, run.size - 1);
    if (one_in(random, 3)) return run;
    run.texel_step = random_int(random, 0, 2);
    run.fraction = random_bits(random) >> (32 - FRACTION_BITS);
    run.fraction_step = random_bits(random) >> (32 - FRACTION_BITS);
    run.repeat = one_in(random, 2);
    run.flip = one_in(random, 2);
    return run;
}

static void try_stretch(Trial *t, int32_t which)
{
    const StretchKernels *k = stretch_kernels(t->isa);
    const Box area = t->window.area;
    const TilePixels *source = MAYBE(t, t->texels);
    Stretch stretch = {.texels = t->texels[0].rows[1], .stride = TILE - 1, .box = area};
    stretch.x = random_run(&t->random);
    stretch.y = random_run(&t->random);
    stretch.smooth = COIN(t);
    const int32_t group = COIN(t) ? 2 : 4;
    const int32_t across = random_int(&t->random, 0, group - 1),
                  down = random_int(&t->random, 0, group - 1);
    stretch.inverted = COIN(t) ? 0xffff : 0;
    TilePixels *out = &t->out.pixels;
    switch (which) {
    case 0: k->sample(&stretch, out); break;
    case 1: k->sample_alpha(&stretch, t->out.planes); break;
    case 2: k->enlarge(&t->in.channels, group, across, down, &t->out.channels); break;
    case 3: k->paint(source, t->tint, area, out); break;
    case 4:
        k->paint_through(t->in.planes, MAYBE(t, t->in.planes + 1), t->tint, 0x40102030, area, out);
        break;
    default: k->add(source, t->tint, area, out); break;
    }
}

static void try_shade(Trial *t, int32_t with_halo)
{
    t->out.result = shade_kernels(t->isa)->shade(t->shadows, &t->window,
                                                 with_halo ? &t->halo : NULL, t->out.planes);
    if (t->out.result != PARTLY_SHADED) memset(t->out.planes, 0, sizeof t->out.planes);
}

static void try_survey(Trial *t, int32_t which)
{
    const SurveyKernels *k = survey_kernels(t->isa);
    Survey survey = {.window = t->window,
                     .pitch = TILE,
                     .row_pitch = TILE,
                     .first_column = -3,
                     .first_row = -2,
                     .visits = t->out.visits};
    survey.window.area = WHOLE_TILE;
    survey.columns = random_int(&t->random, 1, 7);
    survey.count = survey.columns * random_int(&t->random, 1, 7);
    const bool has_glow = COIN(t);
    const LightShape shape = {has_glow ? &t->shine.glow : NULL,
                              has_glow ? NULL : MAYBE(t, &t->shine.cookie),
                              t->shine.has_cone ? &t->shine.cone : NULL};
    k->survey_glow(&survey, &shape, t->shine.reach);
    if (which == 1) k->survey_shadows(&survey, t->shadows, MAYBE(t, &t->halo));
}

static const struct {
    const char *name;
    void (*run)(Trial *t, int32_t which);
    int32_t count;
} families[] = {{"glow", try_glow, 8},     {"layers", try_layers, 16},  {"bump", try_bump, 3},
                {"finish", try_finish, 7}, {"stretch", try_stretch, 6}, {"shade", try_shade, 2},
                {"survey", try_survey, 2}};

/* Some planes are all 0 or all ONE, and the others have many of both. */
static void fill_planes(Random *random, Plane *planes, size_t count)
{
    for (Plane *plane = planes; plane < planes + count; plane++) {
        const int32_t bias = one_in(random, 4) ? random_int(random, -2, 2) * ONE : 0;
        for (int32_t y = 0; y <= TILE; y++)
            for (int32_t x = 0; x < TILE; x++)
                plane->rows[y][x] =
                    (uint16_t)clamp_int(bias + random_int(random, -ONE / 2, 3 * ONE / 2), 0, ONE);
    }
}

static uint32_t premultiplied_pixel(Random *random)
{
    const int32_t alpha = clamp_int(random_int(random, -128, 512), 0, 255);
    uint32_t pixel = (uint32_t)alpha;
    for (int c = 0; c < 3; c++) pixel = pixel << 8 | (uint32_t)random_int(random, 0, alpha);
    return pixel;
}

static void fill_pixels(Random *random, TilePixels *pixels)
{
    for (int32_t y = 0; y < TILE; y++)
        for (int32_t x = 0; x < TILE; x++) pixels->rows[y][x] = premultiplied_pixel(random);
}

enum { PLANES = offsetof(Outputs, pixels) / sizeof(Plane) };

static void fill_operands(Random *random, Outputs *operands)
{
    fill_planes(random, (Plane *)operands, PLANES);
    fill_pixels(random, &operands->pixels);
    random_fill(random, &operands->knots, sizeof operands->knots);
}

static void choose_window(Random *random, Window *window)
{
    *window = (Window){.step = 1, .row_step = 1, .area = WHOLE_TILE};
    window->x = (float)random_between(random, -90, 60);
    window->y = (float)random_between(random, -90, 60);
    if (one_in(random, 3)) return;
    window->area.left = random_int(random, 0, TILE - 1);
    window->area.top = random_int(random, 0, TILE - 1);
    window->area.right = random_int(random, window->area.left + 1, TILE);
    window->area.bottom = random_int(random, window->area.top + 1, TILE);
}

static bool same_in(Box area, const Outputs *a, const Outputs *b)
{
    const size_t width = (size_t)(area.right - area.left);
    bool same = a->result == b->result && memcmp(&a->knots, &b->knots, sizeof a->knots) == 0 &&
                memcmp(a->visits, b->visits, sizeof a->visits) == 0;
    for (int32_t y = area.top; y < area.bottom; y++) {
        same &=
            memcmp(&a->pixels.rows[y][area.left], &b->pixels.rows[y][area.left], 4 * width) == 0;
        for (int i = 0; i < PLANES; i++)
            same &= memcmp(&((const Plane *)a)[i].rows[y][area.left],
                           &((const Plane *)b)[i].rows[y][area.left], 2 * width) == 0;
    }
    return same;
}

static void compare_kernels(const Trial *given)
{
    static Trial generic, trial;
    for (size_t f = 0; f < COUNT_OF(families); f++)
        for (int32_t which = 0; which < families[f].count; which++) {
            generic = *given;
            generic.isa = RUSH_ISA_GENERIC;
            families[f].run(&generic, which);
            for (rush_isa isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_GENERIC; isa++) {
                if (!rush_isa_available(isa)) continue;
                trial = *given;
                trial.isa = isa;
                families[f].run(&trial, which);
                EXPECT(same_in(given->window.area, &generic.out, &trial.out),
                       "%s kernel %d differs on %s", families[f].name, which, rush_isa_name(isa));
            }
        }
}

/* Shines and shadows are those of a random scene's lights, since not any numbers make sense. */
START_TEST(kernels_match_the_generic_ones)
{
    static Trial trial;
    Random random = stage_random_scene(6000 + _i);
    const rush_scene *scene = stage.scene;
    const PixelGrid grid = {1, {0.25, 0}};
    ShadowBuilder builder = {0};
    Search search = {0};
    Arena arena = {0};
    for (rush_light_id id = {0}; rush_next_light(scene, &id);) {
        const Lamp lamp = rush_point_lamp(scene, pool_at(&scene->pools[LIGHTS], id.index));
        Neighbours near;
        ck_assert(rush_find_neighbours(scene, &lamp, grid.scale, true, &search, &arena, &near));
        const LampShadows *shadows = rush_cast_shadows(&builder, scene, grid, &lamp, &near, &arena);
        ck_assert_ptr_nonnull(shadows);
        trial.shadows = &shadows->layers[GROUND];
        rush_make_shine(scene, grid, &lamp, 1, &trial.shine);
        if (!trial.shine.cookie.texels)
            trial.shine.cookie.place = (Placement){{0.01F, 0.003F, 0.5F}, {-0.003F, 0.01F, 0.5F}};
        rush_make_halo(random_between(&random, 0.3, 9), &trial.halo);
        fill_operands(&random, &trial.in);
        fill_operands(&random, &trial.out);
        fill_pixels(&random, trial.texels);
        random_fill(&random, trial.colour, sizeof trial.colour);
        choose_window(&random, &trial.window);
        trial.tint = premultiplied_pixel(&random);
        trial.blend = (rush_light_blend)random_int(&random, 0, RUSH_LIGHT_BLEND_MAX);
        trial.random = (Random){random_bits(&random)};
        compare_kernels(&trial);
    }
    rush_builder_release(&scene->allocator, &builder);
    rush_search_release(&scene->allocator, &search);
    rush_arena_release(&scene->allocator, &arena);
}
END_TEST

TCase *kernel_cases(void)
{
    TCase *tests = staged_case("kernels");
    tcase_add_loop_test(tests, kernels_match_the_generic_ones, 0, seeds(48));
    return tests;
}
