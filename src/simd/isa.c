#include "simd/isa.h"

#include "base/status.h"

bool rush_isa_available(rush_isa isa)
{
    switch (isa) {
#if defined(RUSH_HAS_X86)
    case RUSH_ISA_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    case RUSH_ISA_AVX2: return __builtin_cpu_supports("avx2");
    case RUSH_ISA_SSE2:
#elif defined(RUSH_HAS_NEON)
    case RUSH_ISA_NEON:
#elif defined(RUSH_HAS_WASM)
    case RUSH_ISA_WASM:
#endif
    case RUSH_ISA_BEST:
    case RUSH_ISA_GENERIC: return true;
    default: return false;
    }
}

const char *rush_isa_name(rush_isa isa)
{
    static const char *const names[RUSH_ISA_COUNT] = {"best", "avx512", "avx2",   "sse2",
                                                      "neon", "wasm",   "generic"};
    return (uint32_t)isa < RUSH_ISA_COUNT ? names[isa] : NULL;
}

rush_status rush_choose_isa(rush_isa wanted, rush_isa *chosen)
{
    if (!rush_isa_available(wanted)) {
        const char *name = rush_isa_name(wanted);
        return rush_fail(RUSH_ERROR_ARGUMENT, "isa", "is %s, which cannot run here",
                         name ? name : "unknown");
    }
    *chosen = wanted;
    while (*chosen == RUSH_ISA_BEST || !rush_isa_available(*chosen)) ++*chosen;
    return success();
}
