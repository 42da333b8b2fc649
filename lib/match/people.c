#include "match/people.h"

#include "base/angle.h"

bool people_check(const People *people, Mask open, Command command, Fault *fault)
{
    int seat = command.seat;
    if (command.kind == COMMAND_JOIN) {
        return mask_has(open & ~people->seated, seat) ||
               fault_set(fault, "", "Seat %d is not free.", seat);
    }
    return mask_has(people->seated, seat) || fault_set(fault, "", "Nobody sits in seat %d.", seat);
}

void people_obey(People *people, Command command)
{
    Mask seat = mask_of(command.seat);
    people->steering &= ~seat;
    if (command.kind == COMMAND_STEER) {
        people->steering |= seat;
        people->controls[command.seat] = command.controls;
    } else if (command.kind == COMMAND_JOIN) {
        people->seated |= seat;
        people->ever_seated |= seat;
    } else if (command.kind == COMMAND_LEAVE) {
        people->seated &= ~seat;
    }
}

Input input_from_controls(Controls controls)
{
    return (Input){
        .move = {(float)controls.move_x / CONTROLS_FULL_MOVE,
                 (float)controls.move_y / CONTROLS_FULL_MOVE},
        .aim = (float)controls.aim * (FULL_TURN / CONTROLS_FULL_TURN),
        .buttons = controls.buttons,
        .performs = controls.performs,
        .is_assisted = true,
        .locks = controls.lock >= 0,
        .target = controls.lock,
    };
}

void people_play(const People *people, Input *inputs)
{
    FOR_EACH_IN_MASK (seat, people->steering) {
        inputs[seat] = input_from_controls(people->controls[seat]);
    }
}
