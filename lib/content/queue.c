#include "content/queue.h"

#include <math.h>

#include "ranking/rating.h"
#include "json/parse.h"

enum {
    RATING_FOR_EACH_SKILL = 3,
    LOBBY_SECONDS = 10, /* For a player who is slow to connect. */
};

static_assert((int)MAX_PLAYERS == (int)MAX_TEAM_SEATS, "The matchmaker fills a whole match.");

const char usual_queue_document[] =
    "{\"description\": \"Two teams of four, with bots in the seats that nobody takes.\"}";

/* ---- Reading ---- */

static bool decode_match(const json_t *value, void *member, Region *region, Fault *fault)
{
    if (!json_is_object(value)) {
        return json_wrong_type(value, "an object", fault);
    }
    Buffer text = {0};
    json_write_value(&(JsonWriter){.buffer = &text}, NULL, value);
    *(const char **)member = region_text(region, buffer_text(&text));
    buffer_free(&text);
    return true;
}

static void encode_match(JsonWriter *writer, const char *key, const void *member)
{
    const char *text = *(const char *const *)member;
    json_write_raw(writer, key, (Bytes){(const uint8_t *)text, strlen(text)});
}

static const JsonCodec match_codec = {.decode = decode_match, .encode = encode_match};

/* NULL only for a match that nests deeper than any that is valid. */
static json_t *parse_match(const Queue *queue, Fault *fault)
{
    Bytes text = {(const uint8_t *)queue->match, strlen(queue->match)};
    return json_parse(text, JSON_DEFAULT_DEPTH, fault);
}

static bool check_teams(const Queue *queue, const json_t *teams, Fault *fault)
{
    static const char *const seating_keys[] = {"bots", "open_seats", "players"};
    if (json_array_size(teams) != (size_t)queue->layout.team_count) {
        return fault_set(fault, "", "List each of the queue's %d teams here, or leave this out.",
                         queue->layout.team_count);
    }
    for (int i = 0; i < queue->layout.team_count; i++) {
        const json_t *team = json_array_get(teams, i);
        if (!json_is_object(team)) {
            json_wrong_type(team, "an object", fault);
            return fault_within(fault, "/%d", i);
        }
        for (size_t key = 0; key < COUNT_OF(seating_keys); key++) {
            if (json_given(team, seating_keys[key])) {
                fault_set(fault, "", "The queue decides who plays. Set its \"team_size\".");
                return fault_within(fault, "/%d/%s", i, seating_keys[key]);
            }
        }
    }
    return true;
}

static const JsonField head_fields[] = {
    FIELD_ENUM(MatchRequest, source, match_source_names),
    FIELD_ENUM(MatchRequest, pace, pace_names),
};
static const JsonShape head_shape = SHAPE(MatchRequest, head_fields, .ignores_unknown = true);

static bool check_match(Queue *queue, const json_t *match, Region *region, Fault *fault)
{
    MatchRequest head = {0};
    if (!json_decode(&head_shape, match, &head, region, fault)) {
        return false;
    }
    queue->source = head.source;
    if (head.pace != PACE_REALTIME) {
        return fault_set(fault, "/pace", "People play in real time.");
    }
    if (json_given(match, "rating_pool")) {
        return fault_set(fault, "/rating_pool", "Give \"rating_pool\" to the queue itself.");
    }
    return !json_given(match, "teams") ||
           check_teams(queue, json_object_get(match, "teams"), fault) ||
           fault_within(fault, "/teams");
}

static bool complete_queue(void *object, Region *region, Fault *fault)
{
    Queue *queue = object;
    if (teams_seats(queue->layout) > MAX_PLAYERS) {
        return fault_set(fault, "/team_size", "That makes %d players, and a match has %d at most.",
                         teams_seats(queue->layout), MAX_PLAYERS);
    }
    queue->match = queue->match ? queue->match : "{}";
    json_t *match = parse_match(queue, fault);
    bool is_sound = match && check_match(queue, match, region, fault);
    json_decref(match);
    if (!queue->names_bots) {
        queue->has_bots = queue->source == SOURCE_HOSTED;
        queue->names_bots = true;
    }
    return is_sound || fault_within(fault, "/match");
}

static const JsonField window_fields[] = {
    FIELD_DOUBLE(RatingWindow, start, RANGE(0, 1e10), DEFAULT(3)),
    FIELD_DOUBLE(RatingWindow, growth, RANGE(0, 1e10), DEFAULT(3)),
    FIELD_DOUBLE(RatingWindow, limit, RANGE(0, 1e10), DEFAULT(INFINITY), OR_NULL),
};
static const JsonShape window_shape = SHAPE(RatingWindow, window_fields);

static const JsonField queue_fields[] = {
    FIELD_TEXT(Queue, description, LENGTH(0, 500), DEFAULT_TEXT("")),
    FIELD_BOOL(Queue, is_open, KEY("open"), DEFAULT(true)),
    FIELD_INT(Queue, layout.team_count, RANGE(1, MAX_TEAMS), DEFAULT(2)),
    FIELD_INT(Queue, layout.team_size, RANGE(1, MAX_PLAYERS), DEFAULT(4)),
    FIELD_IDENTIFIER(Queue, rating_pool, DEFAULT_TEXT(USUAL_RATING_POOL)),
    FIELD_OBJECT(Queue, window, &window_shape),
    FIELD_BOOL(Queue, has_bots, KEY("bots"), GIVEN(Queue, names_bots)),
    FIELD_DOUBLE(Queue, fill_seconds, RANGE(0, 3600), DEFAULT(5)),
    FIELD_INT(Queue, bot_skill, RANGE(LEAST_SKILL, MOST_SKILL), DEFAULT(4)),
    FIELD_DOUBLE(Queue, address_seconds, RANGE(0.1, 600), DEFAULT(30)),
    FIELD_CUSTOM(Queue, match, &match_codec),
};
const JsonShape queue_shape = SHAPE(Queue, queue_fields, .check = complete_queue);

bool queue_parse(Bytes text, Region *region, Queue *queue, Fault *fault)
{
    *queue = (Queue){0};
    json_t *document = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    bool is_read = document && json_decode(&queue_shape, document, queue, region, fault);
    json_decref(document);
    return is_read;
}

MatchmakerRules queue_matchmaker_rules(const Queue *queue)
{
    return (MatchmakerRules){queue->layout, queue->window,
                             queue->has_bots ? queue->fill_seconds : INFINITY};
}

/* ---- The match ---- */

int queue_bot_skill(const Queue *queue, const QueuedPlayer *players, int count)
{
    double lead = 0;
    for (int i = 0; i < count; i++) {
        lead += (players[i].rating - RATING_NEW_MU) / count;
    }
    double skill = queue->bot_skill + lead / RATING_FOR_EACH_SKILL;
    return round_to_int(fmin(fmax(skill, LEAST_SKILL), MOST_SKILL));
}

static void set_unless_given(json_t *object, const char *key, int value)
{
    if (!json_given(object, key)) {
        json_object_set_new(object, key, json_integer(value));
    }
}

static void seat_team(const Queue *queue, const QueuedPlayer *players, int count, int index,
                      json_t *team)
{
    json_t *roster = json_array();
    for (const QueuedPlayer *player = players; player < players + count; player++) {
        if (player->team == index) {
            json_array_append_new(roster,
                                  json_pack("{ss ss*}", "id", player->id, "name", player->name));
        }
    }
    int people = (int)json_array_size(roster);
    int size = queue->layout.team_size;
    if (queue->source == SOURCE_HOSTED) {
        json_object_set_new(team, "open_seats", json_integer(people));
        json_object_set_new(team, "bots", json_integer(size - people));
        set_unless_given(team, "skill", queue_bot_skill(queue, players, count));
    } else {
        for (int place = people; place < size; place++) {
            int number = index * size + place + 1;
            json_array_append_new(roster,
                                  json_pack("{so so sb}", "id", json_sprintf("bot:%d", number),
                                            "name", json_sprintf("Bot %d", number), "bot", true));
        }
        json_object_set(team, "players", roster);
    }
    json_decref(roster);
}

json_t *queue_match_request(const Queue *queue, const QueuedPlayer *players, int count)
{
    Fault never;
    json_t *match = parse_match(queue, &never);
    const json_t *given = json_object_get(match, "teams");
    json_t *teams = json_array();
    for (int i = 0; i < queue->layout.team_count; i++) {
        json_t *team = json_is_array(given) ? json_incref(json_array_get(given, i)) : json_object();
        seat_team(queue, players, count, i, team);
        json_array_append_new(teams, team);
    }
    json_object_set_new(match, "teams", teams);
    if (!json_is_false(json_object_get(match, "rated"))) {
        json_object_set_new(match, "rating_pool", json_string(queue->rating_pool));
    }
    if (queue->source == SOURCE_HOSTED) {
        set_unless_given(match, "lobby_seconds", LOBBY_SECONDS);
    }
    return match;
}
