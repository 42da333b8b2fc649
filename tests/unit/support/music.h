/* Synthesised music whose beats are known, and the measure of how well they were found. */
#pragma once

#include "trainer/beats/rhythm.h"

typedef enum {
    STYLE_CLICKS,
    STYLE_ROCK,
    STYLE_DISCO,  /* Open cymbals and bass between the beats. */
    STYLE_FUNK,   /* Syncopated sixteenths. */
    STYLE_REGGAE, /* Chords between the beats. */
    STYLE_SWING,
    STYLE_DANCEHALL, /* Three, three and two. */
    STYLE_WALTZ,     /* No drums from here on. */
    STYLE_BALLAD,
    STYLE_COUNT,
} Style;

extern const char *const style_names[STYLE_COUNT];

typedef struct {
    Style style;
    double tempo;
    double last_tempo; /* Reached evenly by the end. 0 for a steady song. */
    bool jumps;        /* To the last tempo at once, half way through. */
    double seconds;
    double rest_from; /* Nothing is played from here... */
    double rest_until;
    double looseness; /* The most seconds by which a note is early or late. */
    int sample_rate;  /* 22,050 when 0. */
    uint64_t seed;
} Score;

typedef struct {
    float *samples;
    int count;
    int sample_rate;
    Moments beats;
} Music;

Music music_play(Score score, Region *region);

/* The file that libsndfile writes in that format, with the same sound in every channel. */
Bytes music_encode(const Music *music, int format, int channels, Region *region);

/* The F-measure, in which a beat counts as found within 70 ms. It leaves out the first 5 seconds
 * and whatever follows the last true beat. */
double music_f_measure(Moments found, Moments truth);
