#include "scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder_name[4096];

static void enter_scratch(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder_name, sizeof folder_name, "%s/rushlight-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder_name));
    ck_assert_int_eq(chdir(folder_name), 0);
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts, (void)type, (void)walk;
    return remove(path);
}

static void leave_scratch(void)
{
    ck_assert_int_eq(chdir("/"), 0);
    ck_assert_int_eq(nftw(folder_name, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

TCase *scratch_case(const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, enter_scratch, leave_scratch);
    return tests;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

void copy_file(const char *from, const char *to)
{
    const Content content = content_of(from);
    write_bytes(to, content.text, content.size);
}

Content content_of(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    Content content = {0};
    content.size = fread(content.text, 1, sizeof content.text - 1, file);
    fclose(file);
    return content;
}

bool exists(const char *path) { return access(path, F_OK) == 0; }

int count_files(const char *folder)
{
    DIR *listing = opendir(folder);
    ck_assert_ptr_nonnull(listing);
    int count = -2; /* . and .. */
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

Content with_quotes(const char *text)
{
    Content content = {.size = strlen(text)};
    ck_assert_uint_lt(content.size, sizeof content.text);
    memcpy(content.text, text, content.size);
    for (char *c = content.text; (c = strchr(c, '\''));) *c = '"';
    return content;
}

rush_status parse_text(const char *text, rush_scene_file *file)
{
    const Content json = with_quotes(text);
    const rush_load_config config = {.image_folder = FIXTURES "/images"};
    return rush_parse_scene(json.text, json.size, "scene.json", &config, file);
}

int run_program(const char *const *argv, void (*prepare)(void))
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("stdout", "w", stdout) && freopen("stderr", "w", stderr)) {
            if (prepare) prepare();
            execvp(argv[0], (char *const *)argv);
        }
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_msg(WIFEXITED(status), "%s was killed by signal %d", argv[0], WTERMSIG(status));
    return WEXITSTATUS(status);
}

void limit_file_size(long bytes)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0) abort();
    limit.rlim_cur = bytes < 0 ? limit.rlim_max : (rlim_t)bytes;
    if (setrlimit(RLIMIT_FSIZE, &limit) != 0) abort();
}
