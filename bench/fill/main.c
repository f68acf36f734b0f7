/* rushlight-fill: the fill rate of the canvas operations, beside other libraries'. */
#include "measure.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: rushlight-fill [--case NAME] [--size N] [--isa NAME|all] [--rounds N] [--json]\n"
    "  cases: radial, sprite-bilinear, sprite-nearest, polygon, ellipse, screen, multiply,\n"
    "         destination-out\n"
    "  sizes: 16, 64, 256, 1024, 1080p\n";

static const struct {
    const char *name;
    int32_t width, height;
} SIZES[] = {
    {"16", 16, 16}, {"64", 64, 64}, {"256", 256, 256}, {"1024", 1024, 1024}, {"1080p", 1920, 1080}};

enum { SIZE_COUNT = sizeof SIZES / sizeof *SIZES };

typedef struct {
    const char *only_case, *only_size, *isa; /* NULL if not given */
    int rounds;
    bool json;
} Options;

static _Noreturn void refuse(const char *complaint, const char *word)
{
    fprintf(stderr, "rushlight-fill: %s '%s'\n%s", complaint, word, USAGE);
    exit(2);
}

static int parse_rounds(const char *text)
{
    char *end;
    const long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > 100000)
        refuse("--rounds must be from 1 to 100000, not", text);
    return (int)rounds;
}

static Options parse_options(int argc, char **argv)
{
    static const struct option known[] = {{"case", required_argument, NULL, 'c'},
                                          {"size", required_argument, NULL, 's'},
                                          {"isa", required_argument, NULL, 'i'},
                                          {"rounds", required_argument, NULL, 'r'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    Options options = {.rounds = 20};
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (letter) {
        case 'c': options.only_case = optarg; break;
        case 's': options.only_size = optarg; break;
        case 'i': options.isa = optarg; break;
        case 'r': options.rounds = parse_rounds(optarg); break;
        case 'j': options.json = true; break;
        case 'h': fputs(USAGE, stdout); exit(0);
        default: fputs(USAGE, stderr); exit(2);
        }
    }
    if (optind < argc) refuse("unexpected argument", argv[optind]);
    return options;
}

static bool is_wanted(const char *only, const char *name)
{
    return !only || strcmp(only, name) == 0;
}

static void check_names(const Options *options)
{
    bool has_case = false, has_size = false;
    for (int i = 0; i < CASE_COUNT; i++) has_case |= is_wanted(options->only_case, CASES[i].name);
    for (int i = 0; i < SIZE_COUNT; i++) has_size |= is_wanted(options->only_size, SIZES[i].name);
    if (!has_case) refuse("there is no case", options->only_case);
    if (!has_size) refuse("there is no size", options->only_size);
}

static int list_entrants(const char *isa_name, Entrant *entrants)
{
    int count = 0;
    for (rush_isa isa = RUSH_ISA_BEST; isa < RUSH_ISA_COUNT; isa++) {
        const bool wanted = strcmp(isa_name, rush_isa_name(isa)) == 0 ||
                            (strcmp(isa_name, "all") == 0 && isa != RUSH_ISA_BEST);
        if (wanted && rush_isa_available(isa)) entrants[count++] = (Entrant){&RUSHLIGHT, isa, 0};
    }
    if (count == 0) refuse("this CPU has no instruction set", isa_name);
#if defined(HAS_BLEND2D)
    entrants[count++] = (Entrant){&BLEND2D, RUSH_ISA_BEST, 0};
#endif
    entrants[count++] = (Entrant){&CAIRO, RUSH_ISA_BEST, 0};
    entrants[count++] = (Entrant){&MEMORY, RUSH_ISA_BEST, 0};
    return count;
}

static void print_heading(const Entrant *entrants, int count)
{
    printf("Megapixels a second, and the first column's rate over each peer's.\n\n%-16s%6s", "case",
           "size");
    for (const Entrant *e = entrants; e != entrants + count; e++)
        printf(e->library == &RUSHLIGHT ? "%11s" : "%11s        ",
               e->isa == RUSH_ISA_BEST ? e->library->name : rush_isa_name(e->isa));
    putchar('\n');
}

static void print_row(const char *name, const char *size, const Entrant *entrants, int count)
{
    printf("%-16s%6s", name, size);
    for (const Entrant *e = entrants; e != entrants + count; e++) {
        printf("%11.0f", e->rate);
        if (e->library != &RUSHLIGHT) printf("%7.2fx", entrants[0].rate / e->rate);
    }
    putchar('\n');
}

static void print_json(const char *name, int32_t size, const Entrant *entrants, int count)
{
    for (const Entrant *e = entrants; e != entrants + count; e++) {
        printf("{\"library\": \"%s\", \"case\": \"%s\", \"size\": %d, \"mpx_per_s\": %.1f",
               e->library->name, name, (int)size, e->rate);
        if (e->isa != RUSH_ISA_BEST) printf(", \"isa\": \"%s\"", rush_isa_name(e->isa));
        puts("}");
    }
}

int main(int argc, char **argv)
{
    const Options options = parse_options(argc, argv);
    check_names(&options);
    Entrant entrants[MAX_ENTRANTS];
    const int count = list_entrants(options.isa ? options.isa : "best", entrants);
    if (!options.json) print_heading(entrants, count);

    bool alike = true;
    for (const Case *what = CASES; what != CASES + CASE_COUNT; what++) {
        for (int i = 0; i < SIZE_COUNT; i++) {
            if (!is_wanted(options.only_case, what->name) ||
                !is_wanted(options.only_size, SIZES[i].name))
                continue;
            const Workload workload = make_workload(*what, SIZES[i].width, SIZES[i].height);
            alike &= measure(&workload, entrants, count, options.rounds);
            release_workload(&workload);
            if (options.json)
                print_json(what->name, SIZES[i].height, entrants, count);
            else
                print_row(what->name, SIZES[i].name, entrants, count);
            fflush(stdout);
        }
    }
    return alike ? 0 : 1;
}
