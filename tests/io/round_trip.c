/* test-round-trip FOLDER: loading, saving and loading each scene under it keeps its frames. */
#include "frames.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char *scenes[1000];
static int scene_count;

static int collect(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts;
    const char *name = path + walk->base, *dot = strrchr(name, '.');
    if (type != FTW_F || !dot || strcmp(dot, ".json") != 0 || strcmp(name, "limits.json") == 0)
        return 0;
    scenes[scene_count++] = realpath(path, NULL);
    return scene_count == COUNT_OF(scenes);
}

START_TEST(keeps_its_frames)
{
    puts(scenes[_i]);
    rush_scene_file file;
    ASSERT_OK(rush_load_scene(scenes[_i], NULL, &file));
    rush_scene_file again = save_and_reload(file.scene, file.width, file.height);
    rush_close_scene_file(&again);
    rush_close_scene_file(&file);
}
END_TEST

int main(int argc, char **argv)
{
    if (argc != 2) return EXIT_FAILURE;
    nftw(argv[1], collect, 8, 0);
    if (scene_count == 0) {
        printf("Skipped: there are no scenes in %s\n", argv[1]);
        return EXIT_SKIPPED;
    }
    TCase *tests = scratch_case("round trip");
    tcase_add_loop_test(tests, keeps_its_frames, 0, scene_count);
    return run_cases("round trip", (TCase *[]){tests, NULL});
}
