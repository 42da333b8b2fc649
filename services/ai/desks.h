/* The handlers of encounters, towns, maps and position queries. */
#pragma once

#include "desk.h"

/* encounters.c */
extern const DeskKind encounter_kind;
void create_encounter(Request *request);
void list_encounters(Request *request);
void show_encounter(Request *request);
void delete_encounter(Request *request);
void watch_encounter(Request *request);
void step_encounter(Request *request);

/* towns.c */
extern const DeskKind town_kind;
void create_town(Request *request);
void list_towns(Request *request);
void show_town(Request *request);
void delete_town(Request *request);
void watch_town(Request *request);
void advance_town(Request *request);
void set_town_speed(Request *request);
void raise_town_event(Request *request);
void add_town_activity(Request *request);
void add_town_object(Request *request);
void add_resident(Request *request);
void inspect_resident(Request *request);
void remove_resident(Request *request);
void request_of_resident(Request *request);

/* maps.c */
extern const DeskKind map_kind;
void create_map(Request *request);
void list_maps(Request *request);
void show_map(Request *request);
void delete_map(Request *request);
void watch_map(Request *request);
void locate_on_map(Request *request);
void find_map_path(Request *request);
void chase_on_map(Request *request);

/* position_queries.c */
const char *queried_map(Request *request); /* NULL unless the body names a stored one. */
void query_positions(Request *request);
void list_factors(Request *request);
