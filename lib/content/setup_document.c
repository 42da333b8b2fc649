/* A setup as the document that a replay and a saved match keep. */
#include "content/setup.h"

#include <stdio.h>

#include "content/round_type.h"
#include "json/fields.h"
#include "json/parse.h"
#include "json/version.h"

enum {
    SETUP_VERSION = 1
};

/* ---- Writing ---- */

static void write_match(JsonWriter *writer, const MatchConfig *config)
{
    json_begin_object(writer, "match");
    json_write_int(writer, "seed", (int64_t)config->seed);
    if (config->rounds[0].level) {
        match_request_write_timing(writer, config);
    } else {
        json_write_text(writer, "source", match_source_names[SOURCE_REPORTED]);
    }
    match_request_write_teams(writer, config);
    json_begin_array(writer, "rounds");
    for (int i = 0; i < config->round_count; i++) {
        json_begin_object(writer, NULL);
        round_request_write_members(writer, &config->rounds[i]);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void setup_write_player_members(JsonWriter *writer, const SetupPlayer *player, int seat)
{
    json_write_int(writer, "seat", seat);
    json_write_int(writer, "team", player->team);
    json_write_text(writer, "name", player->name);
    json_write_bool(writer, "bot", player->is_bot);
}

/* An open seat goes by its number, so that a replay names no person. */
static void write_players(JsonWriter *writer, const MatchSetup *setup)
{
    Mask open = match_config_open_seats(&setup->config);
    json_begin_array(writer, "players");
    for (int seat = 0; seat < setup->player_count; seat++) {
        SetupPlayer player = setup->players[seat];
        char name[NAME_SIZE];
        if (mask_has(open, seat)) {
            snprintf(name, sizeof name, "Player %d", seat + 1);
            player = (SetupPlayer){.team = player.team, .name = name};
        }
        json_begin_object(writer, NULL);
        setup_write_player_members(writer, &player, seat);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_round_types(JsonWriter *writer, const MatchConfig *config)
{
    json_begin_object(writer, "round_types");
    for (int i = 0; i < config->round_count; i++) {
        const RoundType *type = config->rounds[i].type;
        int first = 0;
        while (config->rounds[first].type != type) {
            first++;
        }
        if (first == i) {
            json_begin_object(writer, type->name);
            round_type_write_brief_members(writer, type);
            json_end_object(writer);
        }
    }
    json_end_object(writer);
}

static void write_content(JsonWriter *writer, const char *key, ContentList list)
{
    json_begin_object(writer, key);
    for (int i = 0; i < list.count; i++) {
        json_write_raw(writer, list.items[i]->name, list.items[i]->document);
    }
    json_end_object(writer);
}

void setup_write(const MatchSetup *setup, Buffer *output)
{
    JsonWriter writer = {.buffer = output};
    json_begin_object(&writer, NULL);
    json_write_int(&writer, "version", SETUP_VERSION);
    write_match(&writer, &setup->config);
    write_players(&writer, setup);
    write_round_types(&writer, &setup->config);
    write_content(&writer, "levels", setup->content[CONTENT_LEVEL]);
    write_content(&writer, "kits", setup->content[CONTENT_KIT]);
    write_content(&writer, "brains", setup->content[CONTENT_BRAIN]);
    json_end_object(&writer);
}

/* ---- Reading ---- */

typedef struct {
    int version;
    const json_t *match;
    const json_t *copies[CONTENT_KIND_COUNT];
} SetupDocument;

/* The other members are for viewers, and decide nothing. */
static const JsonField setup_fields[] = {
    FIELD_INT(SetupDocument, version, REQUIRED, RANGE(1, SETUP_VERSION)),
    FIELD_RAW(SetupDocument, match, REQUIRED),
    FIELD_RAW(SetupDocument, copies[CONTENT_LEVEL], KEY("levels"), REQUIRED),
    FIELD_RAW(SetupDocument, copies[CONTENT_KIT], KEY("kits"), REQUIRED),
    FIELD_RAW(SetupDocument, copies[CONTENT_BRAIN], KEY("brains"), REQUIRED),
};
static const JsonShape setup_shape = SHAPE(SetupDocument, setup_fields, .ignores_unknown = true);

static const Content *find_own_copy(const void *context, ContentKind kind, const char *name,
                                    Region *region, Fault *fault)
{
    const SetupDocument *read = context;
    const json_t *copy = json_object_get(read->copies[kind], name);
    if (!copy) {
        fault_set(fault, "", "The setup has no copy of the %s \"%s\".", content_nouns[kind], name);
        return NULL;
    }
    const Content *content = catalog_read(kind, name, copy, region, fault);
    /* A level, alone, has a name inside it too, and rounds are written with that one. */
    if (content && kind == CONTENT_LEVEL && strcmp(content->level.name, name) != 0) {
        fault_set(fault, "", "The setup's copy of the level \"%s\" is named \"%s\".", name,
                  content->level.name);
        return NULL;
    }
    return content;
}

static bool build_match(const SetupDocument *read, Region *region, MatchSetup *setup, Fault *fault)
{
    MatchRequest request;
    if (!match_request_read(read->match, 0, region, &request, fault) ||
        !setup_build(&request, (Catalog){find_own_copy, read}, region, setup, fault)) {
        return false;
    }
    return request.source == SOURCE_HOSTED ||
           fault_set(fault, "/source", "Only a hosted match can be run again.");
}

bool setup_read(Bytes text, Region *region, MatchSetup *setup, Fault *fault)
{
    json_t *document = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    SetupDocument read = {0};
    bool is_read = document && json_check_version(document, "setup", SETUP_VERSION, fault) &&
                   json_decode(&setup_shape, document, &read, region, fault) &&
                   (build_match(&read, region, setup, fault) || fault_within(fault, "/match"));
    json_decref(document);
    return is_read;
}
