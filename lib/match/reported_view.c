#include "match/reported_view.h"

#include "match/view.h"

/* Of one frame. It is a feed for people, and the scores are whole without it. */
enum {
    MAX_NEWS = 64
};

Phase reported_phase(const Reported *reported)
{
    if (reported->is_finished) {
        return PHASE_FINISHED;
    }
    if (reported->match.objective) {
        return PHASE_PLAY;
    }
    return reported->match.rounds_opened > 0 ? PHASE_INTERMISSION : PHASE_LOBBY;
}

void reported_show_news(Snapshot *frame, const Consequences *consequences)
{
    const News *news = (const News *)consequences->news.data;
    int count = (int)(consequences->news.size / sizeof *news);
    int room = max_int(MAX_NEWS - frame->row_counts[VIEW_EVENTS], 0);
    for (int i = max_int(count - room, 0); i < count; i++) {
        if (news[i].kind == NEWS_KILL) {
            view_add_kill(frame, &news[i].kill);
        } else if (news[i].kind == NEWS_DIRECTIVE) {
            view_add_directive(frame, &news[i].directive);
        } else {
            CommandKind change = news[i].kind == NEWS_JOINED ? COMMAND_JOIN : COMMAND_LEAVE;
            view_add_seat_change(frame, (Command){change, .seat = news[i].seat});
        }
    }
}

void reported_show(Snapshot *frame, const Reported *reported, Phase phase)
{
    RoundRow *round = view_add_standings(frame, &reported->match, 0);
    round->phase = snapshot_name(frame, phase_names[phase]);
    const Objective *objective = reported->match.objective;
    if (objective) {
        round->seconds_left =
            view_cell(ticks_to_seconds(objective->round->length - objective->now), SCALE_TENTHS);
        view_add_markers(frame, objective, NULL);
    }
}
