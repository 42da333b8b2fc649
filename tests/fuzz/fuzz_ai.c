/* What the AI service reads. The first part of an input makes a thing, and the others use it. */
#include <stdlib.h>

#include "ai/flock/view.h"
#include "base/memory.h"
#include "content/domain.h"
#include "content/encounter.h"
#include "content/flock.h"
#include "content/plan_reply.h"
#include "content/plan_request.h"
#include "content/position_query.h"
#include "content/town.h"
#include "playing.h"

enum {
    WORKSPACE_BYTES = 128 * 1024,
    MOST_EXPANSIONS = 200,
    MOST_AGENTS = 3,
    MOST_CREATURES = 40,
    FLOCK_TICKS = 30,
    MOST_RESIDENTS = 40,
    TOWN_SECONDS = 2 * 3600,
};

static bool decode_part(Trial *trial, int part, const JsonShape *shape, void *object)
{
    const json_t *document = trial_document(trial, part);
    return document && trial_accepts(trial, json_decode(shape, document, object, &trial->region,
                                                        &trial->fault));
}

/* ---- Plans ---- */

static void check_domain(Trial *trial, const GoapDomain *domain)
{
    domain_write(trial_writer(trial), NULL, domain);
    Bytes stored = trial_keep_output(trial);
    GoapDomain again;
    REQUIRE_READ(trial, domain_parse(stored, &trial->region, &again, &trial->fault));
    domain_write(trial_writer(trial), NULL, &again);
    REQUIRE(bytes_equal(stored, buffer_bytes(&trial->output)));
}

/* The steps of a plan must be possible, one after another, and reach its goal. */
static void check_plan(Trial *trial, const PlanRequest *asked, int agent)
{
    GoapValue state[GOAP_MAX_VARIABLES];
    GoapRequest request = plan_request_for(asked, agent, state);
    request.max_expansions = MOST_EXPANSIONS;
    GoapWorkspace workspace = {memory_resize(NULL, WORKSPACE_BYTES, 1), WORKSPACE_BYTES};
    GoapPlan plan;
    goap_plan(asked->domain, &request, workspace, &plan);
    if (plan.status == GOAP_FOUND) {
        const GoapGoals *goals = request.goals ? request.goals : &asked->domain->goals;
        GoapValue end[GOAP_MAX_VARIABLES];
        memcpy(end, state, sizeof end);
        REQUIRE(goap_follow(asked->domain, plan.steps, plan.step_count, end));
        REQUIRE(goap_holds(goals->items[plan.goal].conditions, end));
    }
    plan_reply_write(trial_writer(trial),
                     &(PlanReply){asked->domain, &request, &plan, 0, asked->explains, workspace});
    trial_written(trial);
    free(workspace.memory);
}

static bool read_plan(Trial *trial)
{
    Region *region = &trial->region;
    Fault *fault = &trial->fault;
    const json_t *body = trial_document(trial, 0);
    if (!body) {
        return false;
    }
    const char *name = plan_request_domain_name(body);
    GoapDomain named;
    PlanRequest request = {0};
    bool is_batch = json_object_get(body, "agents") != NULL;
    bool is_read = (!name || domain_read_builtin(name, region, &named, fault)) &&
                   plan_request_decode(body, is_batch, region, &request, fault) &&
                   plan_request_prepare(&request, name ? &named : NULL, region, fault);
    if (!trial_accepts(trial, is_read)) {
        return false;
    }
    check_domain(trial, request.domain);
    for (int agent = 0; agent < (is_batch ? min_int(request.agent_count, MOST_AGENTS) : 1);
         agent++) {
        check_plan(trial, &request, agent);
    }
    return true;
}

static void sow_plans(Seeds *seeds)
{
    seed_builtins(seeds, "domains");
    seed_json(seeds, "{'state': {'hunger': 8}, 'ranges': {'hunger': [0, 10]}, 'explain': true,"
                     " 'actions': [{'name': 'forage', 'cost': 2, 'effects': {'has_food': true}},"
                     " {'name': 'eat', 'preconditions': {'has_food': true, 'hunger': {'>': 0}},"
                     " 'effects': {'has_food': false, 'hunger': {'add': -3}}}],"
                     " 'goal': {'hunger': {'<=': 2}}}");
    seed_finish(seeds);
    seed_json(seeds, "{'domain': 'camp', 'factor': 1.5,"
                     " 'agents': [{'state': {'logs': 3}}, {'goal': {'has_fish': true}}]}");
    seed_finish(seeds);
}

/* ---- Encounters ---- */

static bool read_encounter(Trial *trial)
{
    EncounterRules rules = {.seed = 1};
    if (!decode_part(trial, 0, &encounter_rules_shape, &rules)) {
        return false;
    }
    trial_check_shape(trial, &encounter_rules_shape, &rules);
    Encounter *encounter = encounter_create(&rules);
    bool took_all = true;
    for (int part = 1; part < trial->input.count; part++) {
        const json_t *document = trial_document(trial, part);
        NamedStep step;
        if (document && trial_accepts(trial, encounter_step_read(document, &rules, &trial->region,
                                                                 &step, &trial->fault))) {
            EncounterOutcome outcome = encounter_step(encounter, &step.step);
            encounter_write_outcome(trial_writer(trial), encounter, &rules, &step, outcome);
            trial_written(trial);
        } else {
            took_all = false;
        }
    }
    encounter_destroy(encounter);
    return took_all;
}

static void sow_encounters(Seeds *seeds)
{
    seed_json(seeds, "{'action_tokens': {'special': {'count': 1, 'seconds': 5}}, 'types': {"
                     " 'grunt': {'attacks': [{'name': 'slash', 'range': [0, 2], 'cooldown': 1}]},"
                     " 'brute': {'tokens': 2, 'priority': 1, 'release_damage': 50, 'attacks': ["
                     "  {'name': 'slam', 'range': [0, 4], 'action_token': 'special'}]}}}");
    for (int i = 0; i < 3; i++) {
        seed_json(seeds, "{'dt': 0.5, 'targets': [{'id': 'hero', 'position': [1, 0], 'tokens': 2}],"
                         " 'enemies': [{'id': 'e1', 'type': 'grunt', 'position': [0, 0]},"
                         " {'id': 'e2', 'type': 'brute', 'position': [2, 1], 'sees': ['hero']}]}");
    }
    seed_finish(seeds);
}

/* ---- Flocks ---- */

static bool read_flock(Trial *trial)
{
    const json_t *document = trial_document(trial, 0);
    FlockDefinition definition = {.seed = 1};
    if (!document ||
        !trial_accepts(trial, flock_read(document, &trial->region, &definition, &trial->fault))) {
        return false;
    }
    JsonWriter *writer = trial_writer(trial);
    json_begin_object(writer, NULL);
    flock_write_members(writer, &definition);
    json_end_object(writer);
    FlockDefinition again = {0};
    REQUIRE_READ(trial, flock_read(trial_written(trial), &trial->region, &again, &trial->fault));

    again.creature_count = min_int(again.creature_count, MOST_CREATURES);
    Flock *flock = flock_create(&again);
    FlockInput input = {0};
    bool took_all = true;
    for (int part = 1; part < trial->input.count; part++) {
        document = trial_document(trial, part);
        took_all &=
            document && trial_accepts(trial, flock_read_input(document, &input, &trial->fault));
        for (int tick = 0; tick < FLOCK_TICKS; tick++) {
            flock_step(flock, input);
        }
    }
    FlockView view;
    flock_view_init(&view, again.brain);
    flock_view_capture(&view, flock);
    film_finish_frame(&view.film, flock->tick);
    playing_check_frame(trial, view.film.latest);
    film_free(&view.film);
    flock_destroy(flock);
    return took_all;
}

static void sow_flocks(Seeds *seeds)
{
    Region region = {0};
    FlockDefinition definition = {.seed = 7};
    Fault fault;
    REQUIRE(flock_parse("{\"creatures\": 12, \"size\": [12, 10]}", &region, &definition, &fault));
    Buffer text = {0};
    JsonWriter writer = {.buffer = &text};
    json_begin_object(&writer, NULL);
    flock_write_members(&writer, &definition);
    json_end_object(&writer);
    seed_buffer(seeds, &text);
    seed_json(seeds, "{'move': [1, 0], 'action': 'feed', 'food': 'banana'}");
    seed_json(seeds, "{'type': 'input', 'move': [0, -1]}");
    seed_finish(seeds);
    region_free(&region);

    /* Foes attack, and friends march. */
    static const char *const moods[] = {"[0, 0]", "[10, 10]"};
    for (size_t i = 0; i < COUNT_OF(moods); i++) {
        buffer_printf(&text,
                      "{\"creatures\": 6, \"size\": [10, 10], \"tuning\": {\"hunger\":"
                      " {\"start\": [0, 0]}, \"friendship\": {\"start\": %s},"
                      " \"circle_attack\": {\"radius\": 2}}}",
                      moods[i]);
        seed_buffer(seeds, &text);
        seed_json(seeds, "{'action': 'smile'}");
        seed_json(seeds, "{'action': 'pet'}");
        seed_json(seeds, "{'action': 'none'}");
        seed_json(seeds, "{'action': 'dash', 'move': [0.5, 0.5]}");
        seed_finish(seeds);
    }
}

/* ---- Maps, and queries on them ---- */

static bool read_map(Trial *trial)
{
    Map *map = REGION_NEW(&trial->region, Map);
    bool has_map = decode_part(trial, 0, &map_shape, map);
    if (has_map) {
        trial_check_shape(trial, &map_shape, map);
    }
    bool took_all = has_map;
    for (int part = 1; part < trial->input.count; part++) {
        const json_t *query = trial_document(trial, part);
        took_all &=
            query &&
            trial_accepts(trial, position_query_answer(query, has_map ? map : NULL, &trial->region,
                                                       trial_writer(trial), &trial->fault)) &&
            trial_written(trial);
    }
    return took_all;
}

static void sow_maps(Seeds *seeds)
{
    seed_json(seeds,
              "{'size': [24, 16], 'cell_size': 1, 'factions': ['wolves', 'bandits'],"
              " 'obstacles': [{'position': [0, 0], 'size': [2, 8], 'angle': 20},"
              " {'position': [8, 4], 'radius': 2}, {'points': [[-9, 1], [-8, 3], [-7, 1]]}]}");
    seed_json(seeds, "{'agent': [-4, 6], 'generator': {'type': 'ring', 'radius': 4, 'rings': 2},"
                     " 'factors': [{'type': 'cover', 'points': [[10, 0]]}, {'type': 'distance'}]}");
    seed_json(seeds,
              "{'generator': {'type': 'given', 'points': [[1, 2], [5, 5]]}, 'factors': ["
              " {'type': 'direction', 'direction': [1, 0], 'ideal': 30}], 'show_all': true}");
    seed_json(seeds,
              "{'agent': [-4, 6], 'generator': {'type': 'grid', 'size': [4, 4]}, 'factors': ["
              " {'type': 'path_length'}, {'type': 'zone', 'zones': ['wolves', 1]},"
              " {'type': 'line_of_sight', 'points': [[9, 0]]}]}");
    seed_json(seeds,
              "{'generator': {'type': 'cone', 'radius': 5, 'direction': [0, 1]}, 'factors': ["
              " {'type': 'friend_proximity', 'points': [[1, 4]], 'range': [0, 1]},"
              " {'type': 'hysteresis', 'points': [[0, 5]], 'held_seconds': 1}]}");
    seed_finish(seeds);
}

/* ---- Towns. After the town come an object, an activity, a resident and errands, in turn ---- */

static bool run_errand(Trial *trial, int part, Town *town)
{
    ErrandDocument errand = {0};
    if (!decode_part(trial, part, &errand_shape, &errand) ||
        !trial_accepts(trial, town_resolve_errand(town, &errand, &trial->fault))) {
        return false;
    }
    if (town->resident_count > 0) {
        town_request(town, &town->residents[0], errand.errand);
    }
    town_raise_event(town, errand.errand, errand.errand.place, 20);
    return true;
}

static bool change_town(Trial *trial, int part, NamedTown *named)
{
    if (part > 3) {
        return run_errand(trial, part, &named->town);
    }
    const json_t *document = trial_document(trial, part);
    const char *table = part == 1 ? "objects" : "activities";
    return document &&
           trial_accepts(
               trial, part == 3 ? town_read_resident(document, &named->town, &trial->fault) != NULL
                                : town_add_row(named, table, document, &trial->fault));
}

/* One that is saved and loaded must go on just as the original does. */
static void check_town(Trial *trial, NamedTown *named)
{
    town_save(trial_writer(trial), named);
    NamedTown loaded = {0};
    REQUIRE_READ(trial, town_load(trial_written(trial), &loaded, &trial->fault));
    town_advance(&named->town, TOWN_SECONDS);
    town_advance(&loaded.town, TOWN_SECONDS);
    town_save(trial_writer(trial), named);
    Bytes original = trial_keep_output(trial);
    town_save(trial_writer(trial), &loaded);
    REQUIRE(bytes_equal(original, buffer_bytes(&trial->output)));
    named_town_free(&loaded);

    JsonWriter *writer = trial_writer(trial);
    json_begin_object(writer, NULL);
    town_write_members(writer, named);
    json_end_object(writer);
    trial_written(trial);
    if (named->town.resident_count > 0) {
        town_write_resident(trial_writer(trial), &named->town, &named->town.residents[0], true);
        trial_written(trial);
    }
}

static bool read_town(Trial *trial)
{
    const json_t *document = trial_document(trial, 0);
    NamedTown named = {0};
    bool is_playable = document &&
                       trial_accepts(trial, town_read(document, 1, &named, &trial->fault)) &&
                       named.town.resident_count <= MOST_RESIDENTS;
    bool took_all = is_playable;
    for (int part = 1; is_playable && part < trial->input.count; part++) {
        town_advance(&named.town, TOWN_SECONDS / 8);
        took_all &= change_town(trial, part, &named);
    }
    if (is_playable) {
        check_town(trial, &named);
    }
    named_town_free(&named);
    return took_all;
}

static void sow_towns(Seeds *seeds)
{
    seed_builtins(seeds, "towns");
    seed_json(seeds, "{'needs': {'food': {'drift': -0.1, 'start': 0.4}}, 'residents': 2,"
                     " 'objects': {'Inn': {'kind': 'table', 'position': [10, 0], 'slots': 2}},"
                     " 'activities': {'eat': {'at': 'table', 'minutes': [40, 60],"
                     " 'effects': {'food': 1}, 'score': {'food': 'falling'}}}}");
    seed_json(seeds, "{'name': 'Bench', 'kind': 'bench', 'position': [6, -8], 'slots': 2}");
    seed_json(seeds, "{'name': 'sit', 'at': 'bench', 'score': {'food': 'rising'}}");
    seed_json(seeds,
              "{'name': 'Clover', 'home': 'Inn', 'tastes': {'sit': 2}, 'needs': {'food': 1}}");
    seed_json(seeds, "{'activity': 'eat', 'object': 'Inn', 'minutes': 5}");
    seed_finish(seeds);
}

const Reader ai_readers[] = {
    {"plan", read_plan, sow_plans},    {"encounter", read_encounter, sow_encounters},
    {"flock", read_flock, sow_flocks}, {"map", read_map, sow_maps},
    {"town", read_town, sow_towns},    {0},
};
