// What the kit asks of gcc and clang, and the one place that knows about x86 vector widths.
#pragma once

#define FB_INLINE static inline __attribute__((always_inline, unused))
#define FB_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define FB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Unrolls a short inner loop whole, so that the loop around it can vectorise.
#ifdef __clang__
#define FB_UNROLL _Pragma("unroll")
#else
#define FB_UNROLL _Pragma("GCC unroll 24")
#endif

// Marks a function that is compiled once for each vector width, the widest usable one being picked at load
// time. Give it a name that is unique in the program, and let it call only FB_INLINE code.
// FB_ONE_WIDTH turns that off: the dispatch crashes under ThreadSanitizer, and tests force a width.
#if defined(__x86_64__) && !defined(FB_ONE_WIDTH) && !defined(__SANITIZE_THREAD__)
#define FB_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default"))) static
#else
#define FB_VECTORISED static
#endif

FB_INLINE const char *fb_vector_width(void) {
#if defined(__x86_64__) && !defined(FB_ONE_WIDTH)
  return __builtin_cpu_supports("avx512f") ? "AVX-512" : __builtin_cpu_supports("avx2") ? "AVX2" : "SSE2";
#else
  return "fixed width";
#endif
}
