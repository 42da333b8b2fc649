/* The handlers of /v1/flocks. */
#pragma once

#include "server/server.h"

void create_flock(Request *request);
void list_flocks(Request *request);
void show_flock(Request *request);
void delete_flock(Request *request);
void watch_flock(Request *request);
void steer_flock(Request *request);
void inspect_creature(Request *request);
