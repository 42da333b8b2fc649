/* A stored song as a store job reads it, for whatever plays to it:
 *
 *     StoredSong song;
 *     if (stored_song_read(database, request_caller(request), id, region, &song, &fault)) {
 *         Moments beats = song.rhythm.beats;
 *         Moments onsets = rhythm_choose_onsets(&song.rhythm, filter, region);
 *     }
 *
 * Either may be empty. A song can be deleted at any time, so keep a copy of the times. */
#pragma once

#include "server/token.h"
#include "store/database.h"
#include "trainer/beats/rhythm.h"
#include "json/fields.h"

typedef struct {
    bool is_private; /* A player's upload, which only that player and the operator may read. */
    int32_t milliseconds;
    Rhythm rhythm;
    const char *summary; /* A JSON object, as a list of songs gives it. */
    const char *media_type;
    size_t bytes;
} StoredSong;

/* An OnsetFilter as "bands", "threshold" and "spacing", each with a default. */
extern const JsonShape onset_filter_shape;

/* Fills `song` from the region. Another player's song is refused just as an unknown one is. */
bool stored_song_read(Database *database, Caller reader, const char *id, Region *region,
                      StoredSong *song, Fault *fault);

/* The `owner` of that caller's uploads. */
const char *stored_song_owner(Caller caller);
