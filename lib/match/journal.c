#include "match/journal.h"

static bool write_flag(BitWriter *bits, bool flag)
{
    bits_write(bits, flag, 1);
    return flag;
}

static void write_controls(BitWriter *bits, Controls before, Controls now)
{
    if (write_flag(bits, now.move_x != before.move_x || now.move_y != before.move_y)) {
        bits_write(bits, (uint8_t)now.move_x, 8);
        bits_write(bits, (uint8_t)now.move_y, 8);
    }
    if (write_flag(bits, now.aim != before.aim)) {
        bits_write_signed(bits, (int16_t)(now.aim - before.aim));
    }
    if (write_flag(bits, now.buttons != before.buttons || now.performs != before.performs)) {
        bits_write(bits, now.buttons, 8);
        bits_write(bits, now.performs, 1);
    }
    if (write_flag(bits, now.lock != before.lock)) {
        bits_write(bits, (uint8_t)now.lock, 8);
    }
}

static Controls read_controls(BitReader *bits, Controls controls)
{
    if (bits_read(bits, 1)) {
        controls.move_x = (int8_t)bits_read(bits, 8);
        controls.move_y = (int8_t)bits_read(bits, 8);
    }
    if (bits_read(bits, 1)) {
        controls.aim = (uint16_t)(controls.aim + (uint32_t)bits_read_signed(bits));
    }
    if (bits_read(bits, 1)) {
        controls.buttons = (uint8_t)bits_read(bits, 8);
        controls.performs = bits_read(bits, 1);
    }
    if (bits_read(bits, 1)) {
        controls.lock = (int8_t)bits_read(bits, 8);
    }
    return controls;
}

void journal_append(Buffer *journal, JournalCursor *cursor, JournalEntry entry)
{
    const Command *command = &entry.command;
    BitWriter bits = {.output = journal};
    bits_write_unsigned(&bits, (uint32_t)(entry.tick - cursor->tick));
    cursor->tick = entry.tick;
    bits_write_unsigned(&bits, command->kind);
    if (command->kind == COMMAND_PAUSE) {
        bits_write_unsigned(&bits, (uint32_t)command->length);
    }
    if (command_names_seat(command->kind)) {
        bits_write_unsigned(&bits, (uint32_t)command->seat);
    }
    if (command->kind == COMMAND_STEER) {
        write_controls(&bits, cursor->controls[command->seat], command->controls);
        cursor->controls[command->seat] = command->controls;
    }
    bits_finish(&bits);
}

bool journal_take(Bytes *journal, JournalCursor *cursor, JournalEntry *entry)
{
    BitReader bits = {.input = *journal};
    cursor->tick += bits_read_count(&bits, INT32_MAX - cursor->tick);
    *entry = (JournalEntry){.tick = cursor->tick};
    Command *command = &entry->command;
    command->kind = (CommandKind)bits_read_count(&bits, COMMAND_KIND_COUNT - 1);
    if (command->kind == COMMAND_PAUSE) {
        command->length = bits_read_count(&bits, INT32_MAX);
    }
    if (command_names_seat(command->kind)) {
        command->seat = bits_read_count(&bits, MAX_PLAYERS - 1);
    }
    if (command->kind == COMMAND_STEER) {
        command->controls = read_controls(&bits, cursor->controls[command->seat]);
        cursor->controls[command->seat] = command->controls;
    }
    if (bits.failed) {
        return false;
    }
    size_t used = (bits.position + 7) / 8;
    *journal = (Bytes){journal->data + used, journal->size - used};
    return true;
}
