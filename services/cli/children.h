/* The services that `fracas up` runs, as processes in its own group. */
#pragma once

#include <sys/types.h>

#include "base/basics.h"

typedef struct {
    const char *name; /* As "match", for the program fracas-match beside this one. */
    pid_t pid;        /* 0 once it has ended. */
    int status;       /* Then, as waitpid gave it. */
} Child;

typedef enum {
    WAKE_TIMEOUT,
    WAKE_STOP, /* SIGINT, SIGTERM or SIGHUP. */
    WAKE_CHILD,
} Wake;

/* Call it first. From then on those signals are heard only by children_wait. */
void children_take_signals(void);

/* `arguments` starts with a spare place for the program, and ends with NULL. A child that cannot
 * start says why, and ends. It is stopped if this process dies. */
void child_start(Child *child, const char **arguments);

Wake children_wait(double seconds);

/* One that has ended since the last call, or NULL. */
Child *children_reap(Child *children, int count);

int children_running(const Child *children, int count);

/* Asks all to stop, and kills those that are left after that long. */
void children_stop(Child *children, int count, double seconds);
