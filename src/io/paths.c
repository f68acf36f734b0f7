#include "io/paths.h"

#include "io/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#ifdef _WIN32
static bool is_separator(char c) { return c == '/' || c == '\\'; }
static char *resolve(const char *path) { return _fullpath(NULL, path, 0); }
#else
static bool is_separator(char c) { return c == '/'; }
static char *resolve(const char *path) { return realpath(path, NULL); }
#endif

bool rush_format_path(Path *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return length >= 0 && (size_t)length < sizeof path->text;
}

bool rush_path_beside(Path *path, const char *file, const char *name)
{
    size_t length = strlen(file);
    while (length > 0 && !is_separator(file[length - 1])) length--;
    return rush_format_path(path, "%.*s%s", (int)length, file, name);
}

bool rush_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool rush_names_other_format(const char *path)
{
    return rush_has_extension(path, ".jpg") || rush_has_extension(path, ".jpeg") ||
           rush_has_extension(path, ".bmp") || rush_has_extension(path, ".tga");
}

rush_status rush_image_folder(const char *scene_path, const char *chosen, Path *folder)
{
    const bool fits = chosen ? rush_format_path(folder, "%s", *chosen ? chosen : ".")
                             : rush_path_beside(folder, scene_path, "images");
    if (!fits) return system_error(scene_path, "find the images", ENAMETOOLONG);
    struct stat facts;
    if (!chosen && (stat(folder->text, &facts) != 0 || !S_ISDIR(facts.st_mode)))
        rush_path_beside(folder, scene_path, ".");
    return success();
}

/* Judged by its text alone, so that an error tells nothing of the files outside. */
static bool leads_out(const char *name)
{
    if (name[0] == '/' || (name[0] && name[1] == ':' && name[2] == '/')) return true;
    for (const char *dots = name; (dots = strstr(dots, "../")); dots++)
        if (dots == name || dots[-1] == '/') return true;
    return false;
}

static bool is_within(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 &&
           (is_separator(path[length]) || is_separator(folder[length - 1]));
}

static rush_status check_links(const Path *folder, const Path *path)
{
    char *real_folder = resolve(folder->text), *real_path = resolve(path->text);
    rush_status status = success();
    if (!real_folder || !real_path)
        status = system_error(path->text, "read", errno);
    else if (!is_within(real_folder, real_path))
        status = IO_FAIL(RUSH_ERROR_FORMAT, path->text, "a link leads out of the image folder");
    free(real_folder);
    free(real_path);
    return status;
}

rush_status rush_image_path(const Path *folder, const char *name, Path *path)
{
    const bool complete = rush_has_extension(name, ".png") || rush_names_other_format(name);
    if (!rush_format_path(path, "%s/%s%s", folder->text, name, complete ? "" : ".png"))
        return system_error(NULL, "read it", ENAMETOOLONG);
    char *relative = path->text + strlen(folder->text) + 1;
    for (char *c = relative; (c = strchr(c, '\\'));) *c = '/';
    if (leads_out(relative))
        return IO_FAIL(RUSH_ERROR_FORMAT, NULL, "a name must not lead out of the image folder");

    struct stat facts;
    if (stat(path->text, &facts) != 0) return system_error(path->text, "read", errno);
    TRY(check_links(folder, path));
    if (!S_ISREG(facts.st_mode)) /* reading a pipe could wait for ever */
        return IO_FAIL(RUSH_ERROR_FORMAT, path->text, "not a plain file");
    return success();
}
