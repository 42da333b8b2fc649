/* The planner's part of the AI service: its handlers. */
#pragma once

#include "server/server.h"

void create_plan(Request *request);
void create_plans(Request *request);

void list_domains(Request *request);
void create_domain(Request *request);
void show_domain(Request *request);
void put_domain(Request *request);
void delete_domain(Request *request);
