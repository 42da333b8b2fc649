#include "match/hosted.h"

#include "arena/bots/bots.h"
#include "base/memory.h"
#include "match/past.h"
#include "match/replay.h"
#include "match/view.h"

const char *const phase_names[PHASE_COUNT] = {
    [PHASE_LOBBY] = "lobby",
    [PHASE_COUNTDOWN] = "countdown",
    [PHASE_PLAY] = "play",
    [PHASE_OUTRO] = "outro",
    [PHASE_INTERMISSION] = "intermission",
    [PHASE_FINISHED] = "finished",
    [PHASE_ABORTED] = "aborted",
};

const Markers *hosted_markers(const Hosted *hosted)
{
    static const Markers none;
    return hosted->match.objective ? &hosted->match.objective->markers : &none;
}

static Tick frame_ticks(const Hosted *hosted)
{
    return TICKS_PER_SECOND / hosted->match.config->frame_rate;
}

static void pass_on_directives(Hosted *hosted)
{
    const Objective *objective = hosted->match.objective;
    for (int i = 0; i < objective->directive_count; i++) {
        arena_obey(hosted->arena, &objective->directives[i]);
        view_add_directive(hosted->film.draft, &objective->directives[i]);
    }
}

static void enter_phase(Hosted *hosted, Phase phase, Tick length)
{
    hosted->phase = phase;
    hosted->phase_left = length;
}

static void open_round(Hosted *hosted)
{
    Match *match = &hosted->match;
    match_open_round(match);
    const Objective *objective = match->objective;

    const Kit *kits[MAX_PLAYERS];
    BotDefinition bots[MAX_PLAYERS];
    Mask players = roster_players(&match->roster);
    FOR_EACH_IN_MASK (seat, players) {
        const TeamConfig *team = &match->config->teams[roster_team_of(&match->roster, seat)];
        kits[seat] = team->kit;
        bots[seat] = (BotDefinition){team->skill, team->brain};
    }

    bots_destroy(hosted->bots);
    arena_destroy(hosted->arena);
    hosted->arena = arena_create(&(ArenaDefinition){
        .level = objective->round->level,
        .navs = match->config->navs,
        .level_tags = objective->round->type->level_tags,
        .respawn = objective->round->respawn,
        .frame_ticks = frame_ticks(hosted),
        .lineup = &objective->lineup,
        .markers = &objective->markers,
        .kits = kits,
        .seat_count = mask_count(players),
        .random = match_random(match, CHANCE_ARENA),
    });
    hosted->arena_started = hosted->tick;
    pass_on_directives(hosted);
    arena_populate(hosted->arena);
    view_add_bursts(hosted->film.draft, hosted);
    hosted->bots = bots_create(hosted->arena, bots, match_random(match, CHANCE_BOTS));
    enter_phase(hosted, PHASE_COUNTDOWN, match->config->timing.countdown);
}

static void leave_phase(Hosted *hosted)
{
    Match *match = &hosted->match;
    switch (hosted->phase) {
    case PHASE_COUNTDOWN:
        objective_begin(match->objective);
        pass_on_directives(hosted);
        enter_phase(hosted, PHASE_PLAY, match->objective->round->length);
        break;
    case PHASE_PLAY:
        match_refresh(match);
        enter_phase(hosted, PHASE_OUTRO, match->config->timing.outro);
        break;
    case PHASE_OUTRO:
        match_close_round(match);
        if (match->rounds_closed < match->config->round_count) {
            enter_phase(hosted, PHASE_INTERMISSION, match->config->timing.intermission);
        } else {
            enter_phase(hosted, PHASE_FINISHED, 0);
        }
        break;
    default:
        open_round(hosted);
        break;
    }
}

/* A phase of no length is passed through within the tick. */
static void leave_spent_phases(Hosted *hosted)
{
    while (hosted->phase_left == 0 && !hosted_is_over(hosted)) {
        leave_phase(hosted);
    }
}

static void shoot_frame(Hosted *hosted)
{
    Snapshot *frame = hosted->film.draft;
    match_refresh(&hosted->match);
    RoundRow *round = view_add_standings(frame, &hosted->match, hosted->people.steering);
    round->seconds_left =
        (hosted->phase_left * SCALE_TENTHS + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    round->pause_seconds_left = (hosted->pause_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    round->paused = hosted->pause_left > 0;
    round->phase = snapshot_name(frame, phase_names[hosted->phase]);
    round->started = hosted->arena_started;
    if (hosted->match.objective) {
        view_add_markers(frame, hosted->match.objective, hosted->arena);
    }
    view_add_arena(frame, hosted);

    film_finish_frame(&hosted->film, hosted->tick);
    hosted->unkept_frame.size = 0;
    Buffer *frames =
        hosted->frames.size < MAX_REPLAY_FRAME_BYTES ? &hosted->frames : &hosted->unkept_frame;
    hosted->delta = reel_append_frame(frames, hosted->film.previous, hosted->film.latest);
}

Hosted *hosted_resume(const MatchConfig *config, Bytes past)
{
    Hosted *hosted = NEW(Hosted);
    match_init(&hosted->match, config);
    film_init(&hosted->film, &view_schema);
    if (past.size > 0) {
        uint8_t *copy = REGION_ARRAY(&hosted->region, uint8_t, past.size);
        hosted->past = (Bytes){memcpy(copy, past.data, past.size), past.size};
        if (!past_read(&hosted->match, past, &hosted->region)) {
            hosted_destroy(hosted);
            return NULL;
        }
    }
    for (int i = hosted->match.rounds_closed; i < config->round_count; i++) {
        const RoundConfig *round = &config->rounds[i];
        hosted->maps[i] = bots_reserve_map(round->level, round->type->level_tags, config->navs);
    }
    open_round(hosted);
    if (match_config_open_seats(config)) {
        hosted->phase = PHASE_LOBBY;
    } else {
        leave_spent_phases(hosted);
    }
    shoot_frame(hosted);
    return hosted;
}

Hosted *hosted_create(const MatchConfig *config)
{
    return hosted_resume(config, (Bytes){0});
}

void hosted_destroy(Hosted *hosted)
{
    if (!hosted) {
        return;
    }
    bots_destroy(hosted->bots);
    for (int i = 0; i < MAX_ROUNDS; i++) {
        hosted->match.config->navs->give_back(hosted->maps[i]);
    }
    arena_destroy(hosted->arena);
    match_free(&hosted->match);
    film_free(&hosted->film);
    buffer_free(&hosted->frames);
    buffer_free(&hosted->unkept_frame);
    buffer_free(&hosted->journal);
    region_free(&hosted->region);
    free(hosted);
}

ArenaMode hosted_arena_mode(const Hosted *hosted)
{
    if (hosted->phase == PHASE_PLAY && hosted->pause_left == 0) {
        return ARENA_LIVE;
    }
    return hosted->phase == PHASE_PLAY || hosted->phase == PHASE_OUTRO ? ARENA_HARMLESS
                                                                       : ARENA_FROZEN;
}

static void run_objective(Hosted *hosted)
{
    Match *match = &hosted->match;
    for (int i = 0; i < hosted->arena->event_count; i++) {
        const RoundEvent *event = &hosted->arena->events[i];
        if (event->kind == EVENT_KILL) {
            view_add_kill(hosted->film.draft, event);
        }
        match_hear(match, event);
        pass_on_directives(hosted);
    }
    objective_tick(match->objective);
    pass_on_directives(hosted);
    hosted->phase_left = match->objective->ending ? 0 : hosted->phase_left - 1;
}

static Mask round_winners(const Match *match)
{
    const RoundResult *result = &match->results[match->rounds_opened - 1];
    Mask winners = 0;
    for (int side = 0; side < result->side_count; side++) {
        winners |= result->sides[side].rank == 1 ? result->sides[side].side.players : 0;
    }
    return winners;
}

void hosted_prefetch(const Hosted *hosted)
{
    memory_prefetch(hosted->arena, sizeof *hosted->arena);
    bots_prefetch(hosted->bots);
    region_prefetch(&hosted->arena->region);
}

bool hosted_step(Hosted *hosted)
{
    assert(!hosted_is_over(hosted) && hosted->phase != PHASE_LOBBY);
    hosted->tick++;
    ArenaMode mode = hosted_arena_mode(hosted);
    Input inputs[MAX_PLAYERS];
    if (hosted->phase == PHASE_PLAY) {
        bots_play(hosted->bots, hosted_markers(hosted), hosted->people.steering, inputs);
    } else if (hosted->phase == PHASE_OUTRO) {
        bots_celebrate(hosted->bots, round_winners(&hosted->match), inputs);
    }
    people_play(&hosted->people, inputs);
    arena_step(hosted->arena, mode, inputs, hosted_markers(hosted));
    view_add_bursts(hosted->film.draft, hosted);
    hosted->match.hash = arena_hash(hosted->arena, hosted->match.hash);

    if (hosted->pause_left > 0) {
        hosted->pause_left--;
        hosted->paused_total++;
    } else if (mode == ARENA_LIVE) {
        run_objective(hosted);
    } else {
        hosted->phase_left--;
    }
    leave_spent_phases(hosted);

    bool makes_frame = hosted->tick % frame_ticks(hosted) == 0 || hosted_is_over(hosted);
    if (makes_frame) {
        shoot_frame(hosted);
    }
    return makes_frame;
}

static bool check_pause(const Hosted *hosted, Tick length, Fault *fault)
{
    if (hosted->pause_left > 0) {
        return fault_set(fault, "", "The match is already paused.");
    }
    if (length < 1 || length > MAX_PAUSE_SECONDS * TICKS_PER_SECOND) {
        return fault_set(fault, "/seconds", "A pause lasts from one tick to %d seconds.",
                         MAX_PAUSE_SECONDS);
    }
    Tick allowance = MAX_PAUSED_SECONDS * TICKS_PER_SECOND - hosted->paused_total;
    if (length > allowance) {
        return fault_set(fault, "/seconds",
                         "A match may be paused for %d seconds in all, and this one has %g left.",
                         MAX_PAUSED_SECONDS, ticks_to_seconds(allowance));
    }
    if (hosted->pause_count == MAX_PAUSES) {
        return fault_set(fault, "", "A match may be paused %d times at most.", MAX_PAUSES);
    }
    return true;
}

static bool check_command(const Hosted *hosted, Command command, Fault *fault)
{
    if (hosted_is_over(hosted)) {
        return fault_set(fault, "", "The match is already %s.", phase_names[hosted->phase]);
    }
    if (command_names_seat(command.kind)) {
        return people_check(&hosted->people, match_config_open_seats(hosted->match.config), command,
                            fault);
    }
    if (command.kind == COMMAND_START && hosted->phase != PHASE_LOBBY) {
        return fault_set(fault, "", "The match has already started.");
    }
    if (command.kind == COMMAND_PAUSE && hosted->phase == PHASE_LOBBY) {
        return fault_set(fault, "", "The match has not started.");
    }
    if (command.kind == COMMAND_RESUME && hosted->pause_left == 0) {
        return fault_set(fault, "", "The match is not paused.");
    }
    return command.kind != COMMAND_PAUSE || check_pause(hosted, command.length, fault);
}

static void abort_match(Hosted *hosted)
{
    /* A round that was decided, and only had its outro to run, still counts. */
    if (hosted->phase == PHASE_OUTRO) {
        match_close_round(&hosted->match);
    }
    hosted->pause_left = 0;
    enter_phase(hosted, PHASE_ABORTED, 0);
    shoot_frame(hosted);
}

bool hosted_command(Hosted *hosted, Command command, Fault *fault)
{
    if (!check_command(hosted, command, fault)) {
        return false;
    }
    journal_append(&hosted->journal, &hosted->journal_end, (JournalEntry){hosted->tick, command});
    switch (command.kind) {
    case COMMAND_PAUSE:
        hosted->pause_left = command.length;
        hosted->pause_count++;
        break;
    case COMMAND_RESUME:
        hosted->pause_left = 0;
        break;
    case COMMAND_ABORT:
        abort_match(hosted);
        break;
    case COMMAND_START:
        hosted->phase = PHASE_COUNTDOWN;
        leave_spent_phases(hosted);
        break;
    default:
        people_obey(&hosted->people, command);
        if (hosted->phase != PHASE_LOBBY) {
            view_add_seat_change(hosted->film.draft, command);
        }
        break;
    }
    return true;
}
