/* The syntax of CSS colours. Each take_ function moves past what it reads, and is false if that is
 * not there. <ctype.h> and strtod() are no use here, since they follow the locale. */
#include "base/maths.h"
#include "io/colour_names.h"
#include "io/colour_spaces.h"
#include "io/error.h"

#include <rushlight/io.h>
#include <string.h>

typedef struct {
    char text[LONGEST_COLOUR_NAME + 2]; /* a longer word is cut to one that matches nothing */
} Word;

typedef struct {
    double value;
    enum { UNIT_NUMBER, UNIT_PERCENT, UNIT_DEGREES, UNIT_NONE } unit;
} Argument;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }
static bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }
static bool is_word(Word word, const char *text) { return strcmp(word.text, text) == 0; }

static bool take(const char **at, char c)
{
    const bool found = **at == c;
    *at += found;
    return found;
}

static void skip_space(const char **at)
{
    while (*at += strspn(*at, " \t\n\r\f"), strncmp(*at, "/*", 2) == 0) {
        const char *end = strstr(*at + 2, "*/");
        *at = end ? end + 2 : strchr(*at, '\0');
    }
}

static bool take_after_space(const char **at, char c)
{
    skip_space(at);
    return take(at, c);
}

static Word take_word(const char **at)
{
    Word word = {{0}};
    if (!is_letter(**at)) return word;
    for (size_t length = 0; is_letter(**at) || is_digit(**at) || **at == '-'; ++*at)
        if (length < sizeof word.text - 1) word.text[length++] = lower(**at);
    return word;
}

static double take_sign(const char **at) { return take(at, '-') ? -1 : (take(at, '+'), 1); }

static double take_digits(const char **at)
{
    double value = 0;
    for (; is_digit(**at); ++*at) value = value * 10 + (**at - '0');
    return value;
}

static bool take_number(const char **at, double *number)
{
    const double sign = take_sign(at);
    const char *start = *at;
    double value = take_digits(at);
    if (**at == '.' && is_digit((*at)[1])) {
        double place = 1;
        for (++*at; is_digit(**at); ++*at) value += (**at - '0') * (place /= 10);
    }
    if (*at == start) return false;
    if (lower(**at) == 'e') {
        ++*at;
        const double exponent_sign = take_sign(at);
        if (!is_digit(**at)) return false;
        value *= pow(10, exponent_sign * min(take_digits(at), 300));
    }
    *number = sign * min(value, 1e30); /* finite even when cubed */
    return true;
}

static bool take_argument(const char **at, Argument *argument)
{
    skip_space(at);
    *argument = (Argument){0, UNIT_NONE};
    if (is_letter(**at)) return is_word(take_word(at), "none");
    if (!take_number(at, &argument->value)) return false;
    argument->unit = take(at, '%') ? UNIT_PERCENT : is_letter(**at) ? UNIT_DEGREES : UNIT_NUMBER;
    if (argument->unit != UNIT_DEGREES) return true;

    const Word unit = take_word(at);
    const double degrees = is_word(unit, "deg")    ? 1
                           : is_word(unit, "grad") ? 0.9
                           : is_word(unit, "rad")  ? 180 / PI
                           : is_word(unit, "turn") ? 360
                                                   : 0;
    argument->value *= degrees;
    return degrees > 0;
}

/* With commas there is no `none`, rgb() does not mix its units, and hsl() needs percentages. */
static bool suits_commas(const ColourSpace *space, const Argument arguments[4])
{
    const bool has_hue = space->full[0] == 0;
    for (int i = 0; i < 4; i++)
        if (arguments[i].unit == UNIT_NONE) return false;
    return space->syntax == SYNTAX_COMMAS_TOO && arguments[1].unit == arguments[2].unit &&
           arguments[1].unit == (has_hue ? UNIT_PERCENT : arguments[0].unit);
}

/* Three channels, perhaps an alpha, and the closing bracket, which the text's end may stand for. */
static bool take_arguments(const char **at, const ColourSpace *space, Argument arguments[4])
{
    if (!take_argument(at, &arguments[0])) return false;
    const bool commas = take_after_space(at, ',');
    if (!take_argument(at, &arguments[1]) || take_after_space(at, ',') != commas ||
        !take_argument(at, &arguments[2]))
        return false;
    arguments[3] = (Argument){1, UNIT_NUMBER};
    if (take_after_space(at, commas ? ',' : '/') && !take_argument(at, &arguments[3])) return false;
    return (take_after_space(at, ')') || !**at) && (!commas || suits_commas(space, arguments));
}

static bool resolve(Argument argument, double full, double *value)
{
    *value = argument.unit == UNIT_PERCENT ? argument.value * full / 100 : argument.value;
    return argument.unit != (full == 0 ? UNIT_PERCENT : UNIT_DEGREES);
}

/* A half rounds up, even if the arithmetic has left it a hair short. */
static uint8_t to_byte(double x) { return (uint8_t)(saturate(x) * 255 + 0.5 + 1e-9); }

static bool take_function(const char **at, Word name, rush_colour *colour)
{
    const bool in_color = is_word(name, "color");
    if (in_color) {
        skip_space(at);
        name = take_word(at);
    }
    const ColourSpace *space = rush_colour_space(name.text);
    Argument arguments[4];
    if (!space || (space->syntax == SYNTAX_IN_COLOR) != in_color ||
        !take_arguments(at, space, arguments))
        return false;

    Triple channels;
    double alpha;
    for (int i = 0; i < 3; i++)
        if (!resolve(arguments[i], space->full[i], &channels.c[i])) return false;
    if (!resolve(arguments[3], 1, &alpha)) return false;
    const Triple rgb = space->to_srgb(channels);
    *colour =
        (rush_colour){to_byte(rgb.c[0]), to_byte(rgb.c[1]), to_byte(rgb.c[2]), to_byte(alpha)};
    return true;
}

static int hex_digit(char c) { return is_digit(c) ? c - '0' : lower(c) - 'a' + 10; }

static bool take_hex(const char **at, rush_colour *colour)
{
    const size_t length = strspn(*at, "0123456789abcdefABCDEF");
    if (length != 3 && length != 4 && length != 6 && length != 8) return false;
    const size_t step = length <= 4 ? 1 : 2;
    uint8_t bytes[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < length / step; i++, *at += step)
        bytes[i] = (uint8_t)(16 * hex_digit((*at)[0]) + hex_digit((*at)[step - 1]));
    *colour = (rush_colour){bytes[0], bytes[1], bytes[2], bytes[3]};
    return true;
}

static bool take_colour(const char **at, rush_colour *colour)
{
    if (take_after_space(at, '#')) return take_hex(at, colour);
    const Word word = take_word(at);
    return take(at, '(') ? take_function(at, word, colour) : rush_named_colour(word.text, colour);
}

rush_status rush_parse_colour(const char *css, rush_colour *colour)
{
    IO_REQUIRE(css);
    IO_REQUIRE(colour);
    const char *at = css;
    rush_colour parsed;
    if (!take_colour(&at, &parsed) || !take_after_space(&at, '\0'))
        return IO_FAIL(RUSH_ERROR_FORMAT, NULL, "\"%.80s\" is not a CSS colour", css);
    *colour = parsed;
    return success();
}
