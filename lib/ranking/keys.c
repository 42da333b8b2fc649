#include "ranking/keys.h"

const char *const best_names[BEST_COUNT] = {[BEST_HIGH] = "high", [BEST_LOW] = "low"};

KeyedScore keyed_score(const RankOrder *order, const double *values)
{
    KeyedScore score = {0};
    for (int i = 0; i < order->key_count; i++) {
        score.merits[i] = best_merit(order->keys[i].best, values[i]);
    }
    return score;
}

bool keyed_score_beats(const void *left, const void *right)
{
    const KeyedScore *a = left;
    const KeyedScore *b = right;
    for (int i = 0; i < MAX_RANK_KEYS; i++) {
        if (a->merits[i] != b->merits[i]) {
            return a->merits[i] > b->merits[i];
        }
    }
    return false;
}
