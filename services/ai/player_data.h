/* All that the AI service keeps of one player, which is their towns and maps: the export, and
 * erasing as the match service gives notice of it. */
#pragma once

#include "server/server.h"

void export_owner(Request *request);

/* Stop it with notice_follower_stop. */
bool player_data_start(Server *server, Fault *fault);
