#include "content/audio_format.h"

#include <string.h>

enum {
    ID3_HEADER_BYTES = 10,
    ID3_FLAGS = 5,
    ID3_FOOTER_FLAG = 0x10,
    OGG_HEADER_BYTES = 27,
    OGG_FIRST_PACKET = OGG_HEADER_BYTES + 1,
    OGG_FLAGS = 5,
    OGG_LAST_PAGE_FLAG = 4,
    OGG_CHECKSUM = 22,
    VORBIS_HEADER_PACKETS = 3,
    RIFF_SIZE = 4,
    RIFF_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    MP3_HEADER_BYTES = 4,
    MP3_BYTES_TO_SEARCH = 4096, /* More than two of the largest frames. */
    MP3_FRAMES_TO_BELIEVE = 4,
    BYTES_TO_SEARCH = 256,
};

static bool has_at(Bytes file, size_t offset, const char *text)
{
    size_t size = strlen(text);
    return offset + size <= file.size && memcmp(file.data + offset, text, size) == 0;
}

static bool has_near_start(Bytes file, const char *text)
{
    size_t size = file.size < BYTES_TO_SEARCH ? file.size : BYTES_TO_SEARCH;
    return memmem(file.data, size, text, strlen(text)) != NULL;
}

/* Empty from past the end. */
static Bytes from_offset(Bytes file, size_t offset)
{
    return offset < file.size ? (Bytes){file.data + offset, file.size - offset} : (Bytes){0};
}

static bool has_id3_footer(Bytes file)
{
    return has_at(file, 0, "ID3\4") && file.size > ID3_FLAGS &&
           file.data[ID3_FLAGS] & ID3_FOOTER_FLAG;
}

static Bytes after_tags(Bytes file)
{
    while (file.size >= ID3_HEADER_BYTES && has_at(file, 0, "ID3")) {
        size_t size = 0;
        for (int i = 6; i < ID3_HEADER_BYTES; i++) {
            size = size << 7 | (file.data[i] & 0x7F);
        }
        file = from_offset(file, size + (has_id3_footer(file) ? 2 : 1) * ID3_HEADER_BYTES);
    }
    return file;
}

static uint32_t word_at(Bytes file, size_t offset)
{
    uint32_t word = 0;
    for (int i = 3; i >= 0; i--) {
        word = word << 8 | file.data[offset + i];
    }
    return word;
}

/* ---- Ogg pages ---- */

/* Moves `rest` past the page. No bytes when it does not start with a whole one. */
static Bytes take_ogg_page(Bytes *rest)
{
    if (rest->size < OGG_HEADER_BYTES || !has_at(*rest, 0, "OggS")) {
        return (Bytes){0};
    }
    size_t segments = rest->data[OGG_HEADER_BYTES - 1];
    Bytes page = {rest->data, OGG_HEADER_BYTES + segments};
    for (size_t i = 0; i < segments && page.size <= rest->size; i++) {
        page.size += rest->data[OGG_HEADER_BYTES + i];
    }
    if (page.size > rest->size) {
        return (Bytes){0};
    }
    *rest = (Bytes){rest->data + page.size, rest->size - page.size};
    return page;
}

static bool has_right_checksum(Bytes page)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < page.size; i++) {
        bool is_checksum = i >= OGG_CHECKSUM && i < OGG_CHECKSUM + sizeof sum;
        sum ^= is_checksum ? 0 : (uint32_t)page.data[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7 : 0);
        }
    }
    return sum == word_at(page, OGG_CHECKSUM);
}

/* libsndfile 1.2.0 leaks memory when it finds them missing. */
static bool check_vorbis_headers(Bytes rest, Fault *fault)
{
    for (int packets = 0; packets < VORBIS_HEADER_PACKETS;) {
        Bytes page = take_ogg_page(&rest);
        if (page.size == 0 || !has_right_checksum(page)) {
            return fault_set(fault, "", "The Ogg file is cut off or damaged before its audio.");
        }
        for (int i = 0; i < page.data[OGG_HEADER_BYTES - 1]; i++) {
            packets += page.data[OGG_HEADER_BYTES + i] < UINT8_MAX;
        }
    }
    return true;
}

/* ---- WAV chunks ---- */

/* A recorder that was stopped before it closed its file leaves the length of the samples at 0. */
static AudioView view_wav(Bytes file)
{
    static const uint8_t to_the_end[] = {0xFF, 0xFF, 0xFF, 0xFF};
    Bytes rest = from_offset(file, RIFF_HEADER_BYTES);
    while (rest.size >= CHUNK_HEADER_BYTES && !has_at(rest, 0, "data")) {
        size_t size = word_at(rest, RIFF_SIZE);
        rest = from_offset(from_offset(rest, size), CHUNK_HEADER_BYTES + size % 2);
    }
    if (rest.size < CHUNK_HEADER_BYTES || word_at(rest, RIFF_SIZE) != 0) {
        return (AudioView){{file}};
    }
    return (AudioView){{{file.data, file.size - rest.size + RIFF_SIZE},
                        {to_the_end, sizeof to_the_end},
                        from_offset(rest, CHUNK_HEADER_BYTES)}};
}

/* ---- MP3 frames ---- */

/* The layer of an MPEG frame at the start, as its header codes it: 0 is AAC. Otherwise -1. */
static int mpeg_layer_code(Bytes file)
{
    bool is_frame = file.size >= 2 && file.data[0] == 0xFF && (file.data[1] & 0xE0) == 0xE0;
    return is_frame ? file.data[1] >> 1 & 3 : -1;
}

/* 0 unless the bytes start with the header of a frame that states its bit rate. */
static size_t mp3_frame_size(Bytes rest)
{
    static const int kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    };
    static const int hertz[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    if (rest.size < MP3_HEADER_BYTES || mpeg_layer_code(rest) != 1) {
        return 0;
    }
    int version = rest.data[1] >> 3 & 3;
    bool is_mpeg_1 = version == 3;
    int bytes_a_second = kilobits[is_mpeg_1][rest.data[2] >> 4] * 1000 / 8;
    int sample_rate = hertz[version][rest.data[2] >> 2 & 3];
    int padding = rest.data[2] >> 1 & 1;
    if (bytes_a_second == 0 || sample_rate == 0) {
        return 0;
    }
    int samples = is_mpeg_1 ? 1152 : 576;
    int size = samples * bytes_a_second / sample_rate + padding;
    return (size_t)size;
}

static bool starts_with_mp3_frames(Bytes rest)
{
    for (int i = 0; i < MP3_FRAMES_TO_BELIEVE; i++) {
        size_t size = mp3_frame_size(rest);
        if (size == 0) {
            return false;
        }
        rest = from_offset(rest, size);
    }
    return true;
}

/* Taggers leave zeros before the first frame, and a recorded stream starts in the middle of one.
 * No bytes when there is none. */
static Bytes find_mp3_frames(Bytes content)
{
    if (mpeg_layer_code(content) == 1) {
        return content;
    }
    while (content.size > 0 && content.data[0] == 0) {
        content = from_offset(content, 1);
    }
    for (size_t offset = 0; offset < MP3_BYTES_TO_SEARCH; offset++) {
        if (starts_with_mp3_frames(from_offset(content, offset))) {
            return from_offset(content, offset);
        }
    }
    return (Bytes){0};
}

/* ---- Signs of being cut off ---- */

/* libsndfile shortens a WAV's length to fit. A tool that writes to a pipe declares a huge one. */
static bool wav_is_cut_off(Bytes file, bool lacks_samples)
{
    file = after_tags(file);
    uint32_t declared = word_at(file, RIFF_SIZE);
    return lacks_samples || (declared < 0x7F000000 && declared > file.size);
}

static bool flac_is_cut_off(Bytes file, bool lacks_samples)
{
    (void)file;
    return lacks_samples;
}

/* The last whole page must say that it is the last. */
static bool ogg_is_cut_off(Bytes file, bool lacks_samples)
{
    (void)lacks_samples;
    Bytes rest = after_tags(file);
    bool has_ended = false;
    for (Bytes page = take_ogg_page(&rest); page.size > 0; page = take_ogg_page(&rest)) {
        has_ended = page.data[OGG_FLAGS] & OGG_LAST_PAGE_FLAG;
    }
    return !has_ended;
}

/* Without one of these headers, the expected length is only a guess from the file's size. */
static bool mp3_is_cut_off(Bytes file, bool lacks_samples)
{
    Bytes frames = find_mp3_frames(after_tags(file));
    return lacks_samples && (has_near_start(frames, "Xing") || has_near_start(frames, "Info"));
}

/* ---- Kinds ---- */

static const AudioFormat wav = {"WAV", "audio/wav", wav_is_cut_off};
static const AudioFormat flac = {"FLAC", "audio/flac", flac_is_cut_off};
static const AudioFormat ogg = {"Ogg Vorbis", "audio/ogg", ogg_is_cut_off};
static const AudioFormat mp3 = {"MP3", "audio/mpeg", mp3_is_cut_off};

static bool is_text(Bytes file)
{
    for (size_t i = 0; i < file.size && i < BYTES_TO_SEARCH; i++) {
        if (file.data[i] < '\t') {
            return has_at(file, 0, "\xFF\xFE") || has_at(file, 0, "\xFE\xFF");
        }
    }
    return true;
}

/* NULL for none that is known. Some of these may hold MP3 frames. */
static const char *name_other(Bytes file)
{
    static const struct {
        size_t offset;
        const char *signature;
        const char *description;
    } others[] = {
        {4, "ftypM4A", "AAC audio in an M4A file"},
        {4, "ftyp", "an MP4 or QuickTime file, which holds video or AAC audio"},
        {0, "\x1A\x45\xDF\xA3", "a WebM or Matroska file"},
        {8, "AVI ", "an AVI video"},
        {8, "AIF", "AIFF audio"},
        {0, "\x30\x26\xB2\x75", "a Windows Media file"},
        {0, "MThd", "a MIDI score"},
        {OGG_FIRST_PACKET, "OpusHead", "Opus audio"},
        {0, "OggS", "an Ogg file that is damaged or is not Vorbis audio"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (has_at(file, others[i].offset, others[i].signature)) {
            return others[i].description;
        }
    }
    if (mpeg_layer_code(file) == 0) {
        return "AAC audio";
    }
    if (has_at(file, 0, "--") && has_near_start(file, "form-data")) {
        return "a form round a file, where the file itself should be the body";
    }
    return NULL;
}

static void refuse(Bytes file, Bytes content, Fault *fault)
{
    const char *description = name_other(content);
    if (!description && content.size < file.size) {
        fault_set(fault, "",
                  "The file has the tags of an MP3, but no MP3 audio after them. It is cut off, "
                  "damaged or in another format.");
        return;
    }
    if (!description) {
        description = is_text(content) ? "text" : "not in a known audio format";
    }
    fault_set(fault, "", "The upload is %s. Send a WAV, FLAC, Ogg Vorbis or MP3 file.",
              file.size == 0 ? "empty" : description);
}

const AudioFormat *audio_format_of(Bytes file, AudioView *view, Fault *fault)
{
    Bytes content = after_tags(file);
    *view = (AudioView){{content}};
    if ((has_at(content, 0, "RIFF") || has_at(content, 0, "RF64")) && has_at(content, 8, "WAVE")) {
        *view = view_wav(content);
        return &wav;
    }
    if (has_at(content, 0, "fLaC")) {
        return &flac;
    }
    if (has_at(content, 0, "OggS") && has_at(content, OGG_FIRST_PACKET, "\x01vorbis")) {
        return check_vorbis_headers(content, fault) ? &ogg : NULL;
    }
    Bytes frames = name_other(content) ? (Bytes){0} : find_mp3_frames(content);
    if (frames.size == 0) {
        refuse(file, content, fault);
        return NULL;
    }
    /* The tags stay for their title, unless they have a footer, which libsndfile trips on. */
    Bytes tags = {file.data, has_id3_footer(file) ? 0 : file.size - content.size};
    *view = (AudioView){{tags, frames}};
    return &mp3;
}
