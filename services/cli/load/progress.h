/* How a run stands, while it lasts. */
#pragma once

#include "trial.h"

typedef struct {
    bool is_terminal; /* There it is redrawn in place. Elsewhere a line is added now and then. */
    int drawn_lines;
} Progress;

/* Shows the newest moment on stderr. The context is a Progress. */
void progress_show(void *context, const Trial *trial);
