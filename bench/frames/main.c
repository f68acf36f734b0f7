/* Times one job on one scene, as `rushlight bench` times a frame. bench/run calls it. */
#include "jobs.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: rushlight-frame-bench SCENE [--frames N] [--budget-ms N] [--isa NAME] [--threads N]\n"
    "    [--job light|lightmap|animate|churn|edit|pass|png|stock-png] [--churn N] [--moving N]\n"
    "    [--format rgba8|bgra8|rgbx8|bgrx8|rgb565] [--padding BYTES] [--subpixel] [--memory]\n";

static rush_isa isa_named(const char *name)
{
    rush_isa isa = RUSH_ISA_BEST;
    while (isa < RUSH_ISA_COUNT && strcmp(rush_isa_name(isa), name) != 0) isa++;
    return isa;
}

static bool read_format(const char *name, rush_format *format)
{
    static const char *const names[] = {"rgba8", "bgra8", "rgbx8", "bgrx8", "rgb565"};
    for (*format = RUSH_FORMAT_RGBA8; *format <= RUSH_FORMAT_RGB565; ++*format)
        if (strcmp(names[*format], name) == 0) return true;
    return false;
}

static bool read_count(const char *text, int32_t least, int32_t *count)
{
    char *end;
    const long value = strtol(text, &end, 10);
    *count = (int32_t)value;
    return end != text && !*end && value >= least && value <= INT32_MAX / 2;
}

static bool read_option(int code, const char *text, Plan *plan)
{
    switch (code) {
    case 'j': plan->job = job_named(text); return plan->job;
    case 'i': plan->renderer.isa = isa_named(text); return plan->renderer.isa != RUSH_ISA_COUNT;
    case 'f': return read_format(text, &plan->format);
    case 'n': return read_count(text, 1, &plan->frames);
    case 'b': return read_count(text, 0, &plan->budget_ms);
    case 't': return read_count(text, 1, &plan->renderer.threads);
    case 'c': return read_count(text, 0, &plan->churn);
    case 'm': return read_count(text, 0, &plan->moving);
    case 'p': return read_count(text, 0, &plan->padding);
    case 's': plan->subpixel = true; return true;
    case 'M': plan->count_memory = true; return true;
    default: return false;
    }
}

int main(int argc, char **argv)
{
    const struct option options[] = {
        {"job", required_argument, NULL, 'j'},       {"isa", required_argument, NULL, 'i'},
        {"format", required_argument, NULL, 'f'},    {"frames", required_argument, NULL, 'n'},
        {"budget-ms", required_argument, NULL, 'b'}, {"threads", required_argument, NULL, 't'},
        {"churn", required_argument, NULL, 'c'},     {"moving", required_argument, NULL, 'm'},
        {"padding", required_argument, NULL, 'p'},   {"subpixel", no_argument, NULL, 's'},
        {"memory", no_argument, NULL, 'M'},          {0}};
    Plan plan = {.job = job_named("light"),
                 .renderer = rush_default_renderer_config(),
                 .format = RUSH_FORMAT_BGRX8,
                 .frames = 100,
                 .budget_ms = 10000,
                 .moving = ALL_LIGHTS};
    bool valid = true;
    for (int code; (code = getopt_long(argc, argv, "", options, NULL)) != -1;)
        valid &= read_option(code, optarg, &plan);
    if (!valid || optind != argc - 1) {
        fputs(usage, stderr);
        return 2;
    }
    plan.path = argv[optind];
    if (plan.churn > 0) plan.moving = 0; /* the motion would keep the ids of removed lights */
    run_trial(&plan);
    return 0;
}
