/* POST /v1/rankings: ranks teams by the keys that the request gives. Nothing is stored. */
#include "handlers.h"
#include "ranking/keys.h"

enum {
    MAX_RANKED_TEAMS = 4096
};

typedef struct {
    RankOrder order;
    const json_t **teams;
    int team_count;
    KeyedScore *scores;
} Ranking;

static bool read_value(const json_t *team, const char *key, double *value, Fault *fault)
{
    const json_t *given = json_object_get(team, key);
    if (json_is_number(given) || json_is_boolean(given)) {
        *value = json_is_number(given) ? json_number_value(given) : json_is_true(given);
        return true;
    }
    if (given) {
        json_wrong_type(given, "a number, true or false", fault);
    } else {
        fault_set(fault, "", "The order ranks by \"%s\", so every team needs it.", key);
    }
    return fault_within_key(fault, key);
}

static bool read_score(const json_t *team, const RankOrder *order, KeyedScore *score, Fault *fault)
{
    if (!json_is_object(team)) {
        return json_wrong_type(team, "an object", fault);
    }
    double values[MAX_RANK_KEYS];
    for (int i = 0; i < order->key_count; i++) {
        if (!read_value(team, order->keys[i].name, &values[i], fault)) {
            return false;
        }
    }
    *score = keyed_score(order, values);
    return true;
}

static bool check_keys_differ(const RankOrder *order, Fault *fault)
{
    for (int i = 1; i < order->key_count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (strcmp(order->keys[i].name, order->keys[earlier].name) == 0) {
                fault_set(fault, "/key", "The order has the key \"%s\" already.",
                          order->keys[i].name);
                return fault_within(fault, "/order/%d", i);
            }
        }
    }
    return true;
}

static bool read_scores(void *object, Region *region, Fault *fault)
{
    Ranking *ranking = object;
    if (!check_keys_differ(&ranking->order, fault)) {
        return false;
    }
    ranking->scores = REGION_ARRAY(region, KeyedScore, ranking->team_count);
    for (int i = 0; i < ranking->team_count; i++) {
        if (!read_score(ranking->teams[i], &ranking->order, &ranking->scores[i], fault)) {
            return fault_within(fault, "/teams/%d", i);
        }
    }
    return true;
}

static const JsonField key_fields[] = {
    FIELD_NAME(RankKey, name, KEY("key"), REQUIRED),
    FIELD_ENUM(RankKey, best, best_names, DEFAULT(BEST_HIGH)),
};
static const JsonShape key_shape = SHAPE(RankKey, key_fields);

static const JsonField ranking_fields[] = {
    FIELD_ARRAY(Ranking, order.keys, order.key_count, ITEM_OBJECT(RankKey, &key_shape),
                KEY("order"), REQUIRED, COUNT(1, MAX_RANK_KEYS)),
    FIELD_ARRAY(Ranking, teams, team_count, ITEM_RAW(), REQUIRED, COUNT(0, MAX_RANKED_TEAMS)),
};
static const JsonShape ranking_shape = SHAPE(Ranking, ranking_fields, .check = read_scores);

static void compute_ranks(Request *request, void *state)
{
    Ranking *ranking = state;
    if (!request_body(request, &ranking_shape, ranking)) {
        return;
    }
    int *ranks = REGION_ARRAY(request_region(request), int, ranking->team_count);
    rank_scores(ranking->scores, ranking->team_count, sizeof(KeyedScore), keyed_score_beats, ranks);
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_begin_array(writer, "ranks");
    for (int i = 0; i < ranking->team_count; i++) {
        json_write_int(writer, NULL, ranks[i]);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void rank_teams(Request *request)
{
    request_work(request, LANE_SHORT, compute_ranks, NULL, REQUEST_NEW(request, Ranking));
}
