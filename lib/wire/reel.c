#include "wire/reel.h"

#include "base/hash.h"
#include "base/little_endian.h"
#include "wire/frame.h"

enum {
    MAGIC_BYTES = 8,
    FORMAT_BYTES = 4,
    TAG_BYTES = 4,
    LENGTH_BYTES = 4,
    CHECKSUM_BYTES = 8,
    FRAME_LENGTH_BYTES = 3,
};

void reel_append_number(Buffer *output, uint64_t value, int size)
{
    little_endian_put(buffer_reserve(output, size), value, size);
    output->size += size;
}

void reel_write(ReelKind kind, const ReelSection *sections, size_t count, Buffer *file)
{
    size_t start = file->size;
    buffer_append(file, kind.magic, MAGIC_BYTES);
    reel_append_number(file, kind.format, FORMAT_BYTES);
    for (size_t i = 0; i < count; i++) {
        Bytes contents = sections[i].contents;
        buffer_append(file, sections[i].tag, TAG_BYTES);
        reel_append_number(file, contents.size, LENGTH_BYTES);
        buffer_append(file, contents.data, contents.size);
    }
    reel_append_number(file, hash_bytes(HASH_START, file->data + start, file->size - start),
                       CHECKSUM_BYTES);
}

/* Takes up to `size` bytes off the front. */
static Bytes take(Bytes *input, size_t size)
{
    if (input->size == 0) {
        return *input;
    }
    Bytes front = {input->data, size < input->size ? size : input->size};
    *input = (Bytes){input->data + front.size, input->size - front.size};
    return front;
}

uint64_t reel_take_number(Bytes *input, int size)
{
    Bytes bytes = take(input, size);
    return little_endian_get(bytes.data, (int)bytes.size);
}

static bool spells(Bytes bytes, const char *text)
{
    return bytes_equal(bytes, (Bytes){(const uint8_t *)text, strlen(text)});
}

Bytes reel_section(Bytes sections, const char *tag)
{
    while (sections.size > 0) {
        bool is_wanted = spells(take(&sections, TAG_BYTES), tag);
        size_t length = reel_take_number(&sections, LENGTH_BYTES);
        Bytes contents = take(&sections, length);
        if (is_wanted) {
            return contents;
        }
    }
    return sections;
}

bool reel_open(ReelKind kind, Bytes file, Bytes *sections, Fault *fault)
{
    Bytes rest = file;
    if (!spells(take(&rest, MAGIC_BYTES), kind.magic)) {
        return fault_set(fault, "", "This is not a Fracas replay: it does not start with \"%s\".",
                         kind.magic);
    }
    uint32_t format = (uint32_t)reel_take_number(&rest, FORMAT_BYTES);
    if (format > kind.format) {
        return fault_set(
            fault, "",
            "This replay has format %u, and this Fracas reads up to %u. Upgrade to open it.",
            format, kind.format);
    }
    *sections = take(&rest, rest.size > CHECKSUM_BYTES ? rest.size - CHECKSUM_BYTES : 0);
    uint64_t checksum = hash_bytes(HASH_START, file.data, file.size - rest.size);
    return reel_take_number(&rest, CHECKSUM_BYTES) == checksum ||
           fault_set(fault, "",
                     "This replay is cut short or damaged: its checksum does not match. "
                     "Download it again, as binary.");
}

Bytes reel_append_frame(Buffer *frames, const Snapshot *baseline, const Snapshot *snapshot)
{
    reel_append_number(frames, 0, FRAME_LENGTH_BYTES);
    size_t start = frames->size;
    frame_encode(baseline, snapshot, frames);
    little_endian_put(frames->data + start - FRAME_LENGTH_BYTES, frames->size - start,
                      FRAME_LENGTH_BYTES);
    return (Bytes){frames->data + start, frames->size - start};
}

bool reel_take_frame(Bytes *frames, Bytes *frame)
{
    size_t length = reel_take_number(frames, FRAME_LENGTH_BYTES);
    *frame = take(frames, length);
    return frame->size > 0;
}
