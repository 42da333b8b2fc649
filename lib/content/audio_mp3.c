/* The frames of an MP3 file. */
#include "content/audio_parts.h"

enum {
    MP3_HEADER_BYTES = 4,
    MP3_NO_CHECKSUM_FLAG = 1,
    MP3_LOWEST_BIT_RATE = 0x10,
    MP3_SAMPLE_RATE_BITS = 0x0C,
    MP3_BYTES_TO_SEARCH = 4096, /* More than two of the largest frames. */
    MP3_FRAMES_TO_BELIEVE = 4,
    MP3_SAMPLES_TO_TRIM = 8 * 1152, /* More than an encoder's header, delay and padding. */
};

int mpeg_layer_code(Bytes content)
{
    bool is_frame =
        content.size >= 2 && content.data[0] == 0xFF && (content.data[1] & 0xE0) == 0xE0;
    return is_frame ? content.data[1] >> 1 & 3 : -1;
}

static bool is_mpeg_1(Bytes frame)
{
    return (frame.data[1] >> 3 & 3) == 3;
}

static int mp3_frame_samples(Bytes frame)
{
    return is_mpeg_1(frame) ? 1152 : 576;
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
    int bytes_a_second = kilobits[is_mpeg_1(rest)][rest.data[2] >> 4] * 1000 / 8;
    int sample_rate = hertz[rest.data[1] >> 3 & 3][rest.data[2] >> 2 & 3];
    int padding = rest.data[2] >> 1 & 1;
    if (bytes_a_second == 0 || sample_rate == 0) {
        return 0;
    }
    int size = mp3_frame_samples(rest) * bytes_a_second / sample_rate + padding;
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

static bool states_length(Bytes frames)
{
    return has_near_start(frames, "Xing") || has_near_start(frames, "Info");
}

/* Where no length is stated, libsndfile stops at one that it works out as if every frame were as
 * large as the first. So a silent frame of the smallest size goes first. */
static Bytes make_lead_in(Bytes first_frame, AudioView *view)
{
    memcpy(view->lead_in, first_frame.data, MP3_HEADER_BYTES);
    view->lead_in[1] |= MP3_NO_CHECKSUM_FLAG;
    view->lead_in[2] = MP3_LOWEST_BIT_RATE | (first_frame.data[2] & MP3_SAMPLE_RATE_BITS);
    view->lead_in_samples = mp3_frame_samples(first_frame);
    return (Bytes){view->lead_in, mp3_frame_size((Bytes){view->lead_in, MP3_HEADER_BYTES})};
}

bool mp3_view(Bytes file, AudioView *view)
{
    Bytes content = after_tags(file);
    Bytes frames = find_mp3_frames(content);
    /* The tags stay for their title, unless they have a footer, which libsndfile trips on. */
    Bytes tags = {file.data, has_id3_footer(file) ? 0 : file.size - content.size};
    *view = (AudioView){{tags, {0}, frames}};
    if (mp3_frame_size(frames) > 0 && !states_length(frames)) {
        view->pieces[1] = make_lead_in(frames, view);
    }
    return frames.size > 0;
}

static bool mp3_is_cut_off(Bytes file, bool lacks_samples)
{
    return lacks_samples && states_length(find_mp3_frames(after_tags(file)));
}

/* The decoder stops at the length that the first frame states. */
static bool mp3_holds_more(Bytes file, int64_t sample_count)
{
    int64_t held = 0;
    for (Bytes rest = after_tags(file); rest.size > 0;) {
        bool is_frame = starts_with_mp3_frames(rest);
        held += is_frame ? mp3_frame_samples(rest) : 0;
        rest = from_offset(rest, is_frame ? mp3_frame_size(rest) : 1);
    }
    return held > sample_count + MP3_SAMPLES_TO_TRIM;
}

const AudioFormat mp3_format = {"MP3", "audio/mpeg", mp3_is_cut_off, mp3_holds_more};
