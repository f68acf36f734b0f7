/* Times queries against a rendered frame, on one thread. The jobs and the scenes take turns, so
 * that their ratios hold on a busy machine. */
#include "timing.h"
#include "workload.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MOST_SCENES = 2, ROUNDS = 21 };

typedef struct {
    int scenes;
    double ms[MOST_SCENES][JOB_COUNT]; /* medians */
} Results;

/* This thread's own time, which leaves out any that other programs take. */
static double busy_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* The runs before the last give the job the caches that it would have if it ran every frame. */
static double time_job(const Job *job, Workload *workload)
{
    double ms = 0;
    for (int run = 0; run < 3; run++) {
        advance_workload(workload);
        const double start = busy_ms();
        job->run(workload);
        ms = busy_ms() - start;
    }
    return ms / job->calls;
}

static void measure(char **paths, rush_isa isa, Results *results)
{
    double ms[MOST_SCENES][JOB_COUNT][ROUNDS];
    const int scenes = results->scenes;
    Workload *workloads[MOST_SCENES] = {0};
    for (int s = 0; s < scenes; s++) workloads[s] = open_workload(paths[s], isa);
    for (int round = 0; round < ROUNDS; round++)
        for (int s = 0; s < scenes; s++)
            for (int j = 0; j < JOB_COUNT; j++) ms[s][j][round] = time_job(&jobs[j], workloads[s]);
    for (int s = 0; s < scenes; s++) {
        close_workload(workloads[s]);
        for (int j = 0; j < JOB_COUNT; j++)
            results->ms[s][j] = summarise_times(ms[s][j], ROUNDS).median_ms;
    }
}

static void print_json(const Results *results)
{
    for (int j = 0; j < JOB_COUNT; j++) {
        const double ms = results->ms[0][j];
        printf("%s\"%s\": {\"ms\": %.6f, \"frames\": %.6f", j == 0 ? "{" : ", ", jobs[j].key, ms,
               ms / results->ms[0][0]);
        if (results->scenes > 1)
            printf(", \"world_ms\": %.6f, \"world_ratio\": %.3f", results->ms[1][j],
                   results->ms[1][j] / ms);
        printf("}");
    }
    puts("}");
}

static void print_table(const Results *results)
{
    printf("%-38s %12s %8s%s\n", "", "microseconds", "frames",
           results->scenes > 1 ? "     in WORLD    times" : "");
    for (int j = 0; j < JOB_COUNT; j++) {
        const double ms = results->ms[0][j];
        printf("%-38s %12.2f %8.4f", jobs[j].title, ms * 1e3, ms / results->ms[0][0]);
        if (results->scenes > 1)
            printf(" %12.2f %8.2f", results->ms[1][j] * 1e3, results->ms[1][j] / ms);
        puts("");
    }
}

static rush_isa isa_named(const char *name)
{
    rush_isa isa = RUSH_ISA_BEST;
    while (isa < RUSH_ISA_COUNT && strcmp(rush_isa_name(isa), name) != 0) isa++;
    return isa;
}

int main(int argc, char **argv)
{
    const struct option options[] = {
        {"json", no_argument, NULL, 'j'}, {"isa", required_argument, NULL, 'i'}, {0}};
    bool json = false, valid = true;
    rush_isa isa = RUSH_ISA_BEST;
    for (int code; (code = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        json |= code == 'j';
        if (code == 'i') isa = isa_named(optarg);
        valid &= code != '?' && isa != RUSH_ISA_COUNT;
    }
    Results results = {.scenes = argc - optind};
    if (!valid || results.scenes < 1 || results.scenes > MOST_SCENES) {
        fputs("Usage: rushlight-query-bench DUNGEON.json [WORLD.json] [--isa NAME] [--json]\n",
              stderr);
        return 2;
    }
    measure(argv + optind, isa, &results);
    (json ? print_json : print_table)(&results);
    return 0;
}
