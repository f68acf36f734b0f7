/* Scalar maths that gives the same bits everywhere. Of libm, use only what IEEE 754 defines
 * exactly: sqrt, fabs, floor, ceil, fmod, frexp and ldexp. */
#ifndef RUSH_BASE_MATHS_H
#define RUSH_BASE_MATHS_H

#include <math.h>
#include <rushlight/base.h>

#define PI 3.14159265358979323846

static inline int32_t min_int(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t max_int(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t clamp_int(int32_t x, int32_t low, int32_t high)
{
    return min_int(max_int(x, low), high);
}

/* These give the second argument if either is NaN, so clamp() turns NaN into `low`. */
static inline double min(double a, double b) { return a < b ? a : b; }
static inline double max(double a, double b) { return a > b ? a : b; }
static inline double clamp(double x, double low, double high) { return min(max(x, low), high); }
static inline double saturate(double x) { return clamp(x, 0, 1); }
static inline double mix(double a, double b, double t) { return a + (b - a) * t; }
static inline double smoothstep(double t) { return t * t * (3 - 2 * t); }

/* For |x| < 2^63. Baseline x86-64 has no instruction for floor. */
static inline int64_t floor_to_int(double x)
{
    const int64_t whole = (int64_t)x;
    return whole - (x < (double)whole);
}

static inline int64_t ceil_to_int(double x) { return -floor_to_int(-x); }

/* (cos, sin) */
rush_vec2 rush_direction(double angle);

/* e^x for x <= 0. */
double rush_exp(double x);

/* The standard normal distribution's mass between two points, to 1e-6. */
double rush_gaussian_mass(double from, double to);

/* Scrambles a number, so that sums and chains of them do not collide. */
static inline uint64_t scramble(uint64_t x)
{
    x = (x ^ x >> 31) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return x ^ x >> 32;
}

#endif
