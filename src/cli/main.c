#include "arguments.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Command *const commands[] = {
    &render_command, &bench_command, &query_command, &diff_command, &isas_command, NULL,
};

static void print_help(FILE *stream)
{
    fputs("Usage: rushlight COMMAND [ARGUMENT]...\n"
          "Lights 2D and 2.5D scenes on the CPU.\n\n",
          stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-6s %-13s %s\n", (*command)->name, (*command)->operands,
                (*command)->summary);
    fputs("\n`rushlight COMMAND --help` lists a command's options, and `rushlight --version`\n"
          "prints the version. The exit code is 0 for success, 1 for a difference found,\n"
          "and 2 for bad usage or input.\n",
          stream);
}

static int run_command(const Command *command, int argc, char **argv)
{
    Arguments arguments;
    if (!parse_arguments(command, argc, argv, &arguments)) return EXIT_BAD_INPUT;
    if (!(arguments.given & OPTION_HELP)) return command->run(&arguments);
    print_command_help(command);
    return EXIT_SUCCESS;
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *name = argv[1];
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0) return run_command(*command, argc - 1, argv + 1);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
    } else if (strcmp(name, "--version") == 0) {
        printf("rushlight %s\n", rush_version());
    } else {
        complain("'%s' is not a command; see `rushlight --help`", name);
        return EXIT_BAD_INPUT;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* let the write fail instead, so that it is tidied and reported */
#endif
    const int code = run(argc, argv);
    if (code == EXIT_BAD_INPUT || (fflush(stdout) == 0 && !ferror(stdout))) return code;
    complain("cannot write to standard output: %s", strerror(errno));
    return EXIT_BAD_INPUT;
}
