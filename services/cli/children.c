#include "children.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/clock.h"

static const int heard_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};

static sigset_t heard_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(heard_signals); i++) {
        sigaddset(&set, heard_signals[i]);
    }
    return set;
}

void children_take_signals(void)
{
    sigset_t set = heard_set();
    /* Under nohup a hang-up is ignored, and must stay so. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler == SIG_IGN) {
        sigdelset(&set, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &set, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
}

static _Noreturn void become(const Child *child, const char **arguments, pid_t parent)
{
    /* A hang-up reaches the whole group. The parent turns it into an orderly stop. */
    signal(SIGHUP, SIG_IGN);
    sigset_t set = heard_set();
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);

    char own_path[PATH_MAX] = "";
    char path[PATH_MAX + 32];
    const char *slash = readlink("/proc/self/exe", own_path, sizeof own_path - 1) > 0
                            ? strrchr(own_path, '/')
                            : NULL;
    snprintf(path, sizeof path, "%.*sfracas-%s", slash ? (int)(slash - own_path) + 1 : 0, own_path,
             child->name);
    arguments[0] = path;
    if (getppid() == parent) {
        execvp(path, (char *const *)arguments);
        fprintf(stderr, "fracas up: cannot run %s: %s. It belongs beside fracas.\n", path,
                strerror(errno));
    }
    _exit(EXIT_FAILURE);
}

void child_start(Child *child, const char **arguments)
{
    pid_t parent = getpid();
    child->pid = fork();
    if (child->pid == 0) {
        become(child, arguments, parent);
    } else if (child->pid < 0) {
        perror("fracas up: cannot start a process");
        child->pid = 0;
    }
}

Wake children_wait(double seconds)
{
    sigset_t set;
    sigprocmask(SIG_BLOCK, NULL, &set);
    time_t whole = (time_t)seconds;
    int number = sigtimedwait(&set, NULL,
                              &(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)});
    return number < 0 ? WAKE_TIMEOUT : number == SIGCHLD ? WAKE_CHILD : WAKE_STOP;
}

Child *children_reap(Child *children, int count)
{
    for (Child *child = children; child < children + count; child++) {
        if (child->pid && waitpid(child->pid, &child->status, WNOHANG) == child->pid) {
            child->pid = 0;
            return child;
        }
    }
    return NULL;
}

int children_running(const Child *children, int count)
{
    int running = 0;
    for (int i = 0; i < count; i++) {
        running += children[i].pid != 0;
    }
    return running;
}

void children_stop(Child *children, int count, double seconds)
{
    for (int i = 0; i < count; i++) {
        if (children[i].pid) {
            kill(children[i].pid, SIGTERM);
        }
    }
    double deadline = clock_steady() + seconds;
    while (children_running(children, count) > 0 && clock_steady() < deadline) {
        if (!children_reap(children, count)) {
            children_wait(0.1);
        }
    }
    for (Child *child = children; child < children + count; child++) {
        if (child->pid) {
            fprintf(stderr, "fracas up: the %s service did not stop in time, and is killed.\n",
                    child->name);
            kill(child->pid, SIGKILL);
            waitpid(child->pid, &child->status, 0);
            child->pid = 0;
        }
    }
}
