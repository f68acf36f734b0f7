/* The ids that a file gives its objects, which are called names here, beside the scene's own. */
#ifndef RUSH_IO_NAMES_H
#define RUSH_IO_NAMES_H

#include "io/objects.h"

#include <jansson.h>

typedef struct rush_names Names;

/* NULL when out of memory. */
Names *rush_names_create(void);
void rush_names_destroy(Names *names);

typedef struct {
    char text[32];
} Digits;

/* A string's text, or a number spelled in `digits`. NULL for any other value. */
const char *rush_name_text(const json_t *name, Digits *digits);

/* `name` is a string or a number. False when out of memory. */
bool rush_names_add(Names *names, Family family, const json_t *name, AnyId id);

typedef enum { NAME_FOUND, NAME_UNKNOWN, NAME_SHARED } NameSearch;

/* `id` is zeroed unless the name is found. */
NameSearch rush_names_find(const Names *names, Family family, const char *name, AnyId *id);

#endif
