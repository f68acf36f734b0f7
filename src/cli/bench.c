#include "motion.h"
#include "setup.h"
#include "timing.h"

#include <stdio.h>

static rush_isa isa_in_use(rush_isa isa)
{
    while (isa == RUSH_ISA_BEST || !rush_isa_available(isa)) isa++;
    return isa;
}

static void report(const Arguments *arguments, const rush_scene_file *file, int moving,
                   Timing timing)
{
    const int width = file->width, height = file->height, frames = arguments->frames;
    const int threads = arguments->renderer.threads;
    const char *isa = rush_isa_name(isa_in_use(arguments->renderer.isa));
    const double microseconds = timing.median_ms > 0 ? timing.median_ms * 1e3 : 1;
    const double frame_rate = (double)width * height / microseconds;
    const double light_rate = count_disc_pixels(file->scene, width, height) / microseconds;
    if (arguments->given & OPTION_JSON) {
        printf("{\"width\": %d, \"height\": %d, \"isa\": \"%s\", \"threads\": %d, \"frames\": %d, "
               "\"moving_lights\": %d, \"median_ms\": %.4f, \"min_ms\": %.4f, \"p99_ms\": %.4f, "
               "\"frame_megapixels_per_second\": %.1f, \"light_megapixels_per_second\": %.1f}\n",
               width, height, isa, threads, frames, moving, timing.median_ms, timing.min_ms,
               timing.p99_ms, frame_rate, light_rate);
        return;
    }
    printf("%dx%d, %s, threads: %d, frames: %d, moving lights: %d\n", width, height, isa, threads,
           frames, moving);
    printf("ms a frame: median %.3f, least %.3f, 99th percentile %.3f\n", timing.median_ms,
           timing.min_ms, timing.p99_ms);
    printf("megapixels a second: %.0f of frame, %.0f of lights' discs\n", frame_rate, light_rate);
}

static bool bench_scene(const Arguments *arguments, const rush_scene_file *file,
                        rush_renderer *renderer)
{
    const MotionStyle style = {file->width, file->height, arguments->moving,
                               arguments->given & OPTION_SUBPIXEL};
    Motion motion;
    const TimedRun run = {renderer,          file->width,  file->height,
                          arguments->frames, apply_motion, &motion};
    Timing timing;
    const bool timed = succeeded(start_motion(file->scene, style, &motion)) &&
                       succeeded(time_frames(&run, &timing));
    const int moving = motion.walker_count;
    end_motion(&motion);
    if (timed) report(arguments, file, moving, timing);
    return timed;
}

static int run(const Arguments *arguments) { return run_with_renderer(arguments, bench_scene); }

const Command bench_command = {
    .name = "bench",
    .operands = "SCENE",
    .summary = "Time frames while the camera and the lights move.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_IMAGES | OPTION_SIZE | OPTION_FRAMES | OPTION_THREADS | OPTION_ISA |
               OPTION_MOVING | OPTION_SUBPIXEL | OPTION_JSON,
    .run = run,
};
