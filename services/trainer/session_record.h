/* What is said of a session, live or stored, and how the stored ones are found. */
#pragma once

#include "score_board.h"
#include "trainer/session/session.h"

/* Its text is borrowed, from a live session or from a job's rows. */
typedef struct {
    int64_t number; /* Its place in lists, once it is stored. */
    const char *id;
    const char *trainee;
    const char *name;
    ScoreBoard board;
    int64_t seed;
    int64_t created_at;
    Bytes setup; /* JSON. A list leaves it out. */

    const char *state;
    Millis time;
    int64_t seq;
    const char *unranked; /* Or NULL. */
    RunStats stats;

    int64_t ended_at;         /* 0 while it is live. */
    const char *abort_reason; /* NULL unless it was aborted. */
    bool personal_best;
    int64_t rank; /* 0 for none. */
} SessionRecord;

/* The trainee that a player or the operator plays as. */
const char *trainee_of(Caller caller);

/* Replies 403 unless the caller is that trainee or the operator. */
bool trainee_require_owner(Request *request, const char *trainee, const char *what);

/* Copies in how the session stands. */
void session_record_update(SessionRecord *record, const Session *session);

void session_record_write(JsonWriter *writer, const SessionRecord *record);

/* ---- For steps on the store ---- */

/* The session that the route's {id} names. False after replying 404. */
bool session_record_find(Request *request, Database *database, SessionRecord *record);

/* Text is "" for any. */
typedef struct {
    BoardFilter terms;
    const char *board;
    const char *trainee;
    const char *state;
    bool only_ended;
} SessionFilter;

/* Rows for session_record_from_row, newest first, from below that number unless it is 0. */
const Row *session_record_list(Database *database, const SessionFilter *filter, int64_t before,
                               int limit);
SessionRecord session_record_from_row(const Row *row);

/* Completes the reply with a page of them. */
void session_record_reply_page(Database *database, const SessionFilter *filter, Page *page);
