/* Builds a setup from a request: finds its content, and seats its bots. */
#include "content/setup.h"

#include "base/text.h"
#include "content/nav_shelf.h"
#include "json/parse.h"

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

/* Every built-in level has these, and a kit need not use them. */
static bool is_usual_pickup(const char *name)
{
    return strcmp(name, "heal") == 0 || strcmp(name, "haste") == 0;
}

static bool check_pickup(const Builder *builder, const Level *level, const char *name)
{
    const ContentList *kits = &builder->setup->content[CONTENT_KIT];
    NearestName nearest = {.given = name};
    nearest_name_offer(&nearest, "heal");
    for (int i = 0; i < kits->count; i++) {
        const Kit *kit = &kits->items[i]->kit;
        if (kit_find(kit, KIT_PICKUP, name) >= 0) {
            return true;
        }
        for (int pickup = 0; pickup < kit->pickup_count; pickup++) {
            nearest_name_offer(&nearest, kit->pickups[pickup].name);
        }
    }
    return fault_set(builder->fault, "",
                     "The level \"%s\" has a pickup \"%s\", which no kit of this match has. %s "
                     "\"%s\"?",
                     level->name, name, nearest_name_question(&nearest), nearest.best);
}

static bool check_pickups(const Builder *builder, const Level *level, const RoundType *type)
{
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (entity->kind == ENTITY_PICKUP && level_entity_fits(entity, type->level_tags) &&
            !is_usual_pickup(entity->name) && !check_pickup(builder, level, entity->name)) {
            return false;
        }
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
        if (!level || !check_pickups(builder, &level->level, request->rounds[i].config.type)) {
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

bool setup_from_request(const char *text, Region *region, MatchSetup *setup, Fault *fault)
{
    json_t *document =
        json_parse((Bytes){(const uint8_t *)text, strlen(text)}, JSON_DEFAULT_DEPTH, fault);
    MatchRequest request;
    bool is_built = document && match_request_read(document, 0, region, &request, fault) &&
                    setup_build(&request, builtin_catalog, region, setup, fault);
    json_decref(document);
    return is_built;
}
