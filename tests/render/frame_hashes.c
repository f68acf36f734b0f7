/* Draws seeded scenes on every instruction set and compares them with stored hashes. It needs only
 * the core library, so it can show that any compiler and platform gives the same bytes.
 *
 *     frame-hashes [--no-threads]
 *     frame-hashes --print > tests/render/frame_hashes.inc    after a deliberate change
 */
#include "support/random_scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCENES = 64, WIDTH = 171, HEIGHT = 133, EDITS = 3 };

static const uint32_t stored[SCENES] = {
#include "frame_hashes.inc"
};

static void require(rush_status status)
{
    if (status.code == RUSH_OK) return;
    fprintf(stderr, "frame-hashes: %s\n", status.message);
    exit(2);
}

/* FNV-1a. RGB565 is taken by value, so that byte order does not matter. */
static uint32_t fold(uint32_t hash, const rush_buffer *frame)
{
    const int32_t size = frame->format == RUSH_FORMAT_RGB565 ? 2 : 1;
    for (ptrdiff_t i = 0; i < frame->height * frame->stride / size; i++) {
        const uint32_t value =
            size == 2 ? ((const uint16_t *)frame->pixels)[i] : ((const uint8_t *)frame->pixels)[i];
        hash = (hash ^ value) * 16777619;
    }
    return hash;
}

static rush_buffer frame_of(int32_t format)
{
    static uint16_t pixels[WIDTH * HEIGHT * 2];
    return (rush_buffer){pixels, WIDTH, HEIGHT, WIDTH * rush_format_size((rush_format)format),
                         (rush_format)format};
}

static uint32_t fold_view(uint32_t hash, rush_renderer *renderer, int32_t view, int32_t format)
{
    const rush_buffer frame = frame_of(format);
    memset(frame.pixels, 0x5a, (size_t)frame.stride * HEIGHT);
    require(rush_render(renderer, (rush_view)view, &frame));
    return fold(hash, &frame);
}

static uint32_t hash_scene(int32_t seed, const rush_renderer_config *config)
{
    Random random = {(uint64_t)seed};
    rush_scene *scene;
    rush_renderer *renderer;
    require(rush_scene_create(NULL, &scene));
    require(random_scene(&random, scene));
    require(rush_renderer_create(scene, config, &renderer));

    uint32_t hash = fold_view(2166136261, renderer, RUSH_VIEW_FINAL, RUSH_FORMAT_RGBA8);
    hash = fold_view(hash, renderer, RUSH_VIEW_LIGHTMAP, RUSH_FORMAT_BGRA8);
    hash = fold_view(hash, renderer, seed % (RUSH_VIEW_SPECULAR + 1), seed % (RUSH_FORMAT_A8 + 1));
    for (int32_t i = 0; i < EDITS; i++) require(random_edit(&random, scene));
    const rush_buffer picture = frame_of(seed % RUSH_FORMAT_A8);
    require(rush_render(renderer, RUSH_VIEW_UNLIT, &picture));
    require(rush_light_picture(renderer, &picture));
    if (seed % 4 == 0) require(rush_draw_outlines(renderer, &picture));

    rush_renderer_destroy(renderer);
    rush_scene_destroy(scene);
    return fold(hash, &picture);
}

static int32_t count_differences(rush_isa isa, int32_t threads)
{
    const rush_renderer_config config = {.isa = isa, .threads = threads};
    int32_t differences = 0;
    for (int32_t seed = 0; seed < SCENES; seed++) {
        const uint32_t hash = hash_scene(seed, &config);
        if (hash == stored[seed]) continue;
        printf("scene %" PRId32 " gave %08" PRIx32 ", not %08" PRIx32 "\n", seed, hash,
               stored[seed]);
        differences++;
    }
    printf("%s, threads %" PRId32 ": %" PRId32 " of %d scenes differ\n", rush_isa_name(isa),
           threads, differences, SCENES);
    return differences;
}

static void print_hashes(void)
{
    puts("/* Written by `frame-hashes --print`. */");
    for (int32_t seed = 0; seed < SCENES; seed++)
        printf("0x%08" PRIx32 ",%c", hash_scene(seed, NULL), seed % 8 == 7 ? '\n' : ' ');
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--print") == 0) {
        print_hashes();
        return EXIT_SUCCESS;
    }
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--no-threads") != 0)) {
        fputs("usage: frame-hashes [--print | --no-threads]\n", stderr);
        return 2;
    }
    int32_t differences = argc == 1 ? count_differences(RUSH_ISA_BEST, 3) : 0;
    for (rush_isa isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_COUNT; isa++)
        if (rush_isa_available(isa)) differences += count_differences(isa, 1);
    return differences == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
