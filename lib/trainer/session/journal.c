#include "trainer/session/journal.h"

#include <stdlib.h>

enum {
    /* Beyond any time or angle, and small enough that sums of two stay in range. */
    LARGEST_VALUE = 1 << 24
};

void session_journal_append(Buffer *journal, const SessionEntry *before, const SessionEntry *entry)
{
    BitWriter writer = {.output = journal};
    bits_write_unsigned(&writer, entry->kind);
    bits_write_unsigned(&writer, (uint32_t)(entry->now - before->now));
    if (entry->kind == ENTRY_SAMPLE) {
        bits_write(&writer, entry->sample.shot, 1);
        bits_write(&writer, entry->sample.beam, 1);
        bits_write_signed(&writer, entry->sample.at - before->sample.at);
        bits_write_signed(&writer, entry->sample.yaw - before->sample.yaw);
        bits_write_signed(&writer, entry->sample.pitch - before->sample.pitch);
    }
    bits_finish(&writer);
}

static void apply_change(BitReader *reader, int32_t *value, int64_t change)
{
    if (llabs(*value + change) > LARGEST_VALUE) {
        reader->failed = true;
    } else {
        *value += (int32_t)change;
    }
}

bool session_journal_next(BitReader *reader, SessionEntry *entry)
{
    entry->kind = (SessionEntryKind)bits_read_count(reader, ENTRY_FINISH);
    apply_change(reader, &entry->now, bits_read_unsigned(reader));
    if (entry->kind == ENTRY_SAMPLE) {
        Sample *sample = &entry->sample;
        sample->shot = bits_read(reader, 1);
        sample->beam = bits_read(reader, 1);
        apply_change(reader, &sample->at, bits_read_signed(reader));
        apply_change(reader, &sample->yaw, bits_read_signed(reader));
        apply_change(reader, &sample->pitch, bits_read_signed(reader));
    }
    reader->position = (reader->position + 7) / 8 * 8;
    return !reader->failed;
}
