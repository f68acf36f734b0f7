/* A golden-image test. To accept a new picture, run it with UPDATE_GOLDEN=1 in the environment. */
#include <rushlight/io.h>
#include <rushlight/rushlight.h>

#include <check.h>
#include <stdlib.h>

static void succeeds(rush_status status)
{
    ck_assert_msg(status.code == RUSH_OK, "%s", status.message);
}

START_TEST(the_room_looks_as_it_did)
{
    static uint32_t pixels[96][128];
    const rush_buffer frame = {pixels, 128, 96, sizeof pixels[0], RUSH_FORMAT_RGBA8};
    rush_scene_file room;
    rush_renderer *renderer;
    succeeds(rush_load_scene("room.json", NULL, &room));
    succeeds(rush_renderer_create(room.scene, NULL, &renderer));
    succeeds(rush_render(renderer, RUSH_VIEW_FINAL, &frame));
    rush_renderer_destroy(renderer);
    rush_close_scene_file(&room);

    /* Every CPU gives the same bytes, so no tolerance is needed. */
    succeeds(rush_check_golden(&frame, "room.png", 0, getenv("UPDATE_GOLDEN") != NULL));
}
END_TEST

int main(void)
{
    TCase *pictures = tcase_create("pictures");
    tcase_add_test(pictures, the_room_looks_as_it_did);
    Suite *suite = suite_create("golden");
    suite_add_tcase(suite, pictures);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures != 0;
}
