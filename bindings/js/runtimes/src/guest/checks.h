/* Comes before each solution. It lets the runner stop an endless loop, and hear of a failed check. */
#ifdef __cplusplus
extern "C" {
#endif

__attribute__((import_module("omok"), import_name("tick"))) void __omok_tick(void);
__attribute__((import_module("omok"), import_name("fail"), noreturn)) void __omok_fail(const char *);

/* The compiler calls this on each branch. */
void __sanitizer_cov_trace_pc(void) {
    static unsigned branches;
    if (++branches % 65536 == 0) __omok_tick();
}

#ifdef __cplusplus
}
#endif
