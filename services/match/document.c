#include "document.h"

#include "json/parse.h"

static void write_player_ids(JsonWriter *writer, const Game *game, Mask seats)
{
    json_begin_array(writer, "players");
    FOR_EACH_IN_MASK (seat, seats) {
        json_write_text(writer, NULL, game_player(game, seat).id);
    }
    json_end_array(writer);
}

/* Fills `order` with the indices of `ranks`, best first, and equals as they came. */
static void order_by_rank(const int *ranks, int count, int *order)
{
    for (int index = 0; index < count; index++) {
        int place = index;
        for (; place > 0 && ranks[order[place - 1]] > ranks[index]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = index;
    }
}

/* ---- Rounds ---- */

static void write_score(JsonWriter *writer, const RoundConfig *round, const double *values)
{
    json_begin_object(writer, "score");
    const char *name;
    for (int i = 0; (name = round_config_score_name(round, i)); i++) {
        ScoreKind kind = round->type->score_fields[i].kind;
        if (kind == SCORE_FLAG) {
            json_write_bool(writer, name, values[i] != 0);
        } else if (kind == SCORE_TICKS) {
            json_write_seconds(writer, name, ticks_from_seconds(values[i]));
        } else {
            json_write_double(writer, name, values[i]);
        }
    }
    json_end_object(writer);
}

static const char *side_name(const Game *game, const Side *side)
{
    if (side->team != NOBODY) {
        return game->setup.config.teams[side->team].name;
    }
    return side->seat != NOBODY ? game_player(game, side->seat).name : side->role;
}

static void write_side(JsonWriter *writer, const Game *game, int round, int side)
{
    const SideResult *result = &game_match(game)->results[round].sides[side];
    json_begin_object(writer, NULL);
    json_write_text(writer, "name", side_name(game, &result->side));
    json_write_int(writer, "side", side);
    if (result->side.team == NOBODY) {
        json_write_null(writer, "team");
    } else {
        json_write_int(writer, "team", result->side.team);
    }
    json_write_int(writer, "rank", result->rank);
    json_write_double(writer, "points", result->points);
    write_player_ids(writer, game, result->side.players);
    write_score(writer, &game->setup.config.rounds[round], result->score);
    json_end_object(writer);
}

static const char *round_state(const Game *game, int round)
{
    const Match *match = game_match(game);
    bool is_aborted = game_state(game) == MATCH_ABORTED;
    if (round < match->rounds_closed) {
        return "finished";
    }
    if (round < match->rounds_opened && game_state(game) != MATCH_LOBBY) {
        return is_aborted ? "aborted" : "running";
    }
    return is_aborted ? "skipped" : "pending";
}

static void write_round(JsonWriter *writer, const Game *game, int round)
{
    const RoundResult *result = &game_match(game)->results[round];
    json_begin_object(writer, NULL);
    round_request_write_members(writer, &game->setup.config.rounds[round]);
    json_write_text(writer, "state", round_state(game, round));
    json_write_seconds(writer, "played", result->played);
    json_write_text(writer, "ended_by", ending_names[result->ending]);

    int ranks[MAX_SIDES];
    int order[MAX_SIDES];
    for (int side = 0; side < result->side_count; side++) {
        ranks[side] = result->sides[side].rank;
    }
    order_by_rank(ranks, result->side_count, order);
    json_begin_array(writer, "standings");
    for (int place = 0; place < result->side_count; place++) {
        write_side(writer, game, round, order[place]);
    }
    json_end_array(writer);
    json_end_object(writer);
}

/* ---- The match ---- */

static void write_standings(JsonWriter *writer, const Match *match)
{
    int order[MAX_TEAMS];
    order_by_rank(match->team_ranks, match->config->team_count, order);
    json_begin_array(writer, "standings");
    for (int place = 0; place < match->config->team_count; place++) {
        int team = order[place];
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", match->config->teams[team].name);
        json_write_int(writer, "team", team);
        json_write_int(writer, "rank", match->team_ranks[team]);
        json_write_double(writer, "points", match->team_points[team]);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_lobby_time(JsonWriter *writer, const Game *game)
{
    bool counts_down = game->hosted && game_state(game) == MATCH_LOBBY;
    json_write_seconds(writer, "lobby_seconds_left",
                       counts_down ? game->seating.lobby_left : TICK_NEVER);
}

static void write_hosted_members(JsonWriter *writer, const Game *game)
{
    const Hosted *hosted = game->hosted;
    json_write_seconds(writer, "elapsed", hosted->tick);
    json_write_seconds(writer, "pause_seconds_left",
                       hosted->pause_left > 0 ? hosted->pause_left : TICK_NEVER);
    match_request_write_teams(writer, &game->setup.config);
}

static void write_reported_members(JsonWriter *writer, const Game *game)
{
    const Match *match = game_match(game);
    Tick played = 0;
    for (int round = 0; round < match->rounds_opened; round++) {
        played += match->results[round].played;
    }
    json_write_seconds(writer, "elapsed", played);
    json_write_null(writer, "pause_seconds_left");
    json_write_int(writer, "seq", game->reported->seq);
    json_begin_array(writer, "teams");
    for (int team = 0; team < match->roster.team_count; team++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", match->config->teams[team].name);
        write_player_ids(writer, game, match->roster.teams[team]);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_head_members(JsonWriter *writer, const Game *game)
{
    const Match *match = game_match(game);
    json_write_text(writer, "id", game->id);
    json_write_text(writer, "name", game->request.name);
    json_write_text(writer, "playlist", game->request.playlist);
    json_write_text(writer, "state", match_state_names[game_state(game)]);
    json_write_text(writer, "pace", pace_names[game->request.pace]);
    json_write_text(writer, "source", match_source_names[game->request.source]);
    json_write_text(writer, "rating_pool", game->request.rating_pool);
    json_write_int(writer, "seed", (int64_t)game->setup.config.seed);
    json_write_time(writer, "created_at", game->created_at);
    json_write_optional_time(writer, "ended_at", game->ended_at);
    json_write_text(writer, "abort_reason", game->abort_reason);
    json_write_int(writer, "round", max_int(match->rounds_opened - 1, 0));
    json_write_text(writer, "phase", phase_names[game_phase(game)]);
    json_write_bool(writer, "has_replay", game->hosted && game_is_over(game));
    json_write_bool(writer, "private", game->request.is_private);
    json_write_int(writer, "free_seats", game_free_seats(game));
    write_lobby_time(writer, game);
    json_write_hash(writer, "hash", match->hash);
    if (game->hosted) {
        write_hosted_members(writer, game);
    } else {
        write_reported_members(writer, game);
    }
    write_standings(writer, match);
}

void document_write_player_members(JsonWriter *writer, const Game *game, int seat)
{
    SetupPlayer player = game_player(game, seat);
    json_write_text(writer, "id", player.id);
    setup_write_player_members(writer, &player, seat);
}

static void write_seat_members(JsonWriter *writer, const Game *game, int seat)
{
    const Seating *seating = &game->seating;
    bool is_taken = mask_has(seating->taken, seat);
    document_write_player_members(writer, game, seat);
    json_write_bool(writer, "open", mask_has(seating->open, seat));
    json_write_bool(writer, "ready", is_taken && seating->seats[seat].is_ready);
    json_write_bool(writer, "connected",
                    is_taken && mask_has(seating->present, seat) && !game_is_over(game));
}

void document_write_seats(JsonWriter *writer, const Game *game)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "type", "seats");
    json_write_text(writer, "state", match_state_names[game_state(game)]);
    write_lobby_time(writer, game);
    json_write_text(writer, "host", seating_host(game));
    json_begin_array(writer, "players");
    for (int seat = 0; seat < game->setup.player_count; seat++) {
        json_begin_object(writer, NULL);
        write_seat_members(writer, game, seat);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void document_write_invitation_members(JsonWriter *writer, const Game *game)
{
    char path[64 + 2 * ID_SIZE];
    snprintf(path, sizeof path, "/matches/%s%s?invitation=%s", game->id,
             game_has_people(game) ? "/play" : "", game->seating.invitation);
    json_write_text(writer, "invitation", game->seating.invitation);
    json_write_text(writer, "invitation_path", path);
}

static void write_players(JsonWriter *writer, const Game *game)
{
    json_begin_array(writer, "players");
    for (int seat = 0; seat < game->setup.player_count; seat++) {
        const PlayerRecord *record = &game_match(game)->players[seat];
        json_begin_object(writer, NULL);
        write_seat_members(writer, game, seat);
        json_write_text(writer, "rated_as", game_identity(game, seat));
        json_write_double(writer, "points", record->points);
        json_write_int(writer, "kills", record->kills);
        json_write_int(writer, "deaths", record->deaths);
        json_write_bool(writer, "left", !mask_has(roster_players(&game_match(game)->roster), seat));
        json_end_object(writer);
    }
    json_end_array(writer);
}

void document_write_match(JsonWriter *writer, const Game *game)
{
    document_write_created(writer, game, NULL);
}

void document_write_created(JsonWriter *writer, const Game *game, const char *reporter_token)
{
    json_begin_object(writer, NULL);
    write_head_members(writer, game);
    if (reporter_token) {
        json_write_text(writer, "reporter_token", reporter_token);
    }
    if (game->hosted) {
        match_request_write_timing(writer, &game->setup.config);
        json_write_text(writer, "host", seating_host(game));
    } else {
        json_write_bool(writer, "open_ended", game->request.is_open_ended);
        json_write_seconds(writer, "silence_seconds", game->request.silence);
    }
    write_players(writer, game);
    json_begin_array(writer, "rounds");
    for (int round = 0; round < game->setup.config.round_count; round++) {
        write_round(writer, game, round);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void document_write_summary(JsonWriter *writer, const Game *game)
{
    const MatchConfig *config = &game->setup.config;
    json_begin_object(writer, NULL);
    write_head_members(writer, game);
    json_begin_array(writer, "rounds");
    for (int round = 0; round < config->round_count; round++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "type", config->rounds[round].type->name);
        if (config->rounds[round].level) {
            json_write_text(writer, "level", config->rounds[round].level->name);
        } else if (config->rounds[round].custom.label[0]) {
            json_write_text(writer, "label", config->rounds[round].custom.label);
        }
        json_write_text(writer, "state", round_state(game, round));
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

/* ---- After a crash ---- */

static void replace_state(json_t *round, const char *before, const char *after)
{
    const char *state = json_string_value(json_object_get(round, "state"));
    if (state && strcmp(state, before) == 0) {
        json_object_set_new(round, "state", json_string(after));
    }
}

void document_mark_crashed(Bytes document, int64_t ended_at, Buffer *output)
{
    Fault fault;
    json_t *match = json_parse(document, JSON_DEFAULT_DEPTH, &fault);
    json_object_set_new(match, "state", json_string(match_state_names[MATCH_ABORTED]));
    json_object_set_new(match, "phase", json_string(phase_names[PHASE_ABORTED]));
    json_object_set_new(match, "abort_reason", json_string("crash"));
    json_object_set_new(match, "pause_seconds_left", json_null());
    json_object_set_new(match, "lobby_seconds_left", json_null());
    json_object_set_new(match, "free_seats", json_integer(0));
    size_t index;
    json_t *round;
    json_array_foreach (json_object_get(match, "rounds"), index, round) {
        replace_state(round, "running", "aborted");
        replace_state(round, "pending", "skipped");
    }

    JsonWriter writer = {.buffer = output};
    json_begin_object(&writer, NULL);
    const char *key;
    const json_t *value;
    json_object_foreach (match, key, value) {
        if (strcmp(key, "ended_at") == 0) {
            json_write_time(&writer, key, ended_at);
        } else {
            json_write_value(&writer, key, value);
        }
    }
    json_end_object(&writer);
    json_decref(match);
}
