/* The single machine instructions that Cython has no word for. */
#pragma once
#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#include <intrin.h>
#endif

/* The two halves of a 128-bit product, exclusive-ored. */
static inline uint64_t folded_product(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__)
    return (a * b) ^ (uint64_t)((__uint128_t)a * b >> 64);
#elif defined(_M_X64) || defined(_M_ARM64)
    return (a * b) ^ __umulh(a, b);
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    return (a * b) ^ (a1 * b1 + (first >> 32) + (second >> 32));
#endif
}

/* Of a word that is not zero. */
static inline int leading_zeros(uint64_t word) {
#if defined(__GNUC__)
    return __builtin_clzll(word);
#else
    int zeros = 0;
    while (!(word << zeros >> 63)) zeros++;
    return zeros;
#endif
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define FROM_LITTLE_ENDIAN(bits, word) __builtin_bswap##bits(word)
#else
#define FROM_LITTLE_ENDIAN(bits, word) (word)
#endif

static inline uint64_t load32(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return FROM_LITTLE_ENDIAN(32, word);
}

static inline uint64_t load64(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return FROM_LITTLE_ENDIAN(64, word);
}

#if defined(__GNUC__)
#define prefetch(address) __builtin_prefetch(address)
#elif defined(_M_X64)
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define prefetch(address) ((void)(address))
#endif
