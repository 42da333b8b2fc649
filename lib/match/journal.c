#include "match/journal.h"

void journal_append(Buffer *journal, JournalEntry entry)
{
    BitWriter bits = {.output = journal};
    bits_write_unsigned(&bits, (uint32_t)entry.tick);
    bits_write_unsigned(&bits, entry.command.kind);
    if (entry.command.kind == COMMAND_PAUSE) {
        bits_write_unsigned(&bits, (uint32_t)entry.command.length);
    }
    bits_finish(&bits);
}

bool journal_take(Bytes *journal, JournalEntry *entry)
{
    BitReader bits = {.input = *journal};
    *entry = (JournalEntry){.tick = bits_read_count(&bits, INT32_MAX)};
    entry->command.kind = (CommandKind)bits_read_count(&bits, COMMAND_KIND_COUNT - 1);
    if (entry->command.kind == COMMAND_PAUSE) {
        entry->command.length = bits_read_count(&bits, INT32_MAX);
    }
    if (bits.failed) {
        return false;
    }
    size_t used = (bits.position + 7) / 8;
    *journal = (Bytes){journal->data + used, journal->size - used};
    return true;
}
