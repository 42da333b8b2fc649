/* Tells kinds of file apart by their first bytes, so that a refusal can say what was sent, and so
 * that no upload reaches libsndfile's readers of its many other formats. */
#pragma once

#include "base/buffer.h"
#include "base/fault.h"

typedef struct {
    const char *name;
    const char *media_type;
    /* `lacks_samples` says that decoding gave fewer than libsndfile expected or, where it
     * expected no number, stopped at an error. */
    bool (*is_cut_off)(Bytes file, bool lacks_samples);
    /* Whether it goes on past the samples that decoding gave, as files joined end to end do. */
    bool (*holds_more)(Bytes file, int64_t sample_count);
} AudioFormat;

/* What the decoder reads in place of the file, one piece after another. That leaves out what
 * players pass over but libsndfile does not, and mends a length that was never filled in. A piece
 * may point into the view, so it cannot be copied. */
typedef struct {
    Bytes pieces[4];
    uint8_t lead_in[144]; /* Room for the smallest MP3 frame of any sample rate. */
    int lead_in_samples;  /* The decoder gives these first, and they are not the file's. */
} AudioView;

/* NULL for anything but WAV, FLAC, Ogg Vorbis with sound headers, and MP3. The view borrows the
 * file's bytes. */
const AudioFormat *audio_format_of(Bytes file, AudioView *view, Fault *fault);
