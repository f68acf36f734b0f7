/* From the arguments to a scene and its renderer. Each call complains and is false on failure. */
#ifndef RUSH_CLI_SETUP_H
#define RUSH_CLI_SETUP_H

#include "command.h"

/* Loads the first operand, and applies --images, --size and --time. Close the file either way. */
bool open_scene(const Arguments *arguments, rush_scene_file *file);

typedef bool RendererJob(const Arguments *arguments, const rush_scene_file *file,
                         rush_renderer *renderer);

/* Runs a job on that scene, with --threads and --isa applied, and gives the exit code. */
int run_with_renderer(const Arguments *arguments, RendererJob *job);

#endif
