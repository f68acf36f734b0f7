/* test-command PROGRAM: the command, as a script would use it. */
#include "scratch.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *program;
static Content out, err;

/* The arguments are parted by spaces. */
static int run_prepared(const char *arguments, void (*prepare)(void))
{
    Content line = with_quotes(arguments);
    const char *argv[32] = {program}, **next = argv + 1;
    for (char *word = strtok(line.text, " "); word; word = strtok(NULL, " ")) *next++ = word;
    const int code = run_program(argv, prepare);
    out = content_of("stdout");
    err = content_of("stderr");
    return code;
}

static int run(const char *arguments) { return run_prepared(arguments, NULL); }

static void succeed(const char *arguments)
{
    const int code = run(arguments);
    ck_assert_msg(code == 0, "%s gave %d: %.300s", arguments, code, err.text);
}

static void write_scenes(void)
{
    write_text("a.json",
               with_quotes("{'version': 1, 'viewport': {'x': 64, 'y': 48}, 'time': 1,"
                           "'lights': [{'radius': 30, 'flicker': {'amount': 0.5}}],"
                           "'groundShadowReceivers': [{'position': {'x': -99, 'y': -99}}],"
                           "'regionShadowCasters': [{'position': {'x': 8, 'y': 8}}]}")
                   .text);
    write_text("bad.json", with_quotes("{'lights': [{'Radius': 1}]}").text);
    write_text("old.png", "old");
    copy_file(FIXTURES "/images/ramp.png", "ramp.png");
    copy_file(FIXTURES "/images/glow.png", "glow.png");
}

static void assert_refused(const char *arguments, const char *words, void (*prepare)(void))
{
    const int files = count_files(".") + (exists("stdout") ? 0 : 2);
    const int code = run_prepared(arguments, prepare);
    ck_assert_msg(code == 2 && strstr(err.text, words), "%s gave %d: %.300s", arguments, code,
                  err.text);
    ck_assert(out.size == 0 && content_of("old.png").size == 3 && count_files(".") == files);
}

static uint32_t pixel_of(const char *path, int32_t width, int32_t height, int32_t x, int32_t y)
{
    rush_buffer picture;
    ASSERT_OK(rush_read_picture(path, &picture));
    ck_assert(picture.width == width && picture.height == height);
    const rush_colour pixel = ((rush_colour *)picture.pixels)[y * width + x];
    rush_free(picture.pixels);
    return rgba_of(pixel);
}

static const char *const refusals[][2] = {
    {"", "Usage"},
    {"paint", "'paint' is not a command"},
    {"render", "render needs SCENE"},
    {"render a.json b.json", "does not expect 'b.json'"},
    {"render a.json --frames 3", "'--frames' is not an option of render"},
    {"render a.json -o", "-o needs a value"},
    {"render a.json --output=", "--output must not be empty"},
    {"render a.json -o old.png --size 64", "--size must be WIDTHxHEIGHT"},
    {"render a.json -o old.png --size 16385x1", "past the limit of 16384"},
    {"render a.json -o old.png --view sideways", "'sideways'"},
    {"render a.json -o old.png --time nan", "--time must be a number"},
    {"render a.json -o old.png --threads 0", "--threads must be a whole number from 1 to 256"},
    {"render a.json -o old.png --isa mmx", "--isa is 'mmx'"},
    {"render a.json -o old.png --fps 3", "--fps needs --until"},
    {"render a.json -o old.png --until 1", "--until must be later"},
    {"render a.json -o old.png --until 1e9", "past the limit"},
    {"render a.json -o old.png --picture lost.png", "lost.png: cannot read"},
    {"render a.json -o old.png --picture ramp.png --size 3x3", "ramp.png is 16x8"},
    {"render lost.json -o old.png", "lost.json: cannot read"},
    {"render bad.json -o old.png", "bad.json: lights[0].Radius"},
    {"render a.json -o lost/a.png", "lost/a.png: cannot write"},
    {"bench a.json --frames 1.5", "--frames must be a whole number"},
    {"bench a.json --moving some", "'some'"},
    {"bench a.json -o old.png", "'-o' is not an option of bench"},
    {"diff ramp.png", "diff needs A.png B.png"},
    {"diff ramp.png old.png", "old.png: not a PNG"},
    {"diff ramp.png glow.png --tolerance 256", "--tolerance"},
    {"isas all", "does not expect 'all'"},
};

START_TEST(refuses_bad_usage_and_input) { assert_refused(refusals[_i][0], refusals[_i][1], NULL); }
END_TEST

static void fill_disk(void) { limit_file_size(200); }
static void close_output(void) { dup2(open("a.json", O_RDONLY), STDOUT_FILENO); }

START_TEST(reports_output_that_fails)
{
    assert_refused("render a.json -o old.png", "old.png: cannot write", fill_disk);
    assert_refused("render a.json -o -", "cannot write to standard output", close_output);
    assert_refused("isas", "cannot write to standard output", close_output);
}
END_TEST

static void cap_memory(void) { setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}); }

START_TEST(refuses_within_a_gibibyte)
{
    write_text("huge.json", "{");
    ck_assert_int_eq(truncate("huge.json", RUSH_MAX_FILE_SIZE + 1), 0);
    assert_refused("render huge.json -o old.png", "past the limit of 268435456", cap_memory);
    copy_file(FIXTURES "/images/claims-16000x16000.png", "huge.png");
    write_text("huge.json", with_quotes("{'highlights': [{'spriteName': 'huge'}]}").text);
    assert_refused("render huge.json -o old.png", "past the limit of 67108864", cap_memory);
    assert_refused("render a.json -o old.png --size 16384x16384", "out of memory", cap_memory);
}
END_TEST

START_TEST(helps)
{
    succeed("--help");
    ck_assert(strstr(out.text, "render") && strstr(out.text, "isas"));
    succeed("render --help");
    ck_assert(strstr(out.text, "--picture") && !strstr(out.text, "--moving"));
    succeed("--version");
    ck_assert_ptr_nonnull(strstr(out.text, rush_version()));
}
END_TEST

START_TEST(renders_the_views)
{
    succeed("render a.json");
    ck_assert(pixel_of("out.png", 64, 48, 32, 24) > 0x60000000 &&
              pixel_of("out.png", 64, 48, 0, 0) == 0xff);
    succeed("render --size=10x20 --view unlit -o unlit.png -- a.json");
    ck_assert_uint_eq(pixel_of("unlit.png", 10, 20, 0, 0), 0xddddddff);
    succeed("render a.json --view ground-mask -o mask.png");
    ck_assert_uint_eq(pixel_of("mask.png", 64, 48, 0, 0), 0xffffffff);
    succeed("render a.json --view wall-mask-2 -o mask.png");
    ck_assert_uint_eq(pixel_of("mask.png", 64, 48, 0, 0), 0);
    succeed("render a.json --view debug -o debug.png");
    ck_assert_int_eq(run("diff out.png debug.png"), 1);
}
END_TEST

START_TEST(lights_a_picture)
{
    write_text("red.json", with_quotes("{'options': {'ambientLightColour': 'red'}}").text);
    succeed("render red.json --picture ramp.png -o lit.png");
    ck_assert_uint_eq(pixel_of("lit.png", 16, 8, 2, 5), 0x380000ff);
}
END_TEST

START_TEST(writes_the_same_bytes_anywhere_on_each_instruction_set)
{
    succeed("render a.json -o a.png");
    const Content expected = content_of("a.png");
    succeed("isas");
    const Content isas = out;
    ck_assert_ptr_nonnull(strstr(isas.text, "generic\n"));
    for (const char *name = isas.text; *name; name = strchr(name, '\n') + 1) {
        char line[100];
        snprintf(line, sizeof line, "render a.json -o - --threads 2 --isa %.*s",
                 (int)strcspn(name, "\n"), name);
        succeed(line);
        ck_assert(out.size == expected.size && memcmp(out.text, expected.text, out.size) == 0);
    }
}
END_TEST

START_TEST(writes_a_series)
{
    succeed("render a.json --until 1.1 -o f%02d.png");
    ck_assert(exists("f00.png") && exists("f02.png") && !exists("f03.png") && err.size == 0);
    succeed("render a.json --time -1 --until 2 --fps 1 -o g.png");
    succeed("diff f00.png g-0002.png");
    ck_assert_int_eq(run("diff f00.png g-0001.png"), 1);
}
END_TEST

static int terminal;
static void show_errors_on_terminal(void)
{
    dup2(open(ptsname(terminal), O_WRONLY | O_NOCTTY), STDERR_FILENO);
}

START_TEST(shows_progress_on_a_terminal)
{
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    ck_assert_int_eq(run_prepared("render a.json --until 1.1", show_errors_on_terminal), 0);
    char shown[512] = "";
    for (size_t size = 0; !strchr(shown, '\n'); size++)
        ck_assert_int_eq(read(terminal, shown + size, 1), 1);
    ck_assert(strstr(shown, " ] 1/3") && strstr(shown, "#] 3/3"));
    close(terminal);
}
END_TEST

START_TEST(compares_images)
{
    succeed("diff ramp.png ramp.png");
    ck_assert_int_eq(run("diff ramp.png glow.png -o map.png"), 1);
    ck_assert_str_eq(out.text,
                     "128 of 128 pixels differ by more than 0; the worst, at (0, 0), by 60.\n");
    ck_assert_uint_eq(pixel_of("map.png", 16, 8, 0, 0), 0xfb0000ff);
    succeed("diff ramp.png glow.png --tolerance 60");
    succeed("render a.json");
    ck_assert_int_eq(run("diff ramp.png out.png"), 1);
    ck_assert_ptr_nonnull(strstr(out.text, "sizes differ"));
}
END_TEST

START_TEST(prints_its_timings)
{
    succeed("bench a.json --frames 2 --moving 0");
    ck_assert(strstr(out.text, "moving lights: 0") && strstr(out.text, "median"));
    succeed("bench a.json --frames 5 --moving all --subpixel --json");
    ck_assert_ptr_eq(strchr(out.text, '\n'), out.text + out.size - 1);
    json_t *line = json_loads(out.text, 0, NULL);
    double least, median, p99, frame, lights;
    ck_assert_int_eq(json_unpack(line, "{sF sF sF sF sF}", "min_ms", &least, "median_ms", &median,
                                 "p99_ms", &p99, "frame_megapixels_per_second", &frame,
                                 "light_megapixels_per_second", &lights),
                     0);
    ck_assert(least <= median && median <= p99 && lights <= frame);
    json_decref(line);
}
END_TEST

int main(int argc, char **argv)
{
    if (argc != 2 || !(program = realpath(argv[1], NULL))) return EXIT_FAILURE;
    TCase *tests = scratch_case("command");
    tcase_add_checked_fixture(tests, write_scenes, NULL);
    tcase_add_loop_test(tests, refuses_bad_usage_and_input, 0, COUNT_OF(refusals));
    tcase_add_test(tests, reports_output_that_fails);
    if (SANITIZED)
        puts("Skipped: the memory cap, under which a sanitizer cannot start");
    else
        tcase_add_test(tests, refuses_within_a_gibibyte);
    tcase_add_test(tests, helps);
    tcase_add_test(tests, renders_the_views);
    tcase_add_test(tests, lights_a_picture);
    tcase_add_test(tests, writes_the_same_bytes_anywhere_on_each_instruction_set);
    tcase_add_test(tests, writes_a_series);
    tcase_add_test(tests, shows_progress_on_a_terminal);
    tcase_add_test(tests, compares_images);
    tcase_add_test(tests, prints_its_timings);
    return run_cases("command", (TCase *[]){tests, NULL});
}
