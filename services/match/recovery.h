/* What the last run of the service left behind. */
#pragma once

#include "server/server.h"

/* Opens a room again for each reported match that was live, and aborts the hosted ones that a
 * crash left running. It returns when that is done, so call it before the first request. */
bool recovery_run(Server *server, Fault *fault);
