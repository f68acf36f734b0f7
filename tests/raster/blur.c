/* The blur, against the exact blur of a rectangle. */
#include "cases.h"
#include "sheet.h"

static const double SIGMAS[] = {0.1, 0.4, 1, 2.5, 7, 16, 16.1, 30, 75, 400, 1e5, 1e300};

static double share_between(int32_t low, int32_t high, int32_t pixel, double sigma)
{
    const double k = 1 / (sigma * sqrt(2));
    return (erf((high - pixel - 0.5) * k) - erf((low - pixel - 0.5) * k)) / 2;
}

START_TEST(a_rectangle_blurs_as_a_gaussian_says)
{
    const double sigma = SIGMAS[_i];
    const Sheet mask = new_sheet(301, 170, RUSH_FORMAT_A8);
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){0, 43, 211, 120}));
    /* None of this state applies to a blur, but for the clip. */
    ASSERT_OK(rush_canvas_set_transform(mask.canvas, &(rush_transform){0, 0, 0, 0, 5, 5}));
    ASSERT_OK(rush_canvas_set_alpha(mask.canvas, 0.5));
    ASSERT_OK(rush_canvas_set_clip(mask.canvas, &(rush_pixel_rect){10, 3, 1000, 1000}));
    ASSERT_OK(rush_blur_mask(mask.canvas, sigma));
    FOR_EACH_PIXEL (x, y, mask) {
        const uint8_t got = *pixel_at(&mask.buffer, x, y);
        if (x < 10 || y < 3)
            expect_near(got, y >= 43 && y < 163 ? 255 : 0, 0, x, y);
        else
            expect_near(got,
                        255 * share_between(10, 211, x, sigma) * share_between(43, 163, y, sigma),
                        sigma <= 16 ? 1 : 2, x, y);
    }
    release_sheet(&mask);
}
END_TEST

START_TEST(a_flat_mask_stays_flat_away_from_its_sides)
{
    const Sheet mask = new_sheet(150, 150, RUSH_FORMAT_A8);
    for (int level = 0; level < 256; level += 5) {
        memset(mask.bytes, level, mask.size);
        ASSERT_OK(rush_blur_mask(mask.canvas, SIGMAS[_i]));
        ck_assert_int_eq(*pixel_at(&mask.buffer, 75, 75), level);
    }
    release_sheet(&mask);
}
END_TEST

TCase *blur_cases(void)
{
    TCase *cases = tcase_create("blur");
    tcase_add_loop_test(cases, a_rectangle_blurs_as_a_gaussian_says, 0,
                        sizeof SIGMAS / sizeof *SIGMAS);
    tcase_add_loop_test(cases, a_flat_mask_stays_flat_away_from_its_sides, 0, 7);
    return cases;
}
