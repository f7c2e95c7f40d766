/* Which x86 vector extensions both the CPU and the operating system support. */
#pragma once

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>

static int cpu_has(int leaf, int reg, unsigned bits) {
    int registers[4];
    __cpuid(registers, 0);
    if (registers[0] < leaf) return 0;
    __cpuidex(registers, leaf, 0);
    return ((unsigned)registers[reg] & bits) == bits;
}
static int system_saves(unsigned state) {
    return cpu_has(1, 2, 1u << 27) && (_xgetbv(0) & state) == state;
}
static int cpu_has_avx2(void) {
    return system_saves(0x06) && cpu_has(1, 2, 1u << 12) && cpu_has(7, 1, 1u << 5);
}
static int cpu_has_avx512(void) {
    return system_saves(0xe6) && cpu_has(7, 1, 1u << 16 | 1u << 30 | 1u << 31) &&
           cpu_has(7, 2, 1u << 14);
}

#elif defined(__x86_64__)
static int cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}
static int cpu_has_avx512(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vpopcntdq");
}

#else
static int cpu_has_avx2(void) { return 0; }
static int cpu_has_avx512(void) { return 0; }
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define CPU_HAS_SSE2 1
#else
#define CPU_HAS_SSE2 0
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define CPU_HAS_NEON 1
#else
#define CPU_HAS_NEON 0
#endif
