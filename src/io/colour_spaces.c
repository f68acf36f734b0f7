/* libm's pow, sin and cos serve here: their last bits vanish when a channel is rounded to 8. */
#include "io/colour_spaces.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

static Triple each(Triple t, double (*function)(double))
{
    return (Triple){{function(t.c[0]), function(t.c[1]), function(t.c[2])}};
}

static Triple transform(const double matrix[3][3], Triple t)
{
    Triple result;
    for (int i = 0; i < 3; i++)
        result.c[i] = matrix[i][0] * t.c[0] + matrix[i][1] * t.c[1] + matrix[i][2] * t.c[2];
    return result;
}

static double cube(double x) { return x * x * x; }
static double from_byte(double x) { return x / 255; }
static double encode_gamma(double x)
{
    return x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055;
}
static double decode_gamma(double x)
{
    return fabs(x) <= 0.04045 ? x / 12.92 : copysign(pow((fabs(x) + 0.055) / 1.055, 2.4), x);
}

static Triple from_srgb(Triple rgb) { return rgb; }
static Triple from_rgb(Triple rgb) { return each(rgb, from_byte); }
static Triple from_linear(Triple rgb) { return each(rgb, encode_gamma); }

static Triple from_hsl(Triple hsl)
{
    const double lightness = saturate(hsl.c[2] / 100);
    const double swing = saturate(hsl.c[1] / 100) * min(lightness, 1 - lightness);
    Triple rgb;
    for (int i = 0; i < 3; i++) {
        const double degrees_from_primary = fabs(remainder(hsl.c[0] - 120 * i, 360));
        rgb.c[i] = lightness + swing * clamp(3 - degrees_from_primary / 30, -1, 1);
    }
    return rgb;
}

static Triple from_hwb(Triple hwb)
{
    const double white = max(hwb.c[1] / 100, 0), black = max(hwb.c[2] / 100, 0);
    const double total = max(white + black, 1);
    Triple rgb = from_hsl((Triple){{hwb.c[0], 100, 50}});
    for (int i = 0; i < 3; i++) rgb.c[i] = mix(white / total, 1 - black / total, rgb.c[i]);
    return rgb;
}

static Triple from_display_p3(Triple rgb)
{
    static const double to_linear[3][3] = {{1.2249401763, -0.2249401763, 0},
                                           {-0.0420569547, 1.0420569547, 0},
                                           {-0.0196375546, -0.0786360456, 1.0982736002}};
    return from_linear(transform(to_linear, each(rgb, decode_gamma)));
}

static double expand_lab(double f) { return f > 6.0 / 29 ? cube(f) : (116 * f - 16) * 27 / 24389; }

static Triple from_lab(Triple lab)
{
    static const double d50_to_linear[3][3] = {{3.1341359, -1.6173863, -0.4906619},
                                               {-0.9787955, 1.9162546, 0.0334427},
                                               {0.0719554, -0.2289768, 1.4053860}};
    const double f = (clamp(lab.c[0], 0, 100) + 16) / 116;
    const Triple xyz = {{0.9642957 * expand_lab(f + lab.c[1] / 500), expand_lab(f),
                         0.8251046 * expand_lab(f - lab.c[2] / 200)}};
    return from_linear(transform(d50_to_linear, xyz));
}

static Triple from_oklab(Triple lab)
{
    static const double to_cones[3][3] = {{1, 0.3963377774, 0.2158037573},
                                          {1, -0.1055613458, -0.0638541728},
                                          {1, -0.0894841775, -1.2914855480}};
    static const double to_linear[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                           {-1.2684380046, 2.6097574011, -0.3413193965},
                                           {-0.0041960863, -0.7034186147, 1.7076147010}};
    lab.c[0] = saturate(lab.c[0]);
    return from_linear(transform(to_linear, each(transform(to_cones, lab), cube)));
}

static Triple from_polar(Triple lch)
{
    const double chroma = max(lch.c[1], 0), hue = lch.c[2] * PI / 180;
    return (Triple){{lch.c[0], chroma * cos(hue), chroma * sin(hue)}};
}

static Triple from_lch(Triple lch) { return from_lab(from_polar(lch)); }
static Triple from_oklch(Triple lch) { return from_oklab(from_polar(lch)); }

const ColourSpace *rush_colour_space(const char *name)
{
    static const ColourSpace spaces[] = {
        {"rgb", from_rgb, {255, 255, 255}, SYNTAX_COMMAS_TOO},
        {"rgba", from_rgb, {255, 255, 255}, SYNTAX_COMMAS_TOO},
        {"hsl", from_hsl, {0, 100, 100}, SYNTAX_COMMAS_TOO},
        {"hsla", from_hsl, {0, 100, 100}, SYNTAX_COMMAS_TOO},
        {"hwb", from_hwb, {0, 100, 100}, SYNTAX_SPACES},
        {"lab", from_lab, {100, 125, 125}, SYNTAX_SPACES},
        {"lch", from_lch, {100, 150, 0}, SYNTAX_SPACES},
        {"oklab", from_oklab, {1, 0.4, 0.4}, SYNTAX_SPACES},
        {"oklch", from_oklch, {1, 0.4, 0}, SYNTAX_SPACES},
        {"srgb", from_srgb, {1, 1, 1}, SYNTAX_IN_COLOR},
        {"srgb-linear", from_linear, {1, 1, 1}, SYNTAX_IN_COLOR},
        {"display-p3", from_display_p3, {1, 1, 1}, SYNTAX_IN_COLOR},
    };
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (strcmp(spaces[i].name, name) == 0) return &spaces[i];
    return NULL;
}
