/* Comes before each solution. It lets the runner stop an endless loop, and hear of a failed check. */
#ifdef __cplusplus
extern "C" {
#endif

__attribute__((import_module("omok"), import_name("tick"))) void __omok_tick(void);
__attribute__((import_module("omok"), import_name("fail"), noreturn)) void __omok_fail(const char *);

/* The compiler calls this on each branch. */
__attribute__((weak)) void __sanitizer_cov_trace_pc(void) {
    static unsigned branches;
    if (++branches % 65536 == 0) __omok_tick();
}

/* There is no shell. The runner knows the commands that only Windows has, which do nothing on a judge. */
__attribute__((import_module("omok"), import_name("system"))) int __omok_system(const char *);
__attribute__((weak)) int system(const char *command) { return __omok_system(command); }

#ifdef __cplusplus
}

/* GCC's __gcd and __lg, under names that libc++ does not use. */
namespace std {
template <class T> constexpr T omok_gcd(T a, T b) { return b == 0 ? a : omok_gcd<T>(b, a % b); }
template <class T> constexpr T omok_lg(T n) { return 63 - __builtin_clzll(n); }
}
#endif
