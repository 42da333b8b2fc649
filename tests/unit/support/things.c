#include "support/things.h"

#include <stdio.h>

typedef struct {
    int32_t id, x, alive, look, born, owner;
} Thing;

static const WireColumn columns[] = {
    WIRE_COLUMN(Thing, x, WIRE_NUMBER, 20),   WIRE_COLUMN(Thing, alive, WIRE_FLAG, 1),
    WIRE_COLUMN(Thing, look, WIRE_NAME, 1),   WIRE_COLUMN(Thing, born, WIRE_TICK, 1),
    WIRE_COLUMN(Thing, owner, WIRE_INDEX, 1),
};
static const WireTable tables[] = {
    [THINGS] = {WIRE_TABLE("things", columns)},
    [EVENTS] = {WIRE_TABLE("events", columns), .is_transient = true},
};
const WireSchema things_schema = {tables, COUNT_OF(tables)};

static int32_t any_number(Random *random)
{
    const int32_t edges[] = {0, -1, INT32_MIN, INT32_MAX};
    if (random_chance(random, 0.2f)) {
        return edges[random_below(random, COUNT_OF(edges))];
    }
    int32_t bits = (int32_t)random_next(random);
    return bits >> random_below(random, 32);
}

static void scramble(Thing *thing, Snapshot *snapshot, Random *random)
{
    char look[16];
    snprintf(look, sizeof look, "look %d", random_below(random, 300));
    thing->x = random_chance(random, 0.5f) ? any_number(random) : thing->x;
    thing->alive = random_below(random, 2);
    thing->look = random_chance(random, 0.3f) ? snapshot_name(snapshot, look) : thing->look;
    thing->born = random_chance(random, 0.3f) ? any_number(random) : thing->born;
    thing->owner = random_chance(random, 0.3f) ? random_below(random, 9) - 1 : thing->owner;
}

void things_shoot_frame(Film *film, Random *random)
{
    float unrest = random_chance(random, 0.2f) ? 0 : random_unit(random);
    int old_index = 0;
    for (int32_t id = 0; id < 40; id++) {
        const Thing *old = NULL;
        if (old_index < snapshot_lasting_rows(film->latest, THINGS) &&
            snapshot_row(film->latest, THINGS, old_index)[0] == id * id) {
            old = (const Thing *)snapshot_row(film->latest, THINGS, old_index++);
        }
        if ((old != NULL) != random_chance(random, unrest / 3)) {
            Thing *thing = snapshot_add(film->draft, THINGS, id * id);
            *thing = old ? *old : *thing;
            if (random_chance(random, unrest)) {
                scramble(thing, film->draft, random);
            }
        }
    }
    for (int left = random_below(random, 3); left > 0; left--) {
        scramble(snapshot_add_event(film->draft, EVENTS), film->draft, random);
    }
    film_finish_frame(film, (film->latest ? film->latest->tick : 0) + random_below(random, 9));
}
