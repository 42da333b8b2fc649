#include "match/past.h"

#include "base/memory.h"
#include "wire/bits.h"

enum {
    PAST_VERSION = 1
};

static void write_word(BitWriter *bits, uint64_t word)
{
    bits_write(bits, (uint32_t)(word >> 32), 32);
    bits_write(bits, (uint32_t)word, 32);
}

static uint64_t read_word(BitReader *bits)
{
    uint64_t high = bits_read(bits, 32);
    return high << 32 | bits_read(bits, 32);
}

static void write_reals(BitWriter *bits, const double *reals, int count)
{
    bits_write_unsigned(bits, (uint32_t)count);
    for (int i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, &reals[i], sizeof word);
        write_word(bits, word);
    }
}

static void read_reals(BitReader *bits, double *reals, int most)
{
    int count = bits_read_count(bits, most);
    for (int i = 0; i < count; i++) {
        uint64_t word = read_word(bits);
        memcpy(&reals[i], &word, sizeof word);
        bits->failed |= !isfinite(reals[i]);
    }
}

static void write_round(BitWriter *bits, const RoundResult *result, int team_count)
{
    bits_write_unsigned(bits, (uint32_t)result->played);
    bits_write_unsigned(bits, result->ending);
    write_reals(bits, result->team_points, team_count);
    bits_write_unsigned(bits, (uint32_t)result->side_count);
    for (const SideResult *side = result->sides; side < result->sides + result->side_count;
         side++) {
        write_word(bits, side->side.players);
        bits_write_unsigned(bits, (uint32_t)(side->side.team - NOBODY));
        bits_write_unsigned(bits, (uint32_t)(side->side.seat - NOBODY));
        bits_write_text(bits, side->side.role ? side->side.role : "");
        bits_write_unsigned(bits, (uint32_t)side->rank);
        write_reals(bits, &side->points, 1);
        write_reals(bits, side->score, MAX_SCORE_FIELDS);
    }
}

static void read_round(BitReader *bits, const Match *match, RoundResult *result, Region *region)
{
    result->played = bits_read_count(bits, INT32_MAX);
    result->ending = (Ending)bits_read_count(bits, COUNT_OF(ending_names) - 1);
    read_reals(bits, result->team_points, match->roster.team_count);
    result->side_count = bits_read_count(bits, MAX_SIDES);
    result->sides = NEW_ARRAY(SideResult, result->side_count);
    for (SideResult *side = result->sides; side < result->sides + result->side_count; side++) {
        side->side.players = read_word(bits) & match->seats;
        side->side.team = bits_read_count(bits, match->roster.team_count) + NOBODY;
        side->side.seat = bits_read_count(bits, mask_count(match->seats)) + NOBODY;
        char role[BITS_MAX_TEXT + 1];
        bits_read_text(bits, role);
        side->side.role = role[0] ? region_text(region, role) : NULL;
        side->rank = bits_read_count(bits, MAX_SIDES);
        read_reals(bits, &side->points, 1);
        read_reals(bits, side->score, MAX_SCORE_FIELDS);
    }
}

void past_write(const Match *match, Buffer *output)
{
    BitWriter bits = {.output = output};
    bits_write_unsigned(&bits, PAST_VERSION);
    write_word(&bits, match->hash);
    write_reals(&bits, match->team_points, match->roster.team_count);
    FOR_EACH_IN_MASK (seat, match->seats) {
        write_reals(&bits, &match->players[seat].points, 1);
        bits_write_unsigned(&bits, (uint32_t)match->players[seat].kills);
        bits_write_unsigned(&bits, (uint32_t)match->players[seat].deaths);
    }
    bits_write_unsigned(&bits, (uint32_t)match->rounds_closed);
    for (int round = 0; round < match->rounds_closed; round++) {
        write_round(&bits, &match->results[round], match->roster.team_count);
    }
    bits_finish(&bits);
}

bool past_read(Match *match, Bytes past, Region *region)
{
    BitReader bits = {.input = past};
    if (bits_read_unsigned(&bits) != PAST_VERSION) {
        return false;
    }
    match->hash = read_word(&bits);
    read_reals(&bits, match->team_points, match->roster.team_count);
    FOR_EACH_IN_MASK (seat, match->seats) {
        read_reals(&bits, &match->players[seat].points, 1);
        match->players[seat].kills = bits_read_count(&bits, INT32_MAX / 2);
        match->players[seat].deaths = bits_read_count(&bits, INT32_MAX / 2);
    }
    match->rounds_closed = bits_read_count(&bits, match->config->round_count - 1);
    match->rounds_opened = match->rounds_closed;
    for (int round = 0; round < match->rounds_closed; round++) {
        read_round(&bits, match, &match->results[round], region);
    }
    if (!bits.failed) {
        match_rank_teams(match);
    }
    return !bits.failed;
}
