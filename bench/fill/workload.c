#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Case CASES[CASE_COUNT] = {
    {"radial", RADIAL, RUSH_OP_SCREEN, RUSH_FILTER_NEAREST},
    {"sprite-bilinear", SPRITE, RUSH_OP_SOURCE_OVER, RUSH_FILTER_BILINEAR},
    {"sprite-nearest", SPRITE, RUSH_OP_SOURCE_OVER, RUSH_FILTER_NEAREST},
    {"polygon", POLYGON, RUSH_OP_SOURCE_OVER, RUSH_FILTER_NEAREST},
    {"ellipse", ELLIPSE, RUSH_OP_SOURCE_OVER, RUSH_FILTER_NEAREST},
    {"screen", BUFFER, RUSH_OP_SCREEN, RUSH_FILTER_NEAREST},
    {"multiply", BUFFER, RUSH_OP_MULTIPLY, RUSH_FILTER_NEAREST},
    {"destination-out", BUFFER, RUSH_OP_DESTINATION_OUT, RUSH_FILTER_NEAREST},
};

const rush_stop STOPS[STOP_COUNT] = {
    {0, {255, 240, 200, 255}}, {0.3, {255, 160, 60, 200}}, {1, {40, 0, 0, 0}}};
const rush_colour COLOUR = {30, 90, 200, 160};

static const double SPRITE_SCALE = 1.4;

void *allocate(size_t size)
{
    enum { LINE = 64 };
    void *block = aligned_alloc(LINE, (size + LINE - 1) / LINE * LINE);
    if (block) return memset(block, 0, size);
    fputs("rushlight-fill: out of memory\n", stderr);
    exit(2);
}

static rush_buffer new_buffer(int32_t width, int32_t height)
{
    const ptrdiff_t stride = (width * 4 + 63) & -64;
    return (rush_buffer){allocate((size_t)(stride * height)), width, height, stride,
                         RUSH_FORMAT_BGRA8};
}

/* Translucent waves: no pixel is opaque or empty, and a misplaced picture shows. */
static void paint_waves(const rush_buffer *buffer, double phase)
{
    for (int32_t y = 0; y < buffer->height; y++) {
        uint8_t *pixel = (uint8_t *)buffer->pixels + y * buffer->stride;
        for (int32_t x = 0; x < buffer->width; x++, pixel += 4) {
            const double alpha = 160 + 80 * sin(phase + x * 0.11 - y * 0.07);
            for (int i = 0; i < 3; i++)
                pixel[i] =
                    (uint8_t)(alpha * fabs((double)((x * (3 + i) + y * (6 - i)) % 256) / 128 - 1));
            pixel[3] = (uint8_t)alpha;
        }
    }
}

static Pose make_pose(const Workload *workload, int index)
{
    const double share = (double)index / POSE_COUNT, angle = 0.3 + share * TURN;
    Pose pose = {.centre = {workload->target.width / 2.0 + share - 0.47,
                            workload->target.height / 2.0 + fmod(share * 7, 1) - 0.47}};
    for (int i = 0; i < CORNER_COUNT; i++) {
        const double towards = angle + i * TURN / CORNER_COUNT;
        pose.corners[i] = (rush_vec2){pose.centre.x + workload->radii.x * cos(towards),
                                      pose.centre.y + workload->radii.y * sin(towards)};
    }
    const double c = SPRITE_SCALE * cos(angle), s = SPRITE_SCALE * sin(angle);
    const double half = workload->image.width / 2.0;
    pose.sprite = (rush_transform){
        c, s, -s, c, pose.centre.x - (c - s) * half, pose.centre.y - (s + c) * half};
    return pose;
}

static double pixels_covered(const Workload *workload)
{
    const double radii = workload->radii.x * workload->radii.y;
    switch (workload->what.kind) {
    case SPRITE: return pow(workload->image.width * SPRITE_SCALE, 2);
    case POLYGON: return radii * CORNER_COUNT / 2 * sin(TURN / CORNER_COUNT);
    case ELLIPSE: return radii * TURN / 2;
    default: return (double)workload->target.width * workload->target.height;
    }
}

Workload make_workload(Case what, int32_t width, int32_t height)
{
    Workload workload = {.what = what, .radii = {width / 2.0 - 0.5, height / 2.0 - 0.5}};
    workload.target = new_buffer(width, height);
    workload.image =
        what.kind == SPRITE ? new_buffer(height / 2, height / 2) : new_buffer(width, height);
    paint_waves(&workload.image, 2);
    for (int i = 0; i < POSE_COUNT; i++) workload.poses[i] = make_pose(&workload, i);
    workload.pixels = pixels_covered(&workload);
    return workload;
}

void restore_target(const Workload *workload) { paint_waves(&workload->target, 0); }

void release_workload(const Workload *workload)
{
    free(workload->target.pixels);
    free(workload->image.pixels);
}
