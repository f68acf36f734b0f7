#include <rushlight/base.h>

const char *rush_version(void) { return RUSH_VERSION; }
