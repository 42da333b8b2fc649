/* Answers `fracas discover`, when --discovery is on, with this server's name and open matches. It
 * hears only the network that --bind is on, so a service on loopback is found by no other machine.
 */
#pragma once

#include "server/server.h"

bool discovery_start(Server *server, Fault *fault);
void discovery_stop(void);
