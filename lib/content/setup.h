/* The setup of a match: its configuration with every default resolved, who sits where, and the
 * levels, kits and brains that it uses. Its document is what a replay keeps, and reading that back
 * gives the very same configuration. */
#pragma once

#include "content/catalog.h"
#include "content/match_request.h"
#include "match/reported.h"

typedef struct {
    const char *id;
    int team;
    const char *name;
    bool is_bot;
} SetupPlayer;

/* All of it lies in one region, but for built-in content, which is shared. */
typedef struct {
    MatchConfig config;               /* Has passed match_config_check. */
    SetupPlayer players[MAX_PLAYERS]; /* By seat. An open one has the bot that fills it. */
    int player_count;
    ContentList content[CONTENT_KIND_COUNT]; /* In the order of first use. */
} MatchSetup;

/* The request must last as long as the setup. The fault points into the request. */
bool setup_build(const MatchRequest *request, Catalog catalog, Region *region, MatchSetup *setup,
                 Fault *fault);

/* Takes on the rounds and the players that a reported match has now, and borrows from it. */
void setup_follow(MatchSetup *setup, const Reported *reported);

/* From the text of a request that names only built-in levels, kits and brains. An absent seed is 0.
 */
bool setup_from_request(const char *text, Region *region, MatchSetup *setup, Fault *fault);

/* Appends the document. */
void setup_write(const MatchSetup *setup, Buffer *output);

/* Uses the document's own levels, kits and brains, never the built-in ones. */
bool setup_read(Bytes text, Region *region, MatchSetup *setup, Fault *fault);

/* The members `seat`, `team`, `name` and `bot`. */
void setup_write_player_members(JsonWriter *writer, const SetupPlayer *player, int seat);
