#include "content/deal.h"

#include <stdlib.h>

#include "base/text.h"
#include "content/setup.h"
#include "json/fields.h"
#include "json/parse.h"

typedef struct {
    const char *playlist;
    uint64_t seed;
    const json_t *rounds;
} Choice;

static const JsonField choice_fields[] = {
    FIELD_NAME(Choice, playlist),
    FIELD_UINT64(Choice, seed),
    FIELD_RAW(Choice, rounds),
};
static const JsonShape choice_shape = SHAPE(Choice, choice_fields, .ignores_unknown = true);

const char *deal_named_playlist(const json_t *request)
{
    return json_string_value(json_object_get(request, "playlist"));
}

/* The first `count` in the deal's order. */
static json_t *copy_rounds(const Deal *deal, int count)
{
    Fault never;
    json_t *document = json_parse(deal->playlist->document, JSON_DEFAULT_DEPTH, &never);
    const json_t *all = json_object_get(document, "rounds");
    json_t *rounds = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append(rounds, json_array_get(all, (size_t)deal->order[i]));
    }
    json_decref(document);
    return rounds;
}

json_t *deal_rounds(const json_t *request, Catalog catalog, uint64_t spare_seed, Region *region,
                    Deal *deal, Fault *fault)
{
    Choice choice = {.seed = spare_seed};
    if (!json_decode(&choice_shape, request, &choice, region, fault)) {
        return NULL;
    }
    if (!choice.playlist) {
        return json_incref((json_t *)request);
    }
    if (choice.rounds) {
        fault_set(fault, "/playlist", "Give either \"playlist\" or \"rounds\", and not both.");
        return NULL;
    }
    deal->playlist = catalog_find(catalog, CONTENT_PLAYLIST, choice.playlist, region, fault);
    if (!deal->playlist) {
        fault_within(fault, "/playlist");
        return NULL;
    }
    playlist_order(&deal->playlist->playlist, choice.seed, deal->order);
    json_t *dealt = json_copy((json_t *)request);
    json_object_set_new(dealt, "playlist", json_string(deal->playlist->name));
    json_object_set_new(dealt, "seed", json_integer((json_int_t)choice.seed));
    json_object_set_new(dealt, "rounds", copy_rounds(deal, deal->playlist->playlist.count));
    return dealt;
}

void deal_explain(const Deal *deal, Fault *fault)
{
    bool is_in_rounds =
        strcmp(fault->pointer, "/rounds") == 0 || text_starts_with(fault->pointer, "/rounds/");
    if (!deal->playlist || !is_in_rounds) {
        return;
    }
    const Fault cause = *fault;
    const char *rest = cause.pointer + strlen("/rounds");
    if (*rest == '/') {
        char *within;
        int place = deal->order[strtol(rest + 1, &within, 10)];
        fault_set(fault, "/playlist", "In the playlist \"%s\", at \"/rounds/%d%s\": %s",
                  deal->playlist->name, place, within, cause.detail);
    } else {
        fault_set(fault, "/playlist", "In the playlist \"%s\": %s", deal->playlist->name,
                  cause.detail);
    }
}

/* Builds a match of that one round of the playlist. */
static bool check_alone(const Content *playlist, int place, const json_t *request, Catalog catalog,
                        Fault *fault)
{
    const Deal deal = {playlist, {place}};
    json_t *dealt = json_copy((json_t *)request);
    json_object_set_new(dealt, "rounds", copy_rounds(&deal, 1));
    Region region = {0};
    MatchRequest match;
    bool fits = match_request_read(dealt, 0, &region, &match, fault) &&
                setup_build(&match, catalog, &region, REGION_NEW(&region, MatchSetup), fault);
    if (!fits) {
        deal_explain(&deal, fault);
    }
    region_free(&region);
    json_decref(dealt);
    return fits;
}

int deal_pool_size(const Deal *deal)
{
    const Playlist *playlist = deal->playlist ? &deal->playlist->playlist : NULL;
    return !playlist ? 0 : playlist->shuffle ? playlist->round_count : playlist->count;
}

bool deal_check_undrawn(const Deal *deal, const json_t *request, Catalog catalog, Fault *fault)
{
    int drawn = deal->playlist ? deal->playlist->playlist.count : 0;
    Region region = {0};
    Catalog remembering = catalog_remembering(catalog, &region);
    bool fits = true;
    for (int i = drawn; fits && i < deal_pool_size(deal); i++) {
        fits = check_alone(deal->playlist, deal->order[i], request, remembering, fault);
    }
    region_free(&region);
    return fits;
}

static bool check_level(const RoundType *type, const char *name, Catalog catalog, Region *region,
                        Fault *fault)
{
    const Content *level = catalog_find(catalog, CONTENT_LEVEL, name, region, fault);
    return level ? round_type_check_level(type, &level->level, fault)
                 : fault_within(fault, "/level");
}

bool deal_check_levels(const Playlist *playlist, Catalog catalog, Region *region, Fault *fault)
{
    Catalog remembering = catalog_remembering(catalog, region);
    for (int i = 0; i < playlist->round_count; i++) {
        const char *name = playlist->level_names[i];
        if (name && !check_level(playlist->rounds[i].type, name, remembering, region, fault)) {
            return fault_within(fault, "/rounds/%d", i);
        }
    }
    return true;
}
