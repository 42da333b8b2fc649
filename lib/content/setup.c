#include "content/setup.h"

#include <stdio.h>

#include "content/nav_shelf.h"
#include "content/round_type.h"
#include "json/fields.h"
#include "json/parse.h"

enum {
    SETUP_VERSION = 1
};

#define USUAL_KIT "default"

static const char *const call_signs[MAX_PLAYERS] = {
    "Comet",  "Pixel",  "Turbo",  "Gizmo",  "Quasar",  "Rivet",   "Waffle", "Zigzag",
    "Photon", "Noodle", "Gasket", "Vortex", "Pickle",  "Cobalt",  "Widget", "Meteor",
    "Socket", "Tundra", "Fizz",   "Magnet", "Orbit",   "Pretzel", "Quartz", "Rumble",
    "Static", "Toggle", "Uplink", "Vector", "Wobble",  "Xenon",   "Yoyo",   "Zipper",
    "Anvil",  "Beacon", "Cactus", "Dynamo", "Eclipse", "Fuse",    "Glitch", "Helix",
    "Icicle", "Jigsaw", "Kernel", "Laser",  "Modem",   "Nebula",  "Octane", "Piston",
    "Quark",  "Radar",  "Sonar",  "Torque", "Umbra",   "Volt",    "Wrench", "Zenith",
    "Acorn",  "Blip",   "Cipher", "Doodle", "Engine",  "Flux",    "Geyser", "Hubcap",
};

/* ---- Building ---- */

typedef struct {
    const MatchRequest *request;
    Catalog catalog;
    Region *region;
    MatchSetup *setup;
    Fault *fault;
} Builder;

static const Content *find_used(const ContentList *used, const char *name)
{
    for (int i = 0; i < used->count; i++) {
        if (strcmp(used->items[i]->name, name) == 0) {
            return used->items[i];
        }
    }
    return NULL;
}

static const Content *find(const Builder *builder, ContentKind kind, const char *name)
{
    const Content *used = find_used(&builder->setup->content[kind], name);
    return used ? used
                : catalog_find(builder->catalog, kind, name, builder->region, builder->fault);
}

static void use(const Builder *builder, ContentKind kind, const Content *content)
{
    ContentList *used = &builder->setup->content[kind];
    if (!find_used(used, content->name)) {
        used->items[used->count++] = content;
    }
}

/* A default is looked up even when nothing takes it, so that a mistake in it is not hidden. */
static bool find_default(const Builder *builder, ContentKind kind, const char *name,
                         const Content **content)
{
    *content = name ? find(builder, kind, name) : NULL;
    return !name || *content || fault_within(builder->fault, "/%s", content_nouns[kind]);
}

static bool build_teams(const Builder *builder)
{
    const MatchRequest *request = builder->request;
    const Content *usual;
    if (!find_default(builder, CONTENT_KIT, request->kit, &usual)) {
        return false;
    }
    for (int i = 0; i < request->team_count; i++) {
        TeamConfig *team = &builder->setup->config.teams[i];
        *team = request->teams[i];
        const Content *kit = usual;
        if (team->kit_name || !usual) {
            kit = find(builder, CONTENT_KIT, team->kit_name ? team->kit_name : USUAL_KIT);
        }
        if (!kit) {
            return fault_within(builder->fault, "/teams/%d/kit", i);
        }
        use(builder, CONTENT_KIT, kit);
        team->kit_name = kit->name;
        team->kit = &kit->kit;

        const Content *brain =
            find(builder, CONTENT_BRAIN, team->brain_name ? team->brain_name : USUAL_BRAIN);
        if (!brain) {
            return fault_within(builder->fault, "/teams/%d/brain", i);
        }
        use(builder, CONTENT_BRAIN, brain);
        team->brain_name = brain->name;
        team->brain = &brain->brain;
    }
    return true;
}

static bool build_rounds(const Builder *builder)
{
    const MatchRequest *request = builder->request;
    ContentList builtins = catalog_builtins(CONTENT_LEVEL);
    const Content *usual;
    if (!find_default(builder, CONTENT_LEVEL, request->level, &usual)) {
        return false;
    }
    for (int i = 0; i < request->round_count; i++) {
        const char *name = request->rounds[i].level;
        const Content *level = usual;
        if (name || !usual) {
            level = find(builder, CONTENT_LEVEL,
                         name ? name : builtins.items[i % builtins.count]->name);
        }
        if (!level) {
            return fault_within(builder->fault, "/rounds/%d/level", i);
        }
        use(builder, CONTENT_LEVEL, level);
        builder->setup->config.rounds[i] = request->rounds[i].config;
        builder->setup->config.rounds[i].level = &level->level;
    }
    return true;
}

static void seat_bots(MatchSetup *setup, Region *region)
{
    Roster roster = match_config_roster(&setup->config);
    setup->player_count = mask_count(roster_players(&roster));
    for (int seat = 0; seat < setup->player_count; seat++) {
        const char *id = region_format(region, "bot-%d", seat);
        setup->players[seat] =
            (SetupPlayer){id, roster_team_of(&roster, seat), call_signs[seat], true};
    }
}

/* It needs no levels or kits, and its players are seated by setup_follow. */
static bool build_reported(const MatchRequest *request, MatchConfig *config, Fault *fault)
{
    memcpy(config->teams, request->teams, sizeof *config->teams * request->team_count);
    for (int i = 0; i < request->round_count; i++) {
        config->rounds[i] = request->rounds[i].config;
    }
    config->is_open_ended = request->is_open_ended;
    return match_config_check(config, fault);
}

void setup_follow(MatchSetup *setup, const Reported *reported)
{
    setup->config = reported->config;
    setup->player_count = reported->player_count;
    for (int seat = 0; seat < reported->player_count; seat++) {
        const PlayerConfig *player = &reported->players[seat];
        setup->players[seat] = (SetupPlayer){player->id, reported->match.players[seat].team,
                                             player->name, player->is_bot};
    }
}

bool setup_build(const MatchRequest *request, Catalog catalog, Region *region, MatchSetup *setup,
                 Fault *fault)
{
    *setup = (MatchSetup){0};
    setup->config = (MatchConfig){
        .seed = request->seed,
        .teams = REGION_ARRAY(region, TeamConfig, request->team_count),
        .team_count = request->team_count,
        .rounds = REGION_ARRAY(region, RoundConfig, request->round_count),
        .round_count = request->round_count,
        .timing = request->timing,
        .frame_rate = request->frame_rate,
        .input_rate = request->input_rate,
        .navs = &nav_shelf,
    };
    if (request->source == SOURCE_REPORTED) {
        return build_reported(request, &setup->config, fault);
    }
    setup->content[CONTENT_KIT].items = REGION_ARRAY(region, const Content *, request->team_count);
    setup->content[CONTENT_BRAIN].items =
        REGION_ARRAY(region, const Content *, request->team_count);
    setup->content[CONTENT_LEVEL].items =
        REGION_ARRAY(region, const Content *, request->round_count);

    Builder builder = {request, catalog, region, setup, fault};
    if (!build_teams(&builder) || !build_rounds(&builder) ||
        !match_config_check(&setup->config, fault)) {
        return false;
    }
    seat_bots(setup, region);
    return true;
}

static bool build_from_document(const json_t *document, Catalog catalog, Region *region,
                                MatchSetup *setup, Fault *fault)
{
    MatchRequest request;
    return match_request_read(document, 0, region, &request, fault) &&
           setup_build(&request, catalog, region, setup, fault);
}

bool setup_from_request(const char *text, Region *region, MatchSetup *setup, Fault *fault)
{
    json_t *document =
        json_parse((Bytes){(const uint8_t *)text, strlen(text)}, JSON_DEFAULT_DEPTH, fault);
    bool built = document && build_from_document(document, builtin_catalog, region, setup, fault);
    json_decref(document);
    return built;
}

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

bool setup_read(Bytes text, Region *region, MatchSetup *setup, Fault *fault)
{
    json_t *document = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    SetupDocument read = {0};
    bool built =
        document && json_decode(&setup_shape, document, &read, region, fault) &&
        (build_from_document(read.match, (Catalog){find_own_copy, &read}, region, setup, fault) ||
         fault_within(fault, "/match")) &&
        (setup->config.rounds[0].level ||
         fault_set(fault, "/match/source", "Only a hosted match can be run again."));
    json_decref(document);
    return built;
}
