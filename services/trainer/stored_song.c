#include "stored_song.h"

static const char *const band_names[BAND_COUNT] = {
    [BAND_BASS] = "bass",         [BAND_LOW_MID] = "low_mid", [BAND_MID] = "mid",
    [BAND_HIGH_MID] = "high_mid", [BAND_TREBLE] = "treble",
};

static bool check_filter(void *object, Region *region, Fault *fault)
{
    (void)region;
    const OnsetFilter *filter = object;
    return filter->bands != 0 || fault_set(fault, "/bands", "Choose at least one band.");
}

static const JsonField filter_fields[] = {
    FIELD_FLAGS(OnsetFilter, bands, band_names, DEFAULT(ALL_BANDS)),
    FIELD_FLOAT(OnsetFilter, threshold, RANGE(0, 1), DEFAULT(0.5)),
    FIELD_FLOAT(OnsetFilter, spacing, RANGE(0, 10), DEFAULT(0.1)),
};
const JsonShape onset_filter_shape = SHAPE(OnsetFilter, filter_fields, .check = check_filter);

const char *stored_song_owner(Caller caller)
{
    return caller.role == ROLE_PLAYER ? caller.subject : "";
}

static bool may_read(Caller reader, const char *owner)
{
    return !*owner || reader.role == ROLE_OPERATOR || strcmp(owner, stored_song_owner(reader)) == 0;
}

bool stored_song_read(Database *database, Caller reader, const char *id, Region *region,
                      StoredSong *song, Fault *fault)
{
    const Row *row = database_query(database,
                                    "SELECT owner, media_type, bytes, milliseconds, summary,"
                                    " rhythm FROM songs WHERE id = $1",
                                    sql_text(id));
    if (!row || !may_read(reader, row_text(row, "owner"))) {
        return fault_set(fault, "", "There is no song \"%s\".", id);
    }
    *song = (StoredSong){
        .is_private = row_bytes(row, "owner").size > 0,
        .milliseconds = (int32_t)row_int(row, "milliseconds"),
        .summary = region_text(region, row_text(row, "summary")),
        .media_type = region_text(region, row_text(row, "media_type")),
        .bytes = (size_t)row_int(row, "bytes"),
    };
    return rhythm_decode(row_bytes(row, "rhythm"), &song->rhythm, region) ||
           fault_set(fault, "", "This version cannot read the song \"%s\". Upload it again.", id);
}
