#include "content/playlist.h"

#include "base/random.h"
#include "content/match_request.h"
#include "content/tidy.h"
#include "json/fields.h"
#include "json/version.h"

enum {
    PLAYLIST_VERSION = 1
};

typedef struct {
    int version;
    Playlist playlist;
    const json_t **rounds;
} Document;

static const JsonField playlist_fields[] = {
    FIELD_INT(Document, version, RANGE(1, PLAYLIST_VERSION)),
    FIELD_TEXT(Document, playlist.description, LENGTH(0, 1000)),
    FIELD_BOOL(Document, playlist.shuffle),
    FIELD_INT(Document, playlist.count, RANGE(1, MAX_ROUNDS)),
    FIELD_ARRAY(Document, rounds, playlist.round_count, ITEM_RAW(), REQUIRED, COUNT(1, MAX_ROUNDS)),
};
static const JsonShape playlist_shape = SHAPE(Document, playlist_fields);

/* A playlist may serve either source, so a round is read as the one that its fields belong to. */
static bool read_round(const json_t *value, int index, Region *region, Playlist *playlist,
                       Fault *fault)
{
    bool has_markers = json_given(value, "markers") != NULL;
    const JsonCodec *codec = has_markers ? &reported_round_codec : &hosted_round_codec;
    RoundRequest round;
    if (!codec->decode(value, &round, region, fault) ||
        !round_config_check_markers(&round.config, fault)) {
        return false;
    }
    playlist->rounds[index] = round.config;
    playlist->level_names[index] = round.level;
    if (has_markers || round.config.type->takes_custom_rules) {
        playlist->sources &= 1u << SOURCE_REPORTED;
    }
    if (round.level || json_given(value, "respawn_seconds")) {
        playlist->sources &= 1u << SOURCE_HOSTED;
    }
    return playlist->sources != 0 ||
           fault_set(fault, "",
                     "No match could play this round and those before it. \"level\" and "
                     "\"respawn_seconds\" are for hosted matches, and \"markers\" and custom "
                     "rounds for reported ones.");
}

static bool read_rounds(const json_t *const *rounds, Region *region, Playlist *playlist,
                        Fault *fault)
{
    playlist->rounds = REGION_ARRAY(region, RoundConfig, playlist->round_count);
    playlist->level_names = REGION_ARRAY(region, const char *, playlist->round_count);
    playlist->sources = (1u << SOURCE_COUNT) - 1;
    for (int i = 0; i < playlist->round_count; i++) {
        if (!read_round(rounds[i], i, region, playlist, fault)) {
            return fault_within(fault, "/rounds/%d", i);
        }
    }
    return true;
}

bool playlist_read(const json_t *document, Region *region, Playlist *playlist, Fault *fault)
{
    Document read = {0};
    if (!json_check_version(document, "playlist", PLAYLIST_VERSION, fault) ||
        !json_decode(&playlist_shape, document, &read, region, fault)) {
        return false;
    }
    *playlist = read.playlist;
    if (playlist->count > playlist->round_count) {
        return fault_set(fault, "/count", "A match cannot take %d rounds from a playlist of %d.",
                         playlist->count, playlist->round_count);
    }
    if (playlist->count == 0) {
        playlist->count = playlist->round_count;
    }
    return read_rounds(read.rounds, region, playlist, fault);
}

void playlist_write(JsonWriter *writer, const char *key, const json_t *document)
{
    static const char *const choice_keys[] = {"best", "rounds", "sides", "type", NULL};
    tidy_write(writer, key, document, choice_keys);
}

void playlist_order(const Playlist *playlist, uint64_t seed, int order[MAX_ROUNDS])
{
    if (playlist->shuffle) {
        Random random = random_from(seed, hash_text(HASH_START, "playlist"));
        random_order(&random, order, playlist->round_count);
    } else {
        for (int i = 0; i < playlist->round_count; i++) {
            order[i] = i;
        }
    }
}
