/* Runs a fuzz target, without libFuzzer, on every file in the folders that are named. */
#include "fuzz.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void replay(const char *folder, const char *name)
{
    static uint8_t bytes[1 << 16];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    fprintf(stderr, "%s\n", path);
    FILE *file = fopen(path, "rb");
    if (!file) abort();
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    expect(feof(file), "the input was read whole");
    fclose(file);

    /* A block of its own, so that a sanitizer sees a read past the end. */
    uint8_t *input = malloc(size > 0 ? size : 1);
    if (!input) abort();
    LLVMFuzzerTestOneInput(memcpy(input, bytes, size), size);
    free(input);
}

int main(int argc, char **argv)
{
    int count = 0;
    for (int i = 1; i < argc; i++) {
        DIR *folder = opendir(argv[i]);
        if (!folder) return perror(argv[i]), EXIT_FAILURE;
        for (const struct dirent *entry; (entry = readdir(folder));) {
            if (entry->d_name[0] == '.') continue;
            replay(argv[i], entry->d_name);
            count++;
        }
        closedir(folder);
    }
    printf("%d inputs replayed\n", count);
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
