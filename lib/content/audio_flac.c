/* FLAC, which libsndfile reads as it comes. */
#include "content/audio_parts.h"

static bool flac_is_cut_off(Bytes file, bool lacks_samples)
{
    (void)file;
    return lacks_samples;
}

static bool flac_holds_more(Bytes file, int64_t sample_count)
{
    (void)sample_count;
    static const char start[] = "fLaC\0\0\0\x22"; /* With the header of its first block. */
    Bytes rest = from_offset(after_tags(file), 1);
    return rest.size > 0 && memmem(rest.data, rest.size, start, sizeof start - 1) != NULL;
}

const AudioFormat flac_format = {"FLAC", "audio/flac", flac_is_cut_off, flac_holds_more};
