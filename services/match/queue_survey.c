#include "queue_survey.h"

#include "queues.h"

static WaitingLine *open_line(Survey *survey, Database *database, const Row *first)
{
    WaitingLine *line = REGION_NEW(&survey->region, WaitingLine);
    line->name = region_text(&survey->region, row_text(first, "queue"));
    QueueLookup lookup = queues_find(database, line->name, &survey->region, &line->queue);
    line->is_readable = lookup == QUEUE_FOUND;
    if (lookup == QUEUE_MISSING || (line->is_readable && !line->queue.is_open)) {
        line->closure = "queue_closed";
    }
    int count = 0;
    for (const Row *row = first; row && strcmp(row_text(row, "queue"), line->name) == 0;
         row = row->next) {
        count++;
    }
    line->entries = REGION_ARRAY(&survey->region, MatchmakerEntry, count);
    line->numbers = REGION_ARRAY(&survey->region, int64_t, count);
    line->next = survey->lines;
    survey->lines = line;
    survey->line_count++;
    return line;
}

static void dismiss(Survey *survey, const Row *row, const char *reason)
{
    Dismissal *dismissal = REGION_NEW(&survey->region, Dismissal);
    *dismissal = (Dismissal){survey->dismissals, row_int(row, "entry"), reason};
    survey->dismissals = dismissal;
}

void survey_take(Survey *survey, Database *database, int64_t seen_since, bool dismisses_unseen)
{
    int64_t now = database_now(database);
    const Row *rows = database_query(
        database,
        "SELECT queue, entry, COUNT(*) AS size, AVG(rating) AS rating,"
        " MIN(entered_at) AS entered_at, MIN(seen_at) AS seen_at, MAX(due_at) AS due_at,"
        " MAX(CASE WHEN player IN (SELECT player FROM match_seats) THEN 1 ELSE 0 END) AS has_seat"
        " FROM queue_players WHERE state = 'waiting'"
        " GROUP BY queue, entry ORDER BY queue, entry");
    WaitingLine *line = NULL;
    for (const Row *row = rows; row; row = row->next) {
        if (!line || strcmp(line->name, row_text(row, "queue")) != 0) {
            line = open_line(survey, database, row);
        }
        int size = (int)row_int(row, "size");
        bool is_seen = row_int(row, "seen_at") >= seen_since;
        line->players += size;
        if (line->closure) {
            dismiss(survey, row, line->closure);
        } else if (line->is_readable && size > line->queue.layout.team_size) {
            dismiss(survey, row, "party_too_large");
        } else if (row_int(row, "has_seat")) {
            dismiss(survey, row, "left");
        } else if (!is_seen && dismisses_unseen) {
            dismiss(survey, row, "vanished");
        } else if (is_seen && line->is_readable && row_int(row, "due_at") <= now) {
            int64_t waited = now - row_int(row, "entered_at");
            line->numbers[line->entry_count] = row_int(row, "entry");
            line->entries[line->entry_count++] = (MatchmakerEntry){
                size, row_real(row, "rating"), waited > 0 ? (double)waited / 1000 : 0};
        }
    }
}

void survey_group(Survey *survey, int most_groups)
{
    for (WaitingLine *line = survey->lines; line; line = line->next) {
        int most = min_int(max_int(most_groups / survey->line_count, 1), line->entry_count);
        MatchmakerRules rules = queue_matchmaker_rules(&line->queue);
        line->groups = REGION_ARRAY(&survey->region, Grouping, most);
        line->group_count =
            matchmaker_pass(&rules, line->entries, line->entry_count, line->groups, most);
    }
}
