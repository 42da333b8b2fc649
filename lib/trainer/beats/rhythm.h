/* What is kept of a song's analysis: its beats, and the onsets of its sounds. Times are
 * milliseconds from the first sample, and rise strictly. Arrays come from the caller's region. */
#pragma once

#include "base/buffer.h"
#include "base/region.h"

/* Stored rhythms hold a strength for each of these, in this order. */
typedef enum {
    BAND_BASS,     /* Below 150 Hz. */
    BAND_LOW_MID,  /* To 500 Hz. */
    BAND_MID,      /* To 2 kHz. */
    BAND_HIGH_MID, /* To 5 kHz. */
    BAND_TREBLE,
    BAND_COUNT,
} Band;

enum {
    ALL_BANDS = (1 << BAND_COUNT) - 1,
    FULL_STRENGTH = 255,
};

typedef struct {
    int32_t at;
    uint8_t strengths[BAND_COUNT]; /* FULL_STRENGTH is one of this song's strong onsets there. */
} Onset;

typedef struct {
    const int32_t *at;
    int count;
} Moments;

typedef struct {
    Moments beats; /* None where there is no steady pulse. */
    const Onset *onsets;
    int onset_count;
} Rhythm;

typedef struct {
    unsigned bands;  /* A bit for each Band. */
    float threshold; /* From 0 to 1: the share of FULL_STRENGTH to reach in one of those bands. */
    float spacing;   /* Seconds. Of two onsets that are closer, the weaker is left out. */
} OnsetFilter;

Moments rhythm_choose_onsets(const Rhythm *rhythm, OnsetFilter filter, Region *region);

/* Beats a minute, round the median interval. 0 without beats. */
double rhythm_tempo(const Rhythm *rhythm);

void rhythm_encode(const Rhythm *rhythm, Buffer *out);

/* False for bytes that are damaged, or in a later format. */
bool rhythm_decode(Bytes bytes, Rhythm *rhythm, Region *region);
