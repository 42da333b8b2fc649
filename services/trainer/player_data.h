/* All that the trainer keeps of one player: its export, and renaming and erasing as the match
 * service gives notice of them. */
#pragma once

#include "server/server.h"

void export_trainee(Request *request);

/* Stop it with notice_follower_stop. */
bool player_data_start(Server *server, Fault *fault);
