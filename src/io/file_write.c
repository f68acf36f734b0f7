/* The functions here give 0 or an errno value. */
#include "io/error.h"
#include "io/file.h"
#include "io/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>

enum { WRITE_FLAGS = O_WRONLY | O_BINARY };

static int follow_links(Path *path) { return (void)path, 0; }
static bool is_descriptor(const Path *path) { return (void)path, false; }
static void copy_permissions(int file, const struct stat *old) { (void)file, (void)old; }
static int move_over(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
}
#else
enum { WRITE_FLAGS = O_WRONLY | O_CLOEXEC };

/* /dev/stdout and its kin stand for a file that is already open, which must not be replaced. */
static bool is_descriptor(const Path *path)
{
    return strstr(path->text, "/proc/") == path->text ||
           strstr(path->text, "/dev/fd/") == path->text;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static int follow_links(Path *path)
{
    enum { MOST_LINKS = 40 };
    for (int i = 0; i < MOST_LINKS; i++) {
        Path target = {{0}};
        if (is_descriptor(path) || readlink(path->text, target.text, sizeof target.text - 1) < 0)
            return 0;
        const Path link = *path;
        if (!rush_path_beside(path, target.text[0] == '/' ? "" : link.text, target.text))
            return ENAMETOOLONG;
    }
    return ELOOP;
}

/* As far as the user and the file system allow. */
static void copy_permissions(int file, const struct stat *old)
{
    if (fchown(file, old->st_uid, old->st_gid) != 0) (void)!fchown(file, (uid_t)-1, old->st_gid);
    fchmod(file, old->st_mode & 0777);
}

static int move_over(const char *from, const char *to) { return rename(from, to) == 0 ? 0 : errno; }
#endif

static int write_and_close(int file, const uint8_t *data, size_t size)
{
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        const ptrdiff_t count = write(file, data + done, (unsigned)(size - done));
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            error = errno;
    }
    return close(file) != 0 && !error ? errno : error;
}

/* Gives the open file, or -1 with errno set. It is in the same folder, so that it can be moved. */
static int create_temporary(const char *beside, Path *path)
{
    for (unsigned attempt = 0;; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".rushlight-%ld-%u.tmp", (long)getpid(), attempt);
        errno = ENAMETOOLONG;
        if (!rush_path_beside(path, beside, name)) return -1;
        const int file = open(path->text, WRITE_FLAGS | O_CREAT | O_EXCL, 0666);
        if (file >= 0 || errno != EEXIST) return file;
    }
}

static int replace(const char *path, const struct stat *old, const void *data, size_t size)
{
    if (old && access(path, W_OK) != 0) return errno;
    Path temporary;
    const int file = create_temporary(path, &temporary);
    if (file < 0) return errno;
    if (old) copy_permissions(file, old);
    int error = write_and_close(file, data, size);
    if (!error) error = move_over(temporary.text, path);
    if (error) unlink(temporary.text);
    return error;
}

static int write_file(const char *path, const void *data, size_t size)
{
    Path target;
    const int error = rush_path_beside(&target, "", path) ? follow_links(&target) : ENAMETOOLONG;
    if (error) return error;
    struct stat old;
    if (stat(target.text, &old) != 0) return replace(target.text, NULL, data, size);
    if (S_ISREG(old.st_mode) && !is_descriptor(&target))
        return replace(target.text, &old, data, size);
    const int file = open(target.text, WRITE_FLAGS | O_APPEND);
    return file < 0 ? errno : write_and_close(file, data, size);
}

rush_status rush_write_file(const char *path, const void *data, size_t size)
{
    const int error = write_file(path, data, size);
    return error ? system_error(path, "write", error) : success();
}
