#include "ranking/rank.h"

void rank_scores(const void *scores, int count, size_t size, BeatsFunction *beats, int *ranks)
{
    const char *first = scores;
    for (int i = 0; i < count; i++) {
        ranks[i] = 1;
        for (int other = 0; other < count; other++) {
            ranks[i] += other != i && beats(first + size * other, first + size * i);
        }
    }
}

double rank_share(const int *ranks, int count, int index)
{
    int halves = 0;
    for (int other = 0; other < count; other++) {
        if (other != index) {
            halves += (ranks[other] >= ranks[index]) + (ranks[other] > ranks[index]);
        }
    }
    return count > 1 ? halves / (2.0 * (count - 1)) : 1;
}
