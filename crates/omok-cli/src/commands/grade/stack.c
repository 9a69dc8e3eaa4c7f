/* Linked with each C or C++ solution. Fresh stack memory is mostly zeros, which would hide a board
   or a count that is never initialised, so this fills it just before main runs. */
__attribute__((noinline)) static void fill_stack(void) {
    volatile int words[4096];
    for (int at = 0; at < 4096; at++) words[at] = OMOK_STACK_WORD;
    (void)words[0];
}

#ifdef OMOK_WRAPS_MAIN
/* After a constructor, glibc's loader would still leave random addresses there. */
#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int count, char **arguments, char **environment);
int __wrap_main(int count, char **arguments, char **environment) {
    fill_stack();
    return __real_main(count, arguments, environment);
}
#ifdef __cplusplus
}
#endif
#else
__attribute__((constructor)) static void before_main(void) { fill_stack(); }
#endif
