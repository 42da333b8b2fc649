/* What designers write: levels, kits, brains, playlists and modes. Each must read
 * back from what is stored of it, and then be fit to play. */
#include "content/entry.h"
#include "content/kit_preview.h"
#include "content/simulation.h"
#include "playing.h"
#include "support/quotes.h"

enum {
    PLAYED_TICKS = 40,
    SIMULATED_SECONDS = 5,
    MOST_SIMULATED_ITEMS = 300,
};

/* The request, with single quotes, names the content as FUZZED. */
static bool read_and_play(Trial *trial, ContentKind kind, const char *request_text)
{
    Region *region = &trial->region;
    const json_t *document = trial_document(trial, 0);
    const Content *content =
        document ? entry_read(kind, FUZZED, document, region, &trial->fault) : NULL;
    if (!document || !trial_accepts(trial, content != NULL)) {
        return false;
    }
    entry_write(trial_writer(trial), kind, content);
    const Content *again = entry_read(kind, FUZZED, trial_written(trial), region, &trial->fault);
    REQUIRE_READ(trial, again);
    REQUIRE(bytes_equal(again->document, content->document));

    MatchRequest request;
    MatchSetup setup;
    if (!playing_build(trial, trial_parse_quoted(trial, request_text), content, &request, &setup)) {
        /* A sound level need not suit the round that was picked for it. */
        return kind == CONTENT_LEVEL;
    }
    playing_check(trial, &setup, PLAYED_TICKS);
    return true;
}

#define AT_ONCE "'timing': {'countdown': 0}"

static bool read_level(Trial *trial)
{
    const RoundType *type = round_types[trial->input.parts[0].size % (size_t)round_type_count];
    return read_and_play(trial, CONTENT_LEVEL,
                         region_format(&trial->region,
                                       "{'level': 'fuzzed', 'rounds': ['%s'], " AT_ONCE
                                       ", 'teams': [{'bots': 1}, {'bots': 1}]}",
                                       type->name));
}

static void sow_levels(Seeds *seeds)
{
    seed_builtins(seeds, "levels");
    seed_json(seeds, small_level);
    seed_finish(seeds);
}

/* The level is so small that the bots fight at once. */
static bool read_kit(Trial *trial)
{
    return read_and_play(trial, CONTENT_KIT,
                         "{'kit': 'fuzzed', 'level': 'small', " AT_ONCE
                         ", 'rounds': [{'type': 'free_for_all', 'respawn_seconds': 0.1}]"
                         ", 'teams': [{'bots': 3, 'skill': 10}]}");
}

/* It has the modules that the built-in kits lack, and kills within a few ticks. */
static const char fierce_kit[] =
    "{'attributes': {'health': 20, 'max_health': 20, 'speed': 6, 'size': 0.5, 'shield': 0},"
    " 'slots': ['bolt', 'nova', 'lunge'], 'abilities': {"
    "  'bolt': {'cooldown': 0.1, 'bot': {'use': 'attack'}, 'assist': true, 'actions': ["
    "   {'type': 'projectile', 'count': 3, 'spread': 20, 'effects': ['hit', 'burn']}]},"
    "  'nova': {'cooldown': 0.3, 'cast_seconds': 0.1, 'tags': ['spell'], 'costs': {'health': 1},"
    "   'bot': {'use': 'attack', 'priority': 2}, 'effects': ['ward'], 'actions': ["
    "   {'type': 'area', 'radius': 5, 'arc': 180, 'effects': ['burn', 'purge']}]},"
    "  'lunge': {'cooldown': 0.5, 'cancels': ['spell'], 'bot': {'use': 'approach'},"
    "   'actions': [{'type': 'dash', 'effects': ['hit']}]}},"
    " 'effects': {"
    "  'hit': {'executors': [{'type': 'damage', 'amount': 12, 'drain': 0.1},"
    "   {'type': 'experience', 'amount': 5}]},"
    "  'burn': {'seconds': 0.3, 'period': 0.1, 'tags': ['status.burning'],"
    "   'executors': [{'type': 'damage', 'amount': 2}],"
    "   'conditions': [{'type': 'chance', 'probability': 0.9}],"
    "   'stackers': [{'type': 'limit', 'stacks': 3}, {'type': 'decay'}, {'type': 'per_source'}],"
    "   'triggers': [{'on': ['expire'], 'to': 'source', 'effects': ['ward']}]},"
    "  'ward': {'seconds': 0.2, 'ends_when_spent': true,"
    "   'modifiers': [{'attribute': 'shield', 'value': 3},"
    "    {'attribute': 'size', 'op': 'multiply', 'value': 1.5}],"
    "   'stackers': [{'type': 'refresh', 'mode': 'extend'}, {'type': 'shared'}]},"
    "  'purge': {'conditions': [{'type': 'has_tags', 'tags': ['status']}], 'executors': ["
    "   {'type': 'cleanse', 'tags': ['status']}, {'type': 'interrupt', 'tags': ['spell']}]}}}";

static void sow_kits(Seeds *seeds)
{
    seed_builtins(seeds, "kits");
    seed_json(seeds, fierce_kit);
    seed_finish(seeds);
}

static bool read_brain(Trial *trial)
{
    return read_and_play(trial, CONTENT_BRAIN,
                         "{'level': 'small', 'rounds': ['team_deathmatch'], " AT_ONCE
                         ", 'teams': [{'bots': 2, 'brain': 'fuzzed'}, {'bots': 1}]}");
}

static void sow_brains(Seeds *seeds)
{
    seed_bytes(seeds, catalog_find_builtin(CONTENT_BRAIN, USUAL_BRAIN)->document);
    seed_finish(seeds);
}

static bool read_playlist(Trial *trial)
{
    return read_and_play(trial, CONTENT_PLAYLIST,
                         "{'playlist': 'fuzzed', " AT_ONCE
                         ", 'teams': [{'bots': 1}, {'bots': 1}]}");
}

static void sow_playlists(Seeds *seeds)
{
    seed_builtins(seeds, "playlists");
    seed_json(seeds, "{'shuffle': true, 'count': 2, 'rounds': ['push', {'type': 'domination',"
                     " 'level': 'garden', 'seconds': 60, 'settings': {'target_points': 80}}]}");
    seed_finish(seeds);
}

/* ---- Previews ---- */

static bool read_preview(Trial *trial)
{
    const json_t *request = trial_document(trial, 0);
    Buffer *reply = trial_writer(trial)->buffer;
    if (!request || !trial_accepts(trial, kit_preview(request, NULL, reply, &trial->fault))) {
        REQUIRE(reply->size == 0);
        return false;
    }
    return trial_written(trial) != NULL;
}

/* The kit in full, with a script that uses all its abilities and effects. */
static void sow_preview(Seeds *seeds, const char *kit)
{
    static const char *const verbs[][2] = {{"abilities", "activate"}, {"effects", "apply"}};
    json_t *request = json_loads(kit, 0, NULL);
    json_t *script = json_pack("[{sisi}]", "at", 0, "damage", 5);
    for (size_t verb = 0; verb < COUNT_OF(verbs); verb++) {
        const char *name;
        json_t *part;
        json_object_foreach (json_object_get(request, verbs[verb][0]), name, part) {
            double at = 0.1 * (double)json_array_size(script);
            json_array_append_new(script, json_pack("{sfss}", "at", at, verbs[verb][1], name));
        }
    }
    json_object_set_new(request, "script", script);
    json_object_set_new(request, "sample", json_pack("[ii]", 1, 8));
    Buffer text = {0};
    json_write_value(&(JsonWriter){.buffer = &text}, NULL, request);
    seed_buffer(seeds, &text);
    seed_finish(seeds);
    json_decref(request);
}

static void sow_previews(Seeds *seeds)
{
    ContentList kits = catalog_builtins(CONTENT_KIT);
    for (int i = 0; i < kits.count; i++) {
        sow_preview(seeds, (const char *)kits.items[i]->document.data);
    }
    Region region = {0};
    sow_preview(seeds, with_double_quotes(region_text(&region, fierce_kit)));
    region_free(&region);
    seed_json(seeds, "{'kit': 'default', 'script': [{'apply': 'haste'}, {'activate': 'grenade'},"
                     " {'cancel': 'grenade'}, {'remove': 'haste'}, {'pickup': 'heal'},"
                     " {'at': 1, 'experience': 500}, {'at': 2, 'damage': 900, 'source': 'other'},"
                     " {'at': 3, 'spawn': true}], 'sample': [1, 4]}");
    seed_finish(seeds);
}

/* ---- Modes: the mode, and then the simulation that plays it ---- */

static bool read_mode(Trial *trial)
{
    Region *region = &trial->region;
    const json_t *document = trial_document(trial, 0);
    ModeDocument mode;
    if (!document ||
        !trial_accepts(trial, mode_read(document, NULL, region, &mode, &trial->fault))) {
        return false;
    }
    mode_write(trial_writer(trial), NULL, &mode);
    Bytes stored = trial_keep_output(trial);
    ModeDocument again;
    REQUIRE_READ(trial, mode_parse(stored, region, &again, &trial->fault));
    mode_write(trial_writer(trial), NULL, &again);
    REQUIRE(bytes_equal(stored, buffer_bytes(&trial->output)));

    const json_t *asked = trial_document(trial, 1);
    Simulation simulation = {0};
    if (!asked ||
        !trial_accepts(trial, simulation_read(asked, region, &simulation, &trial->fault))) {
        return false;
    }
    if (simulation.seconds == 0 || simulation.seconds > SIMULATED_SECONDS) {
        simulation.seconds = SIMULATED_SECONDS;
    }
    return simulation_play(&simulation, &mode, MOST_SIMULATED_ITEMS, trial_writer(trial)) &&
           trial_written(trial);
}

static void sow_modes(Seeds *seeds)
{
    ModeList modes = mode_builtins();
    for (int i = 0; i < modes.count; i++) {
        if (modes.items[i].difficulty != DIFFICULTY_NORMAL) {
            continue;
        }
        Buffer text = {0};
        mode_write(&(JsonWriter){.buffer = &text}, NULL, &modes.items[i]);
        seed_buffer(seeds, &text);
        seed_json(seeds, "{'seed': 1, 'learning': true, 'player': {'hit_chance': 0.8}}");
        seed_finish(seeds);
    }
    seed_json(seeds, "{'name': 'edges', 'base': 'multi', 'area': {'distribution': 'edge_only'}}");
    seed_json(seeds, "{'seconds': 3, 'events': true, 'beats': [1, 1.5, 2.25]}");
    seed_finish(seeds);
}

const Reader content_readers[] = {
    {"level", read_level, sow_levels},
    {"kit", read_kit, sow_kits},
    {"brain", read_brain, sow_brains},
    {"playlist", read_playlist, sow_playlists},
    {"preview", read_preview, sow_previews},
    {"mode", read_mode, sow_modes},
    {0},
};
