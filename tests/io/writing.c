/* Files are written whole or not at all. */
#include "cases.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static rush_status write_dot(const char *path)
{
    return rush_write_png(&(rush_buffer){&(uint32_t){0}, 1, 1, 4, RUSH_FORMAT_RGBA8}, path);
}

static bool holds_png(const char *path)
{
    const Content content = content_of(path);
    return memcmp(content.text, "\x89PNG", 4) == 0;
}

static void assert_is_old(const char *path)
{
    const Content content = content_of(path);
    ck_assert_str_eq(content.text, "old");
}

static mode_t mode_of(const char *path)
{
    struct stat facts;
    ck_assert_int_eq(lstat(path, &facts), 0);
    return facts.st_mode;
}

START_TEST(keeps_the_old_file_when_the_disk_is_full)
{
    write_text("a.png", "old");
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(20);
    const rush_status status = write_dot("a.png");
    limit_file_size(-1);
    ASSERT_FAILS(status, RUSH_ERROR_SYSTEM, "a.png: cannot write");
    assert_is_old("a.png");
    ck_assert_int_eq(count_files("."), 1);
}
END_TEST

static void die_at_once(int number) { _exit(number); }

START_TEST(keeps_the_old_file_when_the_process_dies)
{
    write_text("a.png", "old");
    if (fork() == 0) {
        signal(SIGXFSZ, die_at_once);
        limit_file_size(20);
        write_dot("a.png");
        _exit(0);
    }
    int status = 0;
    wait(&status);
    ck_assert_int_eq(WEXITSTATUS(status), SIGXFSZ);
    assert_is_old("a.png");
}
END_TEST

START_TEST(keeps_permissions_and_links)
{
    umask(022);
    ck_assert(mkdir("sub", 0700) == 0 && symlink("../a.png", "sub/link.png") == 0);
    ASSERT_OK(write_dot("sub/link.png"));
    ck_assert_uint_eq(mode_of("a.png") & 0777, 0644);
    write_text("a.png", "old");
    ck_assert_int_eq(chmod("a.png", 0660), 0);
    ASSERT_OK(write_dot("sub/link.png"));
    ck_assert(S_ISLNK(mode_of("sub/link.png")) && holds_png("a.png"));
    ck_assert_uint_eq(mode_of("a.png") & 0777, 0660);
}
END_TEST

START_TEST(writes_into_pipes_and_open_files)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    ASSERT_OK(write_dot("pipe"));
    char start[4];
    ck_assert(read(reader, start, 4) == 4 && start[1] == 'P' && S_ISFIFO(mode_of("pipe")));
    close(reader);

    const int file = open("log", O_RDWR | O_CREAT, 0600);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    ASSERT_OK(write_dot(path));
    ck_assert(pread(file, start, 4, 0) == 4 && start[1] == 'P');
    close(file);
}
END_TEST

START_TEST(reports_where_it_cannot_write)
{
    ASSERT_FAILS(write_dot("lost/a.png"), RUSH_ERROR_SYSTEM, "lost/a.png: cannot write");
    ASSERT_FAILS(write_dot("."), RUSH_ERROR_SYSTEM, "cannot write");
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    ASSERT_FAILS(write_dot("loop"), RUSH_ERROR_SYSTEM, "loop: cannot write");
    ASSERT_FAILS(rush_write_png(&(rush_buffer){0}, "a.png"), RUSH_ERROR_ARGUMENT, "0x0");
    ck_assert_int_eq(count_files("."), 1);
}
END_TEST

TCase *writing_tests(void)
{
    TCase *tests = scratch_case("writing");
    tcase_add_test(tests, keeps_the_old_file_when_the_disk_is_full);
    tcase_add_test(tests, keeps_the_old_file_when_the_process_dies);
    tcase_add_test(tests, keeps_permissions_and_links);
    tcase_add_test(tests, writes_into_pipes_and_open_files);
    tcase_add_test(tests, reports_where_it_cannot_write);
    return tests;
}
