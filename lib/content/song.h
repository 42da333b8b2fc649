/* An uploaded song: decoded, checked and analysed. This takes seconds, so it is for a worker. */
#pragma once

#include "content/audio.h"
#include "trainer/beats/rhythm.h"

typedef struct {
    int max_seconds;
    /* Optional. Asked as the audio is decoded, which ends when it says true. */
    bool (*should_stop)(const void *context);
    const void *context;
} SongLimits;

typedef struct {
    AudioFacts audio;
    int32_t milliseconds;
    Rhythm rhythm;
} Song;

typedef enum {
    SONG_READ,
    SONG_UNUSABLE, /* The fault says why. */
    SONG_TOO_LONG,
    SONG_STOPPED,
} SongOutcome;

/* The rhythm's arrays go in the region. */
SongOutcome song_read(Bytes file, SongLimits limits, Song *song, Region *region, Fault *fault);
