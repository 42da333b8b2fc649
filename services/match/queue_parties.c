/* Parties: players who share a code, and enter a queue together. The one who has been in it longest
 * leads, and a party ends with its last member. */
#include <ctype.h>

#include "content/queue.h"
#include "identity.h"
#include "options.h"
#include "queue_handlers.h"
#include "queue_players.h"
#include "queue_status.h"

enum {
    CODE_LENGTH = 8
};

typedef struct {
    char code[NAME_SIZE];
    bool has_code;
} Invitation;

static const JsonField invitation_fields[] = {
    FIELD_NAME(Invitation, code, GIVEN(Invitation, has_code)),
};
static const JsonShape invitation_shape = SHAPE(Invitation, invitation_fields);

/* People read codes aloud and type them. No code has an i, an l or an o. */
static void tidy_code(char *code)
{
    char *kept = code;
    for (const char *next = code; *next; next++) {
        char letter = (char)tolower((unsigned char)*next);
        if (letter != ' ' && letter != '-') {
            *kept++ = letter == 'o' ? '0' : letter == 'i' || letter == 'l' ? '1' : letter;
        }
    }
    *kept = '\0';
}

static void add_member(const QueueChange *change, const char *code, const char *player)
{
    queue_players_add(change, player);
    database_run(change->database,
                 "UPDATE queue_players SET party = $2, joined = $3, revision = $3"
                 " WHERE player = $1",
                 sql_text(player), sql_text(code), sql_int(change->revision));
}

static void found_party(const QueueChange *change, const char *player)
{
    char code[ID_SIZE];
    do {
        id_generate(code);
        code[CODE_LENGTH] = '\0';
    } while (queue_players_of_party(change->database, code));
    add_member(change, code, player);
}

static bool move_to_party(Request *request, const QueueChange *change, const char *code)
{
    int size = 0;
    for (const Row *row = queue_players_of_party(change->database, code); row; row = row->next) {
        size++;
    }
    if (size == 0) {
        return reply_problem(request, 404,
                             "There is no party with the code \"%s\". Its last member may have "
                             "left; ask for a new invitation.",
                             code);
    }
    if (size >= match_options.max_party_size) {
        return reply_over_limit(request, 409, &match_options.max_party_size, "The party is full.");
    }
    const char *player = request_caller(request).subject;
    queue_players_leave_party(change, player);
    add_member(change, code, player);
    queue_players_upset_party(change, code);
    return true;
}

static void write_joining(Request *request, Database *database, void *state)
{
    const Invitation *invitation = state;
    QueueChange change = queue_change_begin(database);
    const char *player = request_caller(request).subject;
    const char *party = queue_status_read(database, player).party;
    if (identity_is_banned(database, player)) {
        reply_problem(request, 403, "You are banned.");
    } else if (!invitation->has_code && !party) {
        found_party(&change, player);
    } else if (invitation->has_code && (!party || strcmp(party, invitation->code) != 0)) {
        move_to_party(request, &change, invitation->code);
    }
    if (!request_failed(request)) {
        queue_status_reply(request, database);
    }
}

void join_party(Request *request)
{
    Invitation *invitation = REQUEST_NEW(request, Invitation);
    if (queue_status_require_player(request) &&
        request_body(request, &invitation_shape, invitation)) {
        tidy_code(invitation->code);
        request_write(request, write_joining, NULL, invitation);
    }
}

static bool check_removal(Request *request, Database *database, const char *player)
{
    const char *caller = request_caller(request).subject;
    if (strcmp(player, caller) == 0) {
        return true;
    }
    const Row *members = queue_status_read(database, caller).members;
    if (!members || strcmp(row_text(members, "player"), caller) != 0) {
        return reply_problem(request, 403, "Only a party's leader may remove a member.");
    }
    for (const Row *row = members; row; row = row->next) {
        if (strcmp(row_text(row, "player"), player) == 0) {
            return true;
        }
    }
    return reply_problem(request, 404, "The player \"%s\" is not in your party.", player);
}

static void write_removal(Request *request, Database *database, void *player)
{
    QueueChange change = queue_change_begin(database);
    if (check_removal(request, database, player)) {
        queue_players_leave_party(&change, player);
        queue_status_reply(request, database);
    }
}

static void remove_member(Request *request, const char *player)
{
    if (queue_status_require_player(request)) {
        request_write(request, write_removal, NULL, region_text(request_region(request), player));
    }
}

void leave_party(Request *request)
{
    remove_member(request, request_caller(request).subject);
}

void remove_party_member(Request *request)
{
    remove_member(request, request_parameter(request, "player"));
}
