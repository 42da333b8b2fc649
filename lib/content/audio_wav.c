/* The chunks of a WAV file. */
#include "base/little_endian.h"
#include "content/audio_parts.h"

enum {
    CHUNK_SIZE = 4,
    CHUNK_HEADER_BYTES = 8,
    RIFF_HEADER_BYTES = 12,
    WAV_TRAILER_BYTES = 4096, /* What may follow a WAV and be no audio. */
};

static uint32_t chunk_size(Bytes chunk)
{
    return (uint32_t)little_endian_get(chunk.data + CHUNK_SIZE, sizeof(uint32_t));
}

static Bytes after_chunk(Bytes rest)
{
    size_t size = chunk_size(rest);
    return from_offset(from_offset(rest, size), CHUNK_HEADER_BYTES + size % 2);
}

/* No bytes when there is none. */
static Bytes from_data_chunk(Bytes file)
{
    Bytes rest = from_offset(file, RIFF_HEADER_BYTES);
    while (rest.size >= CHUNK_HEADER_BYTES && !has_at(rest, 0, "data")) {
        rest = after_chunk(rest);
    }
    return rest.size >= CHUNK_HEADER_BYTES ? rest : (Bytes){0};
}

/* libsndfile refuses a file that a second one follows. And a recorder that was stopped before it
 * closed its file leaves the length of the samples at 0. */
void wav_view(Bytes content, AudioView *view)
{
    static const uint8_t to_the_end[] = {0xFF, 0xFF, 0xFF, 0xFF};
    if (has_at(after_tags(after_chunk(content)), 0, "RIFF")) {
        content.size -= after_chunk(content).size;
    }
    Bytes data = from_data_chunk(content);
    if (data.size == 0 || chunk_size(data) != 0) {
        *view = (AudioView){{content}};
        return;
    }
    *view = (AudioView){{{content.data, content.size - data.size + CHUNK_SIZE},
                         {to_the_end, sizeof to_the_end},
                         from_offset(data, CHUNK_HEADER_BYTES)}};
}

/* libsndfile shortens a WAV's length to fit. A tool that writes to a pipe declares a huge one. */
static bool wav_is_cut_off(Bytes file, bool lacks_samples)
{
    file = after_tags(file);
    uint32_t declared = chunk_size(file);
    return lacks_samples || (declared < 0x7F000000 && declared > file.size);
}

/* A second file, or what a recorder wrote after it last brought its lengths up to date. */
static bool wav_holds_more(Bytes file, int64_t sample_count)
{
    (void)sample_count;
    file = after_tags(file);
    Bytes data = from_data_chunk(file);
    return data.size > 0 && chunk_size(data) != 0 &&
           after_tags(after_chunk(data)).size > WAV_TRAILER_BYTES &&
           after_tags(after_chunk(file)).size > WAV_TRAILER_BYTES;
}

const AudioFormat wav_format = {"WAV", "audio/wav", wav_is_cut_off, wav_holds_more};
