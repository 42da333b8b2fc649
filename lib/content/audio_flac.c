/* Where a FLAC file ends. */
#include "content/audio_parts.h"

/* NULL when no other file follows. */
static const uint8_t *find_second_file(Bytes content)
{
    static const char start[] = "fLaC\0\0\0\x22"; /* With the header of its first block. */
    Bytes rest = from_offset(content, 1);
    return rest.size > 0 ? memmem(rest.data, rest.size, start, sizeof start - 1) : NULL;
}

/* Where no length is stated, the decoder would take whatever follows the frames for damage. */
void flac_view(Bytes content, AudioView *view)
{
    const uint8_t *second = find_second_file(content);
    content.size = second ? (size_t)(second - content.data) : content.size;
    *view = (AudioView){{before_end_tags(content)}};
}

static bool flac_is_cut_off(Bytes file, bool lacks_samples)
{
    (void)file;
    return lacks_samples;
}

static bool flac_holds_more(Bytes file, int64_t sample_count)
{
    (void)sample_count;
    return find_second_file(after_tags(file)) != NULL;
}

const AudioFormat flac_format = {"FLAC", "audio/flac", flac_is_cut_off, flac_holds_more};
