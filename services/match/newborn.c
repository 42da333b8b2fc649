#include "newborn.h"

#include "match_room.h"
#include "runtime/log.h"

Newborn newborn_take(Game *game)
{
    Newborn newborn = {game, match_record_take(game)};
    if (game->hosted && !game_is_over(game)) {
        newborn.save = save_take(game);
    }
    return newborn;
}

void newborn_store(Database *database, const Newborn *newborn)
{
    archive_add(database, newborn->game, &newborn->record);
    if (newborn->save.game) {
        save_begin(database, newborn->game);
        save_write(database, &newborn->save);
    }
}

void newborn_settle(Server *server, const Newborn *newborn, bool is_stored)
{
    const MatchRecord *record = &newborn->record;
    Room *room = match_room_find(server, record->id);
    if (is_stored) {
        log_info("match created", LOG_TEXT("match", record->id),
                 LOG_TEXT("state", match_state_names[record->state]));
    } else if (room) {
        room_close(room, "not_stored");
    }
    if (is_stored && newborn->save.game) {
        save_confirm(&newborn->save);
    }
}

void newborn_free(Newborn *newborn)
{
    match_record_free(&newborn->record);
    save_free(&newborn->save);
}
