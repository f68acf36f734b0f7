/* Any text is a colour, or an error that leaves the colour alone. */
#include "fuzz.h"

#include <rushlight/io.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *css = strndup((const char *)data, size);
    const rush_colour before = {1, 2, 3, 4};
    rush_colour colour = before;
    if (!worked(rush_parse_colour(css, &colour)))
        expect(memcmp(&colour, &before, sizeof colour) == 0, "a failure changes nothing");
    free(css);
    return 0;
}
