#include "arguments.h"

#include "motion.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    OptionBit bit;
    char letter;
    const char *name, *value, *help;
} Option;

/* A line of help that ends with this goes on under its own start. */
#define MORE "\n                         "

static const Option options[] = {
    {OPTION_OUTPUT, 'o', "output", "FILE", "the PNG to write; - is standard output"},
    {OPTION_IMAGES, 0, "images", "DIR", "default: images/ beside the scene, else its folder"},
    {OPTION_SIZE, 0, "size", "WxH", "default: the scene's viewport, else 1280x960"},
    {OPTION_VIEW, 0, "view", "VIEW",
     "final (default), lightmap, unlit, ground-mask," MORE
     "wall-mask-1, wall-mask-2, ground-light, wall-light-1," MORE
     "wall-light-2, normals, specular or debug"},
    {OPTION_PICTURE, 0, "picture", "FILE", "light this image in place of the scene's own art"},
    {OPTION_TIME, 0, "time", "SECONDS", "the time, for flicker; default: the scene's"},
    {OPTION_UNTIL, 0, "until", "SECONDS",
     "write a series from --time up to this time," MORE "numbered where FILE has %d or %04d"},
    {OPTION_FPS, 0, "fps", "N", "frames a second in a series; default 30"},
    {OPTION_FRAMES, 0, "frames", "N", "how many to time; default 100"},
    {OPTION_THREADS, 0, "threads", "N", "default 1"},
    {OPTION_ISA, 0, "isa", "NAME", "one that `rushlight isas` lists; default: the first"},
    {OPTION_MOVING, 0, "moving", "all|N", "move every light (default), or N that are on screen"},
    {OPTION_SUBPIXEL, 0, "subpixel", NULL, "move by fractions of a pixel that never repeat"},
    {OPTION_JSON, 0, "json", NULL, "print one line of JSON"},
    {OPTION_TOLERANCE, 0, "tolerance", "N", "pass differences of up to N of 255; default 0"},
    {OPTION_HELP, 'h', "help", NULL, "show this help"},
};

enum { OPTION_COUNT = sizeof options / sizeof *options, MOST_FRAMES = 1000000 };

static bool takes(const Command *command, const Option *option)
{
    return (command->options | OPTION_HELP) & option->bit;
}

void print_command_help(const Command *command)
{
    printf("Usage: rushlight %s%s%s%s\n%s\n\n", command->name, *command->operands ? " " : "",
           command->operands, command->options ? " [OPTION]..." : "", command->summary);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!takes(command, option)) continue;
        const char letter[] = {'-', option->letter, ',', '\0'};
        printf("  %-3s --%s %-*s%s\n", option->letter ? letter : "", option->name,
               16 - (int)strlen(option->name), option->value ? option->value : "", option->help);
    }
}

static bool parse_whole(const Option *option, const char *text, long least, long most,
                        int32_t *into)
{
    char *end;
    const long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return complain("--%s must be a whole number from %ld to %ld, not '%s'", option->name,
                        least, most, text);
    *into = (int32_t)value;
    return true;
}

static bool parse_real(const Option *option, const char *text, double least, double *into)
{
    char *end;
    *into = strtod(text, &end);
    if (end != text && !*end && *into >= least && *into <= RUSH_MAX_COORDINATE) return true;
    return complain("--%s must be a number from %g to %g, not '%s'", option->name, least,
                    RUSH_MAX_COORDINATE, text);
}

static bool parse_size(const char *text, Arguments *arguments)
{
    char *end;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1)
        return complain("--size must be WIDTHxHEIGHT, such as 640x360, not '%s'", text);
    if (width > RUSH_MAX_SIDE || height > RUSH_MAX_SIDE)
        return complain("--size is %s, past the limit of %d a side", text, RUSH_MAX_SIDE);
    arguments->width = (int32_t)width;
    arguments->height = (int32_t)height;
    return true;
}

static bool parse_view(const Option *option, const char *text, Arguments *arguments)
{
    static const char *const names[] = {
        [RUSH_VIEW_FINAL] = "final",
        [RUSH_VIEW_LIGHTMAP] = "lightmap",
        [RUSH_VIEW_UNLIT] = "unlit",
        [RUSH_VIEW_GROUND_MASK] = "ground-mask",
        [RUSH_VIEW_WALL_MASK_1] = "wall-mask-1",
        [RUSH_VIEW_WALL_MASK_2] = "wall-mask-2",
        [RUSH_VIEW_GROUND_LIGHT] = "ground-light",
        [RUSH_VIEW_WALL_LIGHT_1] = "wall-light-1",
        [RUSH_VIEW_WALL_LIGHT_2] = "wall-light-2",
        [RUSH_VIEW_NORMALS] = "normals",
        [RUSH_VIEW_SPECULAR] = "specular",
    };
    arguments->outlines = strcmp(text, "debug") == 0;
    for (size_t view = 0; view < sizeof names / sizeof *names; view++) {
        arguments->view = (rush_view)view;
        if (strcmp(names[view], arguments->outlines ? "final" : text) == 0) return true;
    }
    return complain("--view is '%s', not one of" MORE "%s", text, option->help);
}

static bool parse_isa(const char *text, rush_isa *isa)
{
    for (*isa = RUSH_ISA_BEST; *isa < RUSH_ISA_COUNT; ++*isa)
        if (strcmp(rush_isa_name(*isa), text) == 0 && rush_isa_available(*isa)) return true;
    return complain("--isa is '%s', which is not one that `rushlight isas` lists", text);
}

static bool parse_path(const Option *option, const char *text, const char **into)
{
    *into = text;
    return *text || complain("--%s must not be empty", option->name);
}

static bool parse_value(const Option *option, const char *text, Arguments *into)
{
    switch (option->bit) {
    case OPTION_OUTPUT: return parse_path(option, text, &into->output);
    case OPTION_IMAGES: return parse_path(option, text, &into->images);
    case OPTION_PICTURE: return parse_path(option, text, &into->picture);
    case OPTION_SIZE: return parse_size(text, into);
    case OPTION_VIEW: return parse_view(option, text, into);
    case OPTION_TIME: return parse_real(option, text, -RUSH_MAX_COORDINATE, &into->time);
    case OPTION_UNTIL: return parse_real(option, text, -RUSH_MAX_COORDINATE, &into->until);
    case OPTION_FPS: return parse_real(option, text, 0.001, &into->fps);
    case OPTION_FRAMES: return parse_whole(option, text, 1, MOST_FRAMES, &into->frames);
    case OPTION_THREADS:
        return parse_whole(option, text, 1, RUSH_MAX_THREADS, &into->renderer.threads);
    case OPTION_ISA: return parse_isa(text, &into->renderer.isa);
    case OPTION_MOVING:
        into->moving = ALL_LIGHTS;
        return strcmp(text, "all") == 0 ||
               parse_whole(option, text, 0, RUSH_MAX_OBJECTS, &into->moving);
    case OPTION_TOLERANCE: return parse_whole(option, text, 0, 255, &into->tolerance);
    default: return true;
    }
}

/* What getopt_long() returns for an option. */
static int code_of(const Option *option)
{
    return option->letter ? option->letter : 256 + (int)(option - options);
}

static bool parse_option(const Command *command, int code, const char *word, Arguments *arguments)
{
    if (code == ':') return complain("%s needs a value", word);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (code_of(option) != code || !takes(command, option)) continue;
        arguments->given |= option->bit;
        return !option->value || parse_value(option, optarg, arguments);
    }
    return complain("'%s' is not an option of %s; see `rushlight %s --help`", word, command->name,
                    command->name);
}

/* A point such as -3,4 is an operand, though getopt_long() would take it for an option. */
static bool is_operand(const char *word)
{
    return word[0] != '-' || strchr("0123456789.", word[1]);
}

static bool check_operands(const Command *command, const Arguments *arguments)
{
    if (arguments->operand_count > command->most_operands)
        return complain("%s does not expect '%s'; see `rushlight %s --help`", command->name,
                        arguments->operands[command->most_operands], command->name);
    return arguments->operand_count >= command->least_operands ||
           complain("%s needs %s; see `rushlight %s --help`", command->name, command->operands,
                    command->name);
}

bool parse_arguments(const Command *command, int argc, char **argv, Arguments *arguments)
{
    struct option known[OPTION_COUNT + 1] = {{0}}, *next = known;
    for (const Option *option = options; option < options + OPTION_COUNT; option++)
        if (takes(command, option))
            *next++ = (struct option){option->name, option->value ? required_argument : no_argument,
                                      NULL, code_of(option)};

    *arguments = (Arguments){.operands = argv,
                             .fps = 30,
                             .frames = 100,
                             .moving = ALL_LIGHTS,
                             .renderer = rush_default_renderer_config()};
    for (bool options_ended = false; optind < argc;) {
        const char *word = argv[optind];
        if (options_ended || is_operand(word)) {
            argv[arguments->operand_count++] = argv[optind++];
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended)
            optind++;
        else if (!parse_option(command, getopt_long(argc, argv, "+:ho:", known, NULL), word,
                               arguments))
            return false;
    }
    return (arguments->given & OPTION_HELP) || check_operands(command, arguments);
}
