/* The routes under /v1/queues. */
#pragma once

#include "server/server.h"

/* queues.c */
void list_queues(Request *request);
void show_queue(Request *request);
void put_queue(Request *request);
void delete_queue(Request *request);

/* queue_entries.c */
void enter_queue(Request *request);
void show_queue_status(Request *request);
void leave_queue(Request *request);

/* queue_streams.c */
void watch_queue_status(Request *request);

/* queue_parties.c */
void join_party(Request *request);
void leave_party(Request *request);
void remove_party_member(Request *request);

/* queue_studio.c */
void post_match_address(Request *request);
void check_match_ticket(Request *request);
