#include "base/maths.h"

rush_vec2 rush_direction(double angle)
{
    /* Taylor series within an eighth of a turn of the nearest axis. */
    const double turns = fmod(angle, 2 * PI);
    const int64_t quarter = floor_to_int(turns / (PI / 2) + 0.5);
    const double x = turns - (double)quarter * (PI / 2);
    double cosine = 1, sine = 1;
    for (int n = 16; n > 0; n -= 2) {
        cosine = 1 - cosine * (x * x / (n * (n - 1)));
        sine = 1 - sine * (x * x / (n * (n + 1)));
    }
    sine *= x;
    switch (quarter & 3) {
    case 0: return (rush_vec2){cosine, sine};
    case 1: return (rush_vec2){-sine, cosine};
    case 2: return (rush_vec2){-cosine, -sine};
    default: return (rush_vec2){sine, -cosine};
    }
}

double rush_exp(double x)
{
    const double ln2 = 0.69314718055994530942;
    if (x < -700) return 0;
    const int64_t halvings = floor_to_int(x / ln2 + 0.5);
    const double rest = x - (double)halvings * ln2;
    double sum = 1;
    for (int n = 12; n > 0; n--) sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)halvings);
}

/* The mass between 0 and x is the density at x times x + x^3/3 + x^5/(3*5) + ... */
static double mass_from_zero(double x)
{
    const double root_two_pi = 2.50662827463100050242;
    x = clamp(x, -5, 5);
    double term = x, sum = x;
    for (int n = 3; fabs(term) > 1e-8 * fabs(sum); n += 2) {
        term *= x * x / n;
        sum += term;
    }
    return sum * rush_exp(-x * x / 2) / root_two_pi;
}

double rush_gaussian_mass(double from, double to)
{
    return mass_from_zero(to) - mass_from_zero(from);
}
