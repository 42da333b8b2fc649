#include "trainer/beats/rhythm.h"

#include "base/memory.h"
#include "wire/reel.h"

/* ---- Choosing onsets ---- */

static int strength_in(const Onset *onset, unsigned bands)
{
    int strength = 0;
    for (int band = 0; band < BAND_COUNT; band++) {
        if (bands & (1u << band)) {
            strength = max_int(strength, onset->strengths[band]);
        }
    }
    return strength;
}

typedef struct {
    int index;
    int strength;
} Candidate;

static int strongest_first(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    return a->strength != b->strength ? b->strength - a->strength : a->index - b->index;
}

static void leave_out_neighbors(const Rhythm *rhythm, int index, int32_t spacing, bool *is_wanted)
{
    const Onset *onsets = rhythm->onsets;
    int32_t at = onsets[index].at;
    for (int i = index - 1; i >= 0 && at - onsets[i].at < spacing; i--) {
        is_wanted[i] = false;
    }
    for (int i = index + 1; i < rhythm->onset_count && onsets[i].at - at < spacing; i++) {
        is_wanted[i] = false;
    }
}

Moments rhythm_choose_onsets(const Rhythm *rhythm, OnsetFilter filter, Region *region)
{
    int least = max_int(1, round_to_int(filter.threshold * FULL_STRENGTH));
    Candidate *candidates = NEW_ARRAY(Candidate, rhythm->onset_count);
    bool *is_wanted = NEW_ARRAY(bool, rhythm->onset_count);
    int candidate_count = 0;
    for (int i = 0; i < rhythm->onset_count; i++) {
        int strength = strength_in(&rhythm->onsets[i], filter.bands);
        is_wanted[i] = strength >= least;
        if (is_wanted[i]) {
            candidates[candidate_count++] = (Candidate){i, strength};
        }
    }
    qsort(candidates, candidate_count, sizeof *candidates, strongest_first);
    int32_t spacing = round_to_int(filter.spacing * 1000);
    for (int i = 0; i < candidate_count; i++) {
        if (is_wanted[candidates[i].index]) {
            leave_out_neighbors(rhythm, candidates[i].index, spacing, is_wanted);
        }
    }

    int32_t *times = REGION_ARRAY(region, int32_t, candidate_count);
    int count = 0;
    for (int i = 0; i < rhythm->onset_count; i++) {
        if (is_wanted[i]) {
            times[count++] = rhythm->onsets[i].at;
        }
    }
    free(candidates);
    free(is_wanted);
    return (Moments){times, count};
}

/* ---- Tempo ---- */

static int shortest_first(const void *left, const void *right)
{
    return *(const int32_t *)left - *(const int32_t *)right;
}

double rhythm_tempo(const Rhythm *rhythm)
{
    int count = rhythm->beats.count - 1;
    if (count < 1) {
        return 0;
    }
    int32_t *intervals = NEW_ARRAY(int32_t, count);
    for (int i = 0; i < count; i++) {
        intervals[i] = rhythm->beats.at[i + 1] - rhythm->beats.at[i];
    }
    qsort(intervals, count, sizeof *intervals, shortest_first);

    /* The mean of those near the median, in which each beat's own error cancels. */
    int32_t median = intervals[count / 2];
    double sum = 0;
    int near_count = 0;
    for (int i = 0; i < count; i++) {
        if (abs(intervals[i] - median) <= median / 10) {
            sum += intervals[i];
            near_count++;
        }
    }
    free(intervals);
    return round_to_int(100 * 60000.0 * near_count / sum) / 100.0;
}

/* ---- The stored form: little-endian words for the format and the two counts, a word for each
 * beat, and a word and the strengths for each onset ---- */

enum {
    FORMAT = 1,
    WORD_BYTES = 4,
    HEADER_BYTES = 3 * WORD_BYTES,
    ONSET_BYTES = WORD_BYTES + BAND_COUNT,
};

void rhythm_encode(const Rhythm *rhythm, Buffer *out)
{
    reel_append_number(out, FORMAT, WORD_BYTES);
    reel_append_number(out, rhythm->beats.count, WORD_BYTES);
    reel_append_number(out, rhythm->onset_count, WORD_BYTES);
    for (int i = 0; i < rhythm->beats.count; i++) {
        reel_append_number(out, rhythm->beats.at[i], WORD_BYTES);
    }
    for (int i = 0; i < rhythm->onset_count; i++) {
        reel_append_number(out, rhythm->onsets[i].at, WORD_BYTES);
        buffer_append(out, rhythm->onsets[i].strengths, BAND_COUNT);
    }
}

bool rhythm_decode(Bytes bytes, Rhythm *rhythm, Region *region)
{
    Bytes rest = bytes;
    if (bytes.size < HEADER_BYTES || reel_take_number(&rest, WORD_BYTES) != FORMAT) {
        return false;
    }
    uint64_t beat_count = reel_take_number(&rest, WORD_BYTES);
    uint64_t onset_count = reel_take_number(&rest, WORD_BYTES);
    if (bytes.size != HEADER_BYTES + beat_count * WORD_BYTES + onset_count * ONSET_BYTES) {
        return false;
    }
    int32_t *beats = REGION_ARRAY(region, int32_t, beat_count);
    for (size_t i = 0; i < beat_count; i++) {
        beats[i] = (int32_t)reel_take_number(&rest, WORD_BYTES);
    }
    Onset *onsets = REGION_ARRAY(region, Onset, onset_count);
    for (size_t i = 0; i < onset_count; i++) {
        onsets[i].at = (int32_t)reel_take_number(&rest, WORD_BYTES);
        for (int band = 0; band < BAND_COUNT; band++) {
            onsets[i].strengths[band] = (uint8_t)reel_take_number(&rest, 1);
        }
    }
    *rhythm = (Rhythm){{beats, (int)beat_count}, onsets, (int)onset_count};
    return true;
}
