#include "wire/film.h"

void film_init(Film *film, const WireSchema *schema)
{
    *film = (Film){.draft = &film->snapshots[0]};
    for (size_t i = 0; i < COUNT_OF(film->snapshots); i++) {
        film->snapshots[i] = (Snapshot){.schema = schema, .names = &film->names};
    }
}

void film_finish_frame(Film *film, Tick tick)
{
    size_t finished = (size_t)(film->draft - film->snapshots);
    film->draft->tick = tick;
    film->previous = film->latest;
    film->latest = film->draft;
    film->draft = &film->snapshots[(finished + 1) % COUNT_OF(film->snapshots)];
    snapshot_clear(film->draft);
}

void film_free(Film *film)
{
    for (size_t i = 0; i < COUNT_OF(film->snapshots); i++) {
        snapshot_free(&film->snapshots[i]);
    }
    wire_names_free(&film->names);
}
