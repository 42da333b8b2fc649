/* The handlers that main.c routes to, by the file that holds them. */
#pragma once

#include "server/server.h"

/* modes.c */
void list_modes(Request *request);
void show_mode(Request *request);
void create_mode(Request *request);
void put_mode(Request *request);
void delete_mode(Request *request);

/* simulations.c */
void simulate(Request *request);
