#include "command.h"

#include <stdio.h>
#include <stdlib.h>

static int run(const Arguments *arguments)
{
    (void)arguments;
    for (rush_isa isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_COUNT; isa++)
        if (rush_isa_available(isa)) puts(rush_isa_name(isa));
    return EXIT_SUCCESS;
}

const Command isas_command = {
    .name = "isas",
    .operands = "",
    .summary = "List this CPU's instruction sets, best first.",
    .run = run,
};
