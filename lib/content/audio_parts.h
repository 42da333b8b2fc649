/* What the files of the audio formats share. `content` is a file after its ID3 tags, which taggers
 * put before any format. */
#pragma once

#include <string.h>

#include "base/little_endian.h"
#include "content/audio_format.h"

enum {
    ID3_HEADER_BYTES = 10,
    ID3_FLAGS = 5,
    ID3_FOOTER_FLAG = 0x10,
    ID3V1_BYTES = 128,
    APE_FOOTER_BYTES = 32, /* And of the header that it may have. */
    APE_SIZE = 12,
    APE_HIGH_FLAGS = 23,
    APE_HEADER_FLAG = 0x80,
    BYTES_TO_SEARCH = 256,
};

static inline bool has_at(Bytes file, size_t offset, const char *text)
{
    size_t size = strlen(text);
    return offset + size <= file.size && memcmp(file.data + offset, text, size) == 0;
}

static inline bool has_near_start(Bytes file, const char *text)
{
    size_t size = file.size < BYTES_TO_SEARCH ? file.size : BYTES_TO_SEARCH;
    return size > 0 && memmem(file.data, size, text, strlen(text)) != NULL;
}

/* Empty from past the end. */
static inline Bytes from_offset(Bytes file, size_t offset)
{
    return offset < file.size ? (Bytes){file.data + offset, file.size - offset} : (Bytes){0};
}

static inline bool has_id3_footer(Bytes file)
{
    return has_at(file, 0, "ID3\4") && file.size > ID3_FLAGS &&
           file.data[ID3_FLAGS] & ID3_FOOTER_FLAG;
}

static inline Bytes after_tags(Bytes file)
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

/* Without the APE tag and the ID3v1 tag that may end any format. */
static inline Bytes before_end_tags(Bytes file)
{
    if (file.size > ID3V1_BYTES && has_at(file, file.size - ID3V1_BYTES, "TAG")) {
        file.size -= ID3V1_BYTES;
    }
    if (file.size > APE_FOOTER_BYTES && has_at(file, file.size - APE_FOOTER_BYTES, "APETAGEX")) {
        const uint8_t *footer = file.data + file.size - APE_FOOTER_BYTES;
        uint64_t size = little_endian_get(footer + APE_SIZE, sizeof(uint32_t)) +
                        (footer[APE_HIGH_FLAGS] & APE_HEADER_FLAG ? APE_FOOTER_BYTES : 0);
        file.size -= size < file.size ? size : 0;
    }
    return file;
}

/* audio_wav.c */
extern const AudioFormat wav_format;
void wav_view(Bytes content, AudioView *view);

/* audio_flac.c */
extern const AudioFormat flac_format;
void flac_view(Bytes content, AudioView *view);

/* audio_ogg.c */
extern const AudioFormat ogg_format;
bool ogg_check_headers(Bytes content, Fault *fault);

/* audio_mp3.c */
extern const AudioFormat mp3_format;
/* The layer of an MPEG frame at the start, as its header codes it: 0 is AAC. Otherwise -1. */
int mpeg_layer_code(Bytes content);
/* False when the file has no MP3 frames. */
bool mp3_view(Bytes file, AudioView *view);
