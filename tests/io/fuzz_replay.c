/* Runs a fuzz target on each file that is named, and on each of that file's beginnings. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    static uint8_t data[1 << 16];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) return perror(argv[i]), EXIT_FAILURE;
        const size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        for (size_t length = 0; length <= size; length++) LLVMFuzzerTestOneInput(data, length);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
