/* Taking up the matches that a stopped or dead process left live in the store. */
#pragma once

#include "server/server.h"

/* Call it before the first request. A process that is alone takes up every live match: what a
 * second allows before it returns, and the rest on workers. A replica offers them to all. Any other
 * process waits until it is alone. */
bool recovery_run(Server *server, Fault *fault);

void recovery_stop(void);

/* Opens the room of one stored match, unless it is over. This is the `adopt` of its kind. */
void recovery_adopt(Server *server, const char *id);
