#include "cases.h"

static const struct {
    const char *css;
    uint32_t rgba;
} spellings[] = {
    {"aliceblue", 0xf0f8ffff},
    {" LightGoldenrodYellow\n", 0xfafad2ff},
    {"yellowgreen", 0x9acd32ff},
    {"transparent", 0},
    {"#F80", 0xff8800ff},
    {"#f804", 0xff880044},
    {"#0a1b2c3d", 0x0a1b2c3d},
    {"rgba(1, 2.5, 3e2, .5)", 0x0103ff80},
    {"rgb(100% none 51 / 20%)", 0xff003333},
    {"rgb(/* dim */ 1 2 3)", 0x010203ff},
    {"hsl(-0.5turn, 100%, 25%)", 0x008080ff},
    {"hwb(120 20% 40%)", 0x339933ff},
    {"hwb(0 100% 300%)", 0x404040ff},
    /* sRGB's primaries and a grey, in the other spaces */
    {"lab(54.29 80.8 69.89)", 0xff0000ff},
    {"lab(50% 0 0)", 0x777777ff},
    {"lch(29.568 131.2 301.36)", 0x0000ffff},
    {"oklab(0.86644 -0.23389 0.1795)", 0x00ff00ff},
    {"oklch(62.796% 0.25768 29.234deg / 0.2)", 0xff000033},
    {"color(srgb 1 0.2 40%)", 0xff3366ff},
    {"color(srgb-linear 0.21586 0 1)", 0x8000ffff},
    {"color(display-p3 0.91749 0.20029 0.13856)", 0xff0000ff},
    {"rgb(1e999 -1e999 0e999)", 0xff0000ff},
};

START_TEST(reads_every_spelling)
{
    rush_colour colour;
    ASSERT_OK(rush_parse_colour(spellings[_i].css, &colour));
    ck_assert_uint_eq(rgba_of(colour), spellings[_i].rgba);
}
END_TEST

static const char *const mistakes[] = {
    "",
    "#12345",
    "reddish",
    "lightgoldenrodyellowish",
    "red blue",
    "rgb(1, 2 3)",
    "rgb(1,2,none)",
    "rgb(1deg 2 3)",
    "hsl(1%, 2%, 3%)",
    "hwb(1, 2%, 3%)",
    "srgb(1 1 1)",
    "color(rgb 1 1 1)",
    "rgb(1 2 3e)",
};

START_TEST(refuses_a_mistake_and_keeps_the_colour)
{
    rush_colour colour = {1, 2, 3, 4};
    ASSERT_FAILS(rush_parse_colour(mistakes[_i], &colour), RUSH_ERROR_FORMAT, mistakes[_i]);
    ck_assert_uint_eq(rgba_of(colour), 0x01020304);
}
END_TEST

TCase *colour_tests(void)
{
    TCase *tests = tcase_create("colours");
    tcase_add_loop_test(tests, reads_every_spelling, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, refuses_a_mistake_and_keeps_the_colour, 0, COUNT_OF(mistakes));
    return tests;
}
