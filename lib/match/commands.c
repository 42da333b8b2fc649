/* Turns a person's controls, their silence, or a journal into commands for a hosted match. */
#include "match/hosted.h"

void hosted_steer(Hosted *hosted, int seat, Controls controls)
{
    const People *people = &hosted->people;
    if (!mask_has(people->steering, seat) || !controls_equal(people->controls[seat], controls)) {
        Fault ignored;
        hosted_command(hosted, (Command){COMMAND_STEER, .seat = seat, .controls = controls},
                       &ignored);
    }
}

void hosted_miss(Hosted *hosted, int seat, Tick silent_for, Tick takeover)
{
    if (!mask_has(hosted->people.steering, seat)) {
        return;
    }
    if (silent_for >= takeover) {
        Fault ignored;
        hosted_command(hosted, (Command){COMMAND_TAKE_OVER, .seat = seat}, &ignored);
    } else if (silent_for > COASTING_TICKS) {
        Controls last = hosted->people.controls[seat];
        hosted_steer(hosted, seat, (Controls){.aim = last.aim, .lock = last.lock});
    }
}

static void run_until(Hosted *hosted, Tick tick)
{
    while (!hosted_is_over(hosted) && hosted->phase != PHASE_LOBBY && hosted->tick < tick) {
        hosted_step(hosted);
    }
}

bool hosted_run_journal(Hosted *hosted, Bytes journal, Tick until)
{
    JournalCursor cursor = {0};
    Fault refusal;
    for (JournalEntry entry; journal_take(&journal, &cursor, &entry);) {
        run_until(hosted, entry.tick);
        if (hosted->tick != entry.tick || !hosted_command(hosted, entry.command, &refusal)) {
            return false;
        }
    }
    run_until(hosted, until);
    return journal.size == 0;
}
