#include "rounds/round_type.h"

#include <stdio.h>

#include "base/text.h"

const RoundType *round_type_find(const char *name)
{
    for (int i = 0; i < round_type_count; i++) {
        if (text_same_name(round_types[i]->name, name)) {
            return round_types[i];
        }
    }
    return NULL;
}

int round_type_setting_count(const RoundType *type)
{
    int count = 0;
    while (count < MAX_ROUND_SETTINGS && type->settings[count].name) {
        count++;
    }
    return count;
}

int round_type_event_count(const RoundType *type)
{
    int count = 0;
    while (count < MAX_ROUND_EVENTS && type->events[count].name) {
        count++;
    }
    return count;
}

int round_type_score_field_count(const RoundType *type)
{
    int count = 0;
    while (count < MAX_SCORE_FIELDS && type->score_fields[count].name) {
        count++;
    }
    return count;
}

RoundConfig round_config_usual(const RoundType *type, const Level *level)
{
    RoundConfig round = {
        .type = type,
        .level = level,
        .site_count = type->usual_sites,
        .length = ticks_from_seconds(type->seconds),
        .respawn = ticks_from_seconds(type->respawn_seconds),
    };
    for (int i = 0; i < MAX_ROUND_SETTINGS; i++) {
        round.settings[i] = type->settings[i].usual;
    }
    return round;
}

static bool has_target(const RoundType *type)
{
    const char *first = type->settings[0].name;
    return first && text_starts_with(first, "target");
}

RoundConfig round_config_reported(const RoundType *type)
{
    RoundConfig round = round_config_usual(type, NULL);
    if (has_target(type) && type->settings[0].min == 0) {
        round.settings[0] = 0;
    }
    return round;
}

const char *round_config_score_name(const RoundConfig *round, int field)
{
    if (field < round->custom.key_count) {
        return round->custom.keys[field].name;
    }
    return field < MAX_SCORE_FIELDS ? round->type->score_fields[field].name : NULL;
}

double round_config_target(const RoundConfig *round)
{
    if (round->custom.has_threshold && round->custom.keys[0].best == BEST_HIGH) {
        return round->custom.threshold;
    }
    return has_target(round->type) ? round->settings[0] : 0;
}

enum {
    COUNT_TEXT_BYTES = 32
};

/* Also words the range, for a refusal. */
static bool is_within(CountRange range, int count, char wanted[COUNT_TEXT_BYTES])
{
    if (range.min == range.max) {
        snprintf(wanted, COUNT_TEXT_BYTES, "exactly %d", range.min);
    } else {
        snprintf(wanted, COUNT_TEXT_BYTES, "%d to %d", range.min, range.max);
    }
    return count >= range.min && count <= range.max;
}

static bool check_players(const RoundType *type, const Roster *roster, Fault *fault)
{
    char wanted[COUNT_TEXT_BYTES];
    if (!is_within(type->teams, roster->team_count, wanted)) {
        return fault_set(fault, "/type", "A %s round needs %s teams, and this match has %d.",
                         type->name, wanted, roster->team_count);
    }
    if (mask_count(roster_players(roster)) < 2) {
        return fault_set(fault, "/type", "A %s round needs at least 2 players.", type->name);
    }
    return true;
}

bool round_type_check_level(const RoundType *type, const Level *level, Fault *fault)
{
    if (type->takes_custom_rules) {
        return fault_set(
            fault, "/type",
            "A %s round is scored by a studio's own server, so it needs \"source\": \"reported\".",
            type->name);
    }
    int count = 0;
    Mask bases = 0;
    for (const LevelEntity *site = level->entities; site < level->entities + level->entity_count;
         site++) {
        if (site->kind == ENTITY_SITE && (site->tags & type->level_tags)) {
            count++;
            bases |= site->base == LEVEL_NO_BASE ? 0 : mask_of(site->base);
        }
    }
    const char *tag = level_tag_names[mask_first(type->level_tags)];
    char wanted[COUNT_TEXT_BYTES];
    if (!is_within(type->sites, count, wanted)) {
        return fault_set(fault, "/level",
                         "A %s round needs %s of a level's sites tagged \"%s\", and \"%s\" has %d.",
                         type->name, wanted, tag, level->name, count);
    }
    if (type->has_site_per_base && bases != mask_below(LEVEL_BASES)) {
        return fault_set(fault, "/level",
                         "A %s round needs a site tagged \"%s\" for each base, and \"%s\" lacks "
                         "one for base %d.",
                         type->name, tag, level->name, mask_first(~bases));
    }
    return true;
}

bool round_config_check_markers(const RoundConfig *round, Fault *fault)
{
    const RoundType *type = round->type;
    char wanted[COUNT_TEXT_BYTES];
    if (!is_within(type->usual_sites ? type->sites : (CountRange){0, 0}, round->site_count,
                   wanted)) {
        return fault_set(fault, "/markers", "A %s round takes %s markers, and this one has %d.",
                         type->name, wanted, round->site_count);
    }
    if (type->takes_custom_rules && round->custom.key_count == 0) {
        return fault_set(fault, "/order",
                         "A %s round needs \"order\", the keys that rank its sides.", type->name);
    }
    return true;
}

bool round_config_check(const RoundConfig *round, const Roster *roster, Fault *fault)
{
    const RoundType *type = round->type;
    if (type->takes_custom_rules && round->custom.sides == SIDES_TEAMS && roster->team_count < 2) {
        return fault_set(fault, "/sides", "With one team, a %s round needs \"sides\": \"players\".",
                         type->name);
    }
    return check_players(type, roster, fault) &&
           (round->level ? round_type_check_level(type, round->level, fault)
                         : round_config_check_markers(round, fault));
}
