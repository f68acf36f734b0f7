#include "base/maths.h"
#include "io/keys.h"

#include <string.h>
#include <strings.h>

const Key *rush_find_key(const Key *keys, const char *name)
{
    FOR_EACH_KEY(key, keys)
    if (key->name[0] == name[0] && strcmp(key->name, name) == 0) return key;
    return NULL;
}

/* Levenshtein's distance, blind to case. Changing a letter costs as much as removing it and adding
 * another, which favours the keys that hold what was typed. */
static int32_t edit_distance(const char *known, const char *typed)
{
    enum { LONGEST = 64 };
    const size_t length = strnlen(typed, LONGEST);
    int32_t row[LONGEST + 1];
    for (size_t j = 0; j <= length; j++) row[j] = (int32_t)j;
    for (; *known; known++) {
        int32_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            const bool same = strncasecmp(known, typed + j, 1) == 0;
            const int32_t cost = same ? diagonal : min_int(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = cost;
        }
    }
    return row[length];
}

const Key *rush_nearest_key(const Key *keys, const char *name)
{
    const Key *nearest = keys;
    FOR_EACH_KEY(key, keys)
    if (edit_distance(key->name, name) < edit_distance(nearest->name, name)) nearest = key;
    return nearest;
}
