/* Linked into each program of a build with SANITIZE=thread. The functions here run while
 * ThreadSanitizer starts, so they may call nothing that it intercepts. */
#include <stdbool.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define UNWATCHED __attribute__((no_sanitize_thread))

enum {
    MOST_SECONDS_OF_DRAWS = 10
};

/* NOLINTBEGIN(bugprone-reserved-identifier) */
extern void *__libc_stack_end; /* The count of arguments, then they, then the environment. */
const char *__tsan_default_options(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* On x86-64, gcc 12's runtime needs the libraries above 0x7e8000000000. This leaves room for them
 * to grow down. With vm.mmap_rnd_bits at 32, the kernel puts them there about one time in eleven.
 */
UNWATCHED static bool are_libraries_too_low(void)
{
#ifdef __x86_64__
    return getauxval(AT_BASE) < 0x7e9000000000;
#else
    return false;
#endif
}

/* Starts the program over, which draws a new layout. `setarch -R` would fix one, but a container
 * may not allow it. The count of CPU time goes on through an exec, and so bounds the draws. */
UNWATCHED static void draw_again(void)
{
    struct timespec spent = {0};
    syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &spent);
    if (spent.tv_sec < MOST_SECONDS_OF_DRAWS) {
        const long *count = __libc_stack_end;
        const long *arguments = count + 1;
        syscall(SYS_execve, getauxval(AT_EXECFN), arguments, arguments + *count + 1);
    }
}

/* The runtime calls this before it checks the layout. TSAN_OPTIONS overrides what it gives. */
UNWATCHED const char *__tsan_default_options(void)
{
    if (are_libraries_too_low()) {
        draw_again();
    }
    return "halt_on_error=1 second_deadlock_stack=1 io_sync=0 atexit_sleep_ms=0";
}
