/* The options of all the commands: their parsing and their help. */
#ifndef RUSH_CLI_ARGUMENTS_H
#define RUSH_CLI_ARGUMENTS_H

#include "command.h"

/* argv[0] is the command's name. The operands are kept in argv. Complains and is
 * false on failure. */
bool parse_arguments(const Command *command, int argc, char **argv, Arguments *arguments);

void print_command_help(const Command *command);

#endif
