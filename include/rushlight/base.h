/* What every part of the API shares: statuses, geometry, colours, memory and instruction sets.
 *
 * The library never prints or aborts and has no mutable globals. A call that can fail checks its
 * input, returns a rush_status, and changes nothing when it fails. y points down. Angles are in
 * radians, clockwise on the screen from +x. */
#ifndef RUSHLIGHT_BASE_H
#define RUSHLIGHT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RUSH_BUILDING_SHARED)
#define RUSH_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RUSH_VISIBLE __attribute__((visibility("default")))
#else
#define RUSH_VISIBLE
#endif

#ifdef __cplusplus
#define RUSH_API extern "C" RUSH_VISIBLE
#else
#define RUSH_API RUSH_VISIBLE
#endif

typedef enum rush_code {
    RUSH_OK,
    RUSH_ERROR_ARGUMENT, /* a null pointer, or a value that makes no sense */
    RUSH_ERROR_STALE_ID, /* the object was removed, or never existed */
    RUSH_ERROR_LIMIT,    /* past one of the limits in limits.h */
    RUSH_ERROR_MEMORY,
    RUSH_ERROR_SYSTEM, /* a file or a thread */
    RUSH_ERROR_FORMAT, /* a file's content */
} rush_code;

/* The outcome of a call. Test `code`; RUSH_OK is 0. */
typedef struct rush_status {
    rush_code code;
    const char *field; /* the argument or member at fault, such as "cone.outer_angle", or NULL */
    char message[368]; /* one sentence that names the cause; empty on success */
} rush_status;

typedef struct rush_vec2 {
    double x, y;
} rush_vec2;

/* Whole pixels, or texels, from a top left corner. */
typedef struct rush_pixel_rect {
    int32_t x, y, width, height;
} rush_pixel_rect;

/* sRGB with straight alpha, blended as it is, as a canvas does. */
typedef struct rush_colour {
    uint8_t r, g, b, a;
} rush_colour;

/* A number that may be left out: {true, 40}. The member's comment says what applies without it. */
typedef struct rush_optional {
    bool set;
    double value;
} rush_optional;

typedef struct rush_optional_colour {
    bool set;
    rush_colour value;
} rush_optional_colour;

/* Both functions, or neither for malloc and free. Blocks must be aligned as malloc's are. A
 * renderer with several threads may call them from any of those threads. */
typedef struct rush_allocator {
    void *(*allocate)(void *user, size_t size); /* NULL when out of memory */
    void (*release)(void *user, void *block);
    void *user;
} rush_allocator;

/* Every instruction set gives the same bytes. */
typedef enum rush_isa {
    RUSH_ISA_BEST, /* the fastest that this CPU can run */
    RUSH_ISA_AVX512,
    RUSH_ISA_AVX2,
    RUSH_ISA_SSE2,
    RUSH_ISA_NEON,
    RUSH_ISA_WASM,
    RUSH_ISA_GENERIC,
    RUSH_ISA_COUNT,
} rush_isa;

/* Whether this build has the instruction set and this CPU can run it. */
RUSH_API bool rush_isa_available(rush_isa isa);

/* "best", "avx512", "avx2", "sse2", "neon", "wasm" or "generic"; NULL for any other value. */
RUSH_API const char *rush_isa_name(rush_isa isa);

/* The library's version, such as "0.1.0". */
RUSH_API const char *rush_version(void);

#endif
