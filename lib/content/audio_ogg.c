/* The pages of an Ogg file. */
#include "base/little_endian.h"
#include "content/audio_parts.h"

enum {
    OGG_HEADER_BYTES = 27,
    OGG_FLAGS = 5,
    OGG_LAST_PAGE_FLAG = 4,
    OGG_CHECKSUM = 22,
    VORBIS_HEADER_PACKETS = 3,
};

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
    return sum == little_endian_get(page.data + OGG_CHECKSUM, sizeof sum);
}

/* libsndfile 1.2.0 leaks memory when the headers of Vorbis are missing. */
bool ogg_check_headers(Bytes content, Fault *fault)
{
    Bytes rest = content;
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

static bool ogg_holds_more(Bytes file, int64_t sample_count)
{
    (void)sample_count;
    Bytes rest = after_tags(file);
    for (Bytes page = take_ogg_page(&rest); page.size > 0; page = take_ogg_page(&rest)) {
        if (page.data[OGG_FLAGS] & OGG_LAST_PAGE_FLAG) {
            return has_near_start(after_tags(rest), "\x01vorbis");
        }
    }
    return false;
}

const AudioFormat ogg_format = {"Ogg Vorbis", "audio/ogg", ogg_is_cut_off, ogg_holds_more};
