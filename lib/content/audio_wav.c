/* The chunks of a WAV file. */
#include "base/little_endian.h"
#include "content/audio_parts.h"

enum {
    CHUNK_SIZE = 4,
    CHUNK_HEADER_BYTES = 8,
    RIFF_HEADER_BYTES = 12,
    LONG_FILE_SIZE = 20,
    LONG_DATA_SIZE = 28,
    ENCODING_MP3 = 0x55,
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
static Bytes from_chunk(Bytes file, const char *name)
{
    Bytes rest = from_offset(file, RIFF_HEADER_BYTES);
    while (rest.size >= CHUNK_HEADER_BYTES && !has_at(rest, 0, name)) {
        rest = after_chunk(rest);
    }
    return rest.size >= CHUNK_HEADER_BYTES ? rest : (Bytes){0};
}

/* RF64 has its lengths in a first chunk, with 8 bytes for each. */
static bool has_long_lengths(Bytes file)
{
    return has_at(file, RIFF_HEADER_BYTES, "ds64") &&
           file.size >= LONG_DATA_SIZE + sizeof(uint64_t);
}

/* No bytes unless the samples are MP3 frames. */
static Bytes mp3_within(Bytes file)
{
    Bytes format = from_offset(from_chunk(file, "fmt "), CHUNK_HEADER_BYTES);
    Bytes data = from_chunk(file, "data");
    if (format.size < 2 || little_endian_get(format.data, 2) != ENCODING_MP3 || data.size == 0) {
        return (Bytes){0};
    }
    data.size -= chunk_size(data) != 0 ? after_chunk(data).size : 0;
    return from_offset(data, CHUNK_HEADER_BYTES);
}

/* libsndfile refuses a file that a second one follows. And a recorder that was stopped before it
 * closed its file leaves the length of the samples at 0. */
void wav_view(Bytes content, AudioView *view)
{
    static const uint8_t longest[] = {0xFF, 0xFF, 0xFF, 0xFF};
    const Bytes to_the_end = {longest, sizeof longest};
    if (has_at(after_tags(after_chunk(content)), 0, "RIFF")) {
        content.size -= after_chunk(content).size;
    }
    Bytes data = from_chunk(content, "data");
    if (data.size == 0) {
        *view = (AudioView){{content}};
        return;
    }
    size_t length_at =
        has_long_lengths(content) ? LONG_DATA_SIZE : content.size - data.size + CHUNK_SIZE;
    Bytes before_length = {content.data, length_at};
    if (!has_long_lengths(content) && mp3_view(mp3_within(content), view)) {
        view->pieces[3] = view->pieces[2];
        view->pieces[2] = view->pieces[1];
        view->pieces[1] = to_the_end;
        view->pieces[0] = before_length;
    } else if (little_endian_get(content.data + length_at, sizeof longest) == 0) {
        *view = (AudioView){
            {before_length, to_the_end, from_offset(content, length_at + sizeof longest)}};
    } else {
        *view = (AudioView){{content}};
    }
}

/* libsndfile shortens a WAV's length to fit. A tool that writes to a pipe declares a huge one. */
static bool wav_is_cut_off(Bytes file, bool lacks_samples)
{
    file = after_tags(file);
    uint64_t declared = has_long_lengths(file)
                            ? little_endian_get(file.data + LONG_FILE_SIZE, sizeof(uint64_t))
                            : chunk_size(file);
    Bytes mp3 = mp3_within(file);
    return (mp3.size > 0 ? mp3_format.is_cut_off(mp3, lacks_samples) : lacks_samples) ||
           (declared < 0x7F000000 && declared > file.size);
}

/* A second file, or what a recorder wrote after it last brought its lengths up to date. */
static bool wav_holds_more(Bytes file, int64_t sample_count)
{
    file = before_end_tags(after_tags(file));
    Bytes data = from_chunk(file, "data");
    return mp3_format.holds_more(mp3_within(file), sample_count) ||
           (data.size > 0 && chunk_size(data) != 0 &&
            after_tags(after_chunk(data)).size > WAV_TRAILER_BYTES &&
            after_tags(after_chunk(file)).size > WAV_TRAILER_BYTES);
}

const AudioFormat wav_format = {"WAV", "audio/wav", wav_is_cut_off, wav_holds_more};
