#include "match/replay.h"

#include "arena/arena.h"
#include "match/view.h"
#include "wire/frame.h"

#define MAGIC "FRACASRP"

enum {
    MAGIC_BYTES = 8,
    VERSION_BYTES = 4,
    TAG_BYTES = 4,
    LENGTH_BYTES = 4,
    HEAD_BYTES = 24,
    CHECKSUM_BYTES = 8,
    FRAME_LENGTH_BYTES = 3,
};

const RulesVersions current_rules = {ARENA_VERSION, OBJECTIVES_VERSION, VIEW_VERSION};

static void put_number(uint8_t *place, uint64_t value, int size)
{
    for (int i = 0; i < size; i++) {
        place[i] = (uint8_t)(value >> 8 * i);
    }
}

static void append_number(Buffer *output, uint64_t value, int size)
{
    put_number(buffer_reserve(output, size), value, size);
    output->size += size;
}

static void append_section(Buffer *file, const char *tag, Bytes contents)
{
    buffer_append(file, tag, TAG_BYTES);
    append_number(file, contents.size, LENGTH_BYTES);
    buffer_append(file, contents.data, contents.size);
}

void replay_write(const Hosted *hosted, Bytes setup, Buffer *file)
{
    assert(hosted_is_over(hosted));
    Buffer head = {0};
    append_number(&head, current_rules.arena, 4);
    append_number(&head, current_rules.objectives, 4);
    append_number(&head, current_rules.view, 4);
    append_number(&head, hosted->tick, 4);
    append_number(&head, hosted->match.hash, 8);

    size_t start = file->size;
    buffer_append(file, MAGIC, MAGIC_BYTES);
    append_number(file, REPLAY_VERSION, VERSION_BYTES);
    append_section(file, "HEAD", buffer_bytes(&head));
    append_section(file, "SETP", setup);
    append_section(file, "JRNL", buffer_bytes(&hosted->journal));
    append_section(file, "FRMS", buffer_bytes(&hosted->frames));
    append_number(file, hash_bytes(HASH_START, file->data + start, file->size - start),
                  CHECKSUM_BYTES);
    buffer_free(&head);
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

static uint64_t take_number(Bytes *input, int size)
{
    Bytes bytes = take(input, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        value |= (uint64_t)bytes.data[i] << 8 * i;
    }
    return value;
}

static bool spells(Bytes bytes, const char *text)
{
    return bytes_equal(bytes, (Bytes){(const uint8_t *)text, strlen(text)});
}

/* Empty when there is none. Sections of other names are passed over, so that more can be added. */
static Bytes find_section(Bytes sections, const char *tag)
{
    while (sections.size > 0) {
        bool is_wanted = spells(take(&sections, TAG_BYTES), tag);
        size_t length = take_number(&sections, LENGTH_BYTES);
        Bytes contents = take(&sections, length);
        if (is_wanted) {
            return contents;
        }
    }
    return sections;
}

bool replay_read(Bytes file, Replay *replay, Fault *fault)
{
    Bytes rest = file;
    if (!spells(take(&rest, MAGIC_BYTES), MAGIC)) {
        return fault_set(fault, "", "This is not a Fracas replay: it does not start with \"%s\".",
                         MAGIC);
    }
    uint32_t version = (uint32_t)take_number(&rest, VERSION_BYTES);
    if (version > REPLAY_VERSION) {
        return fault_set(
            fault, "",
            "This replay has format %u, and this Fracas reads up to %d. Upgrade to open it.",
            version, REPLAY_VERSION);
    }
    Bytes sections = take(&rest, rest.size > CHECKSUM_BYTES ? rest.size - CHECKSUM_BYTES : 0);
    uint64_t checksum = hash_bytes(HASH_START, file.data, file.size - rest.size);
    Bytes head = find_section(sections, "HEAD");
    if (take_number(&rest, CHECKSUM_BYTES) != checksum || head.size < HEAD_BYTES) {
        return fault_set(fault, "",
                         "This replay is cut short or damaged: its checksum does not match. "
                         "Download it again, as binary.");
    }

    replay->rules.arena = (uint32_t)take_number(&head, 4);
    replay->rules.objectives = (uint32_t)take_number(&head, 4);
    replay->rules.view = (uint32_t)take_number(&head, 4);
    replay->ticks = (Tick)take_number(&head, 4);
    replay->hash = take_number(&head, 8);
    replay->setup = find_section(sections, "SETP");
    replay->journal = find_section(sections, "JRNL");
    replay->frames = find_section(sections, "FRMS");
    return true;
}

Bytes replay_append_frame(Buffer *frames, const Snapshot *baseline, const Snapshot *snapshot)
{
    append_number(frames, 0, FRAME_LENGTH_BYTES);
    size_t start = frames->size;
    frame_encode(baseline, snapshot, frames);
    put_number(frames->data + start - FRAME_LENGTH_BYTES, frames->size - start, FRAME_LENGTH_BYTES);
    return (Bytes){frames->data + start, frames->size - start};
}

bool replay_take_frame(Bytes *frames, Bytes *frame)
{
    size_t length = take_number(frames, FRAME_LENGTH_BYTES);
    *frame = take(frames, length);
    return frame->size > 0;
}
