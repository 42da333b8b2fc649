#include "seating.h"

#include "base/text.h"
#include "game.h"
#include "store/notices.h"

#define ABANDONED "abandoned"

enum {
    MAX_REMOVED = 256
};

static Tick ticks_played(const Game *game)
{
    return game->hosted->tick - game->hosted->paused_total;
}

static bool is_in_lobby(const Game *game)
{
    return game_state(game) == MATCH_LOBBY;
}

static bool is_under_way(const Game *game)
{
    return !is_in_lobby(game) && !game_is_over(game);
}

static void command(Game *game, CommandKind kind, int seat)
{
    Fault fault;
    bool is_obeyed = hosted_command(game->hosted, (Command){kind, .seat = seat}, &fault);
    assert(is_obeyed);
    (void)is_obeyed;
}

void seating_init(Game *game)
{
    Seating *seating = &game->seating;
    seating->open = match_config_open_seats(&game->setup.config);
    seating->lobby_left = game->request.lobby;
    if (seating->open) {
        seating->seats = REGION_ARRAY(&game->region, Seat, game->setup.player_count);
        seating->silent_for = REGION_ARRAY(&game->region, Tick, game->setup.player_count);
    }
    if (seating->open || game->request.is_private) {
        id_generate(seating->invitation);
    }
}

void seating_restore(Game *game, const Seat *seats, bool has_started)
{
    Seating *seating = &game->seating;
    FOR_EACH_IN_MASK (seat, seating->open) {
        seating->seats[seat] = seats[seat];
        seating->seats[seat].taken_at = min_int(seats[seat].taken_at, ticks_played(game));
        seating->taken |= seats[seat].player[0] ? mask_of(seat) : 0;
    }
    if (has_started && is_in_lobby(game)) {
        seating_start(game);
    }
}

/* ---- Seats ---- */

int seating_choose(const Game *game, int team)
{
    const Seating *seating = &game->seating;
    const Roster *roster = &game->hosted->match.roster;
    int chosen = NOBODY;
    int fewest = INT32_MAX;
    for (int i = 0; i < roster->team_count; i++) {
        Mask free_seats = roster->teams[i] & seating->open & ~seating->taken;
        int people = mask_count(roster->teams[i] & seating->taken);
        if (free_seats && people < fewest && (team == NOBODY || team == i)) {
            chosen = mask_first(free_seats);
            fewest = people;
        }
    }
    return chosen;
}

static void note_change(Seating *seating)
{
    seating->changes++;
    seating->deserted_for = 0;
}

void seating_take(Game *game, int seat, const char *player, const char *name)
{
    Seating *seating = &game->seating;
    Seat *place = &seating->seats[seat];
    text_copy(place->player, sizeof place->player, player);
    text_copy(place->name, sizeof place->name, name);
    place->taken_at = ticks_played(game);
    seating->taken |= mask_of(seat);
    note_change(seating);
    /* The journal hears of a lobby only who was in it at the start. */
    if (!is_in_lobby(game)) {
        command(game, COMMAND_JOIN, seat);
    }
}

void seating_move(Game *game, int from, int to)
{
    Seating *seating = &game->seating;
    seating->seats[to] = seating->seats[from];
    seating->taken |= mask_of(to);
    seating_vacate(game, from, false);
}

void seating_set_ready(Game *game, int seat, bool is_ready)
{
    game->seating.seats[seat].is_ready = is_ready;
    game->seating.seats[seat].readies_on_arrival = false;
    note_change(&game->seating);
}

static bool has_left(const Seating *seating, const char *player)
{
    FOR_EACH_IN_MASK (seat, seating->open) {
        if (strcmp(seating->seats[seat].leaver, player) == 0) {
            return true;
        }
    }
    return false;
}

void seating_vacate(Game *game, int seat, bool counts_as_leaving)
{
    Seating *seating = &game->seating;
    Seat *place = &seating->seats[seat];
    bool is_first_leaver = counts_as_leaving && !is_in_lobby(game) && !place->leaver[0] &&
                           !has_left(seating, place->player);
    Seat vacant = {0};
    memcpy(vacant.leaver, is_first_leaver ? place->player : place->leaver, sizeof vacant.leaver);
    *place = vacant;
    seating->taken &= ~mask_of(seat);
    seating->present &= ~mask_of(seat);
    seating->attended &= ~mask_of(seat);
    note_change(seating);
    if (!is_in_lobby(game)) {
        command(game, COMMAND_LEAVE, seat);
    }
}

void seating_remove(Game *game, int seat)
{
    Buffer *removed = &game->seating.removed;
    PlayerDigest digest = player_digest(game->seating.seats[seat].player);
    if (removed->size >= MAX_REMOVED * sizeof digest) {
        removed->size -= sizeof digest;
        memmove(removed->data, removed->data + sizeof digest, removed->size);
    }
    buffer_append(removed, &digest, sizeof digest);
    seating_vacate(game, seat, false);
}

bool seating_has_removed(const Game *game, const char *player)
{
    const Buffer *removed = &game->seating.removed;
    PlayerDigest digest = player_digest(player);
    for (size_t at = 0; at + sizeof digest <= removed->size; at += sizeof digest) {
        if (memcmp(removed->data + at, &digest, sizeof digest) == 0) {
            return true;
        }
    }
    return false;
}

const char *seating_host(const Game *game)
{
    const Seating *seating = &game->seating;
    if (!seating->founder[0] || !seating->taken) {
        return NULL;
    }
    int seat = game_seat_of(game, seating->founder);
    return seating->seats[seat == NOBODY ? mask_first(seating->taken) : seat].player;
}

const char *seating_rated_player(const Game *game, int seat)
{
    if (!mask_has(game->seating.open, seat)) {
        return NULL;
    }
    const Seat *place = &game->seating.seats[seat];
    if (place->leaver[0]) {
        return place->leaver;
    }
    bool has_had_it = place->player[0] && place->taken_at <= ticks_played(game) / 2;
    /* A result on another team would cancel the loss of one who has left. */
    return has_had_it && !has_left(&game->seating, place->player) ? place->player : NULL;
}

bool seating_was_abandoned(const Game *game)
{
    return game->abort_reason && strcmp(game->abort_reason, ABANDONED) == 0;
}

Mask seating_forfeits(const Game *game)
{
    const Seating *seating = &game->seating;
    Mask deserted = seating_was_abandoned(game) ? seating->attended : 0;
    Mask forfeits = 0;
    FOR_EACH_IN_MASK (seat, seating->open) {
        bool is_deserter = mask_has(deserted, seat) && seating_rated_player(game, seat);
        forfeits |= seating->seats[seat].leaver[0] || is_deserter ? mask_of(seat) : 0;
    }
    return forfeits;
}

/* ---- Time ---- */

void seating_start(Game *game)
{
    FOR_EACH_IN_MASK (seat, game->seating.taken) {
        command(game, COMMAND_JOIN, seat);
    }
    command(game, COMMAND_START, 0);
    note_change(&game->seating);
}

static bool is_full_and_ready(const Seating *seating)
{
    FOR_EACH_IN_MASK (seat, seating->open) {
        if (!seating->seats[seat].is_ready) {
            return false;
        }
    }
    return true;
}

/* A match that nobody ever came to is one of bots, and plays on. A visitor to its lobby does not
 * change that. During a pause, people are expected to be away. */
static bool is_abandoned(Game *game)
{
    Seating *seating = &game->seating;
    bool has_had_people = seating->taken || game->hosted->people.ever_seated;
    bool is_deserted = has_had_people && !seating->present && game_state(game) != MATCH_PAUSED;
    seating->deserted_for = is_deserted ? seating->deserted_for + 1 : 0;
    return seating->deserted_for >= game->request.abandon ||
           (seating->is_gathered && !seating->taken);
}

void seating_tick(Game *game)
{
    Seating *seating = &game->seating;
    if (!seating->open) {
        return;
    }
    if (!hosted_is_decided(game->hosted) && is_abandoned(game)) {
        game_abort(game, ABANDONED);
        return;
    }
    if (is_in_lobby(game) && (--seating->lobby_left <= 0 || is_full_and_ready(seating))) {
        seating_start(game);
    }
    seating->attended |= is_in_lobby(game) ? 0 : seating->present;
    FOR_EACH_IN_MASK (seat, game->hosted->people.steering & ~seating->commanded) {
        hosted_miss(game->hosted, seat, ++seating->silent_for[seat], game->request.takeover);
    }
    seating->commanded = 0;
}

/* ---- Connections ---- */

bool game_has_people(const Game *game)
{
    return game->seating.open != 0;
}

int game_seat_of(const Game *game, const char *player)
{
    FOR_EACH_IN_MASK (seat, game->seating.taken) {
        if (strcmp(game->seating.seats[seat].player, player) == 0) {
            return seat;
        }
    }
    return NOBODY;
}

void game_set_present(Game *game, int seat, bool is_present)
{
    Seating *seating = &game->seating;
    if (game_is_over(game) || !mask_has(seating->taken, seat)) {
        return;
    }
    seating->present = (seating->present & ~mask_of(seat)) | (is_present ? mask_of(seat) : 0);
    if (is_present && seating->seats[seat].readies_on_arrival) {
        seating_set_ready(game, seat, true);
    } else if (!is_present && mask_has(game->hosted->people.steering, seat)) {
        command(game, COMMAND_TAKE_OVER, seat);
    }
}

void game_control(Game *game, int seat, Controls controls)
{
    Seating *seating = &game->seating;
    if (is_under_way(game) && mask_has(seating->taken, seat)) {
        hosted_steer(game->hosted, seat, controls);
        seating->commanded |= mask_of(seat);
        seating->silent_for[seat] = 0;
    }
}

bool game_own_state(const Game *game, int seat, OwnState *own)
{
    if (is_in_lobby(game)) {
        return false;
    }
    *own = hosted_own_state(game->hosted, seat);
    return true;
}
