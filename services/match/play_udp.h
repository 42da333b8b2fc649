/* Playing over UDP, when --udp is on. A ticket from REST is a session's id and key. Nothing but a
 * challenge goes to an address until a hello from there has repeated it, and a challenge is never
 * larger than the datagram that it answers. The same step lets a session follow its player to a
 * new address. */
#pragma once

#include "server/server.h"

bool play_udp_start(Server *server, Fault *fault);
void play_udp_stop(void);

void create_udp_ticket(Request *request);
