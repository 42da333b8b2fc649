/* Decodes a WAV, FLAC, Ogg Vorbis or MP3 file in memory, a block at a time and mixed to mono. What
 * a file says of its own length is used only to notice that some of it was not heard. */
#pragma once

#include "base/buffer.h"
#include "base/fault.h"

enum {
    AUDIO_BLOCK = 4096, /* Samples. */
    AUDIO_TITLE_SIZE = 201,
};

typedef struct Audio Audio;

typedef struct {
    const char *media_type;
    int sample_rate;
    char title[AUDIO_TITLE_SIZE]; /* From the file's tags, as clean UTF-8. May be empty. */

    /* These cover what has been read. */
    int64_t sample_count;
    int64_t bad_samples; /* Not finite or absurdly large, and so read as silence. */
    float peak;          /* Full scale is 1. */

    /* These are known once a read has given nothing. */
    bool is_cut_off;
    bool holds_more; /* The decoder stopped before the file's audio did. */
} AudioFacts;

/* Borrows the bytes. On NULL, the fault says what they seem to be. */
Audio *audio_open(Bytes file, Fault *fault);

/* The number of samples, which is 0 at the end. */
int audio_read(Audio *audio, float samples[AUDIO_BLOCK]);

const AudioFacts *audio_facts(const Audio *audio);

void audio_close(Audio *audio);
