/* The tables that show a match's scores and news. */
#include "match/view.h"

/* A journal may hold any number of joins and leaves between two ticks, so a frame with this many
 * events tells of no more of them. */
enum {
    CROWDED_FEED = 1024
};

static void add_sides(Snapshot *frame, const RoundResult *result)
{
    for (int side = 0; side < result->side_count; side++) {
        const SideResult *standing = &result->sides[side];
        SideRow *row = snapshot_add(frame, VIEW_SIDES, side);
        row->score = view_cell(standing->score[0], SCALE_TENTHS);
        row->detail = view_cell(standing->score[1], SCALE_TENTHS);
        row->rank = standing->rank;
        row->points = view_cell(standing->points, SCALE_POINTS);
        row->team = standing->side.team;
        row->player = standing->side.seat;
        row->role = snapshot_name(frame, standing->side.role);
    }
}

static int side_of(const RoundResult *result, int seat)
{
    for (int side = 0; side < result->side_count; side++) {
        if (mask_has(result->sides[side].side.players, seat)) {
            return side;
        }
    }
    return NOBODY;
}

static void add_records(Snapshot *frame, const Match *match, const RoundResult *result, Mask humans)
{
    FOR_EACH_IN_MASK (seat, match->seats) {
        const PlayerRecord *record = &match->players[seat];
        RecordRow *row = snapshot_add(frame, VIEW_RECORDS, seat);
        row->kills = record->kills;
        row->deaths = record->deaths;
        row->points = view_cell(record->points, SCALE_POINTS);
        row->team = roster_team_of(&match->roster, seat);
        row->side = side_of(result, seat);
        row->human = mask_has(humans, seat);
    }
}

RoundRow *view_add_standings(Snapshot *frame, const Match *match, Mask humans)
{
    for (int team = 0; team < match->roster.team_count; team++) {
        TeamRow *row = snapshot_add(frame, VIEW_TEAMS, team);
        row->points = view_cell(match->team_points[team], SCALE_POINTS);
        row->rank = match->team_ranks[team];
    }
    int index = max_int(match->rounds_opened - 1, 0);
    add_sides(frame, &match->results[index]);
    add_records(frame, match, &match->results[index], humans);

    const RoundConfig *round = &match->config->rounds[index];
    RoundRow *row = snapshot_add(frame, VIEW_ROUND, 0);
    row->index = index;
    row->score_name = snapshot_name(frame, round_config_score_name(round, 0));
    bool has_detail = round->type->score_fields[1].kind != SCORE_FLAG;
    row->detail_name = has_detail ? snapshot_name(frame, round_config_score_name(round, 1)) : 0;
    row->target = view_cell(round_config_target(round), SCALE_TENTHS);
    return row;
}

static EventRow *add_event(Snapshot *frame, const char *name, const char *text)
{
    EventRow *row = snapshot_add_event(frame, VIEW_EVENTS);
    row->name = snapshot_name(frame, name);
    row->text = snapshot_name(frame, text);
    return row;
}

void view_add_kill(Snapshot *frame, const RoundEvent *kill)
{
    bool has_killer = kill->player != NOBODY && kill->player != kill->victim;
    EventRow *row =
        add_event(frame, "kill", has_killer ? "{player} took out {victim}" : "{victim} fell");
    row->player = has_killer ? kill->player : NOBODY;
    row->victim = kill->victim;
}

void view_add_seat_change(Snapshot *frame, Command command)
{
    if (frame->row_counts[VIEW_EVENTS] >= CROWDED_FEED) {
        return;
    }
    if (command.kind == COMMAND_JOIN) {
        add_event(frame, "joined", "{player} joined")->player = command.seat;
    } else if (command.kind == COMMAND_LEAVE) {
        add_event(frame, "left", "{player} left")->player = command.seat;
    }
}

void view_add_directive(Snapshot *frame, const Directive *directive)
{
    EventRow *row = add_event(frame, directive->name, directive->text);
    row->player = directive->player;
    row->side = directive->side;
    row->marker = directive->marker;
}
