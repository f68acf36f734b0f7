/* Checks the stored hash of the canvas operations on every instruction set, without Check. */
#include "raster/scribble.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    bool all_same = true;
    for (rush_isa isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_COUNT; isa++) {
        if (!rush_isa_available(isa)) continue;
        const uint64_t hash = hash_of_scribbles(isa);
        printf("%s: %016" PRIx64 "%s\n", rush_isa_name(isa), hash,
               hash == SCRIBBLE_HASH ? "" : ", which is not the stored hash");
        all_same &= hash == SCRIBBLE_HASH;
    }
    return all_same ? 0 : 1;
}
