/* Choosing among the copies of a kernel family, one for each instruction set. */
#ifndef RUSH_SIMD_ISA_H
#define RUSH_SIMD_ISA_H

#include <rushlight/base.h>

/* Checks that the instruction set can run here, and turns RUSH_ISA_BEST into a real one. */
rush_status rush_choose_isa(rush_isa wanted, rush_isa *chosen);

#if defined(RUSH_HAS_X86)
#define FOR_EACH_ISA(X, a, b) X(a, b, AVX512, avx512) X(a, b, AVX2, avx2) X(a, b, SSE2, sse2)
#elif defined(RUSH_HAS_NEON)
#define FOR_EACH_ISA(X, a, b) X(a, b, NEON, neon)
#elif defined(RUSH_HAS_WASM)
#define FOR_EACH_ISA(X, a, b) X(a, b, WASM, wasm)
#else
#define FOR_EACH_ISA(X, a, b)
#endif

#define DECLARE_TABLE(Table, family, ISA, suffix) extern const Table rush_##family##_##suffix;
#define PICK_TABLE(Table, family, ISA, suffix)                                                     \
    if (isa == RUSH_ISA_##ISA) return &rush_##family##_##suffix;

/* In a family's header: declares its tables, and family(isa), which picks one. */
#define KERNEL_FAMILY(Table, family)                                                               \
    FOR_EACH_ISA(DECLARE_TABLE, Table, family)                                                     \
    extern const Table rush_##family##_generic;                                                    \
    static inline const Table *family(rush_isa isa)                                                \
    {                                                                                              \
        (void)isa;                                                                                 \
        FOR_EACH_ISA(PICK_TABLE, Table, family)                                                    \
        return &rush_##family##_generic;                                                           \
    }

/* In a family's source: the name of the table for the instruction set being compiled. */
#define KERNEL_TABLE(family) KERNEL_TABLE_FOR(family, RUSH_ISA)
#define KERNEL_TABLE_FOR(family, suffix) KERNEL_TABLE_NAME(family, suffix)
#define KERNEL_TABLE_NAME(family, suffix) rush_##family##_##suffix

#endif
