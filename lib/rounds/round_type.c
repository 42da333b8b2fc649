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
        .length = ticks_from_seconds(type->seconds),
        .respawn = ticks_from_seconds(type->respawn_seconds),
    };
    for (int i = 0; i < MAX_ROUND_SETTINGS; i++) {
        round.settings[i] = type->settings[i].usual;
    }
    return round;
}

double round_config_target(const RoundConfig *round)
{
    const char *first = round->type->settings[0].name;
    return first && strncmp(first, "target", strlen("target")) == 0 ? round->settings[0] : 0;
}

enum {
    COUNT_TEXT_BYTES = 32
};

/* Also words the range, for a refusal. */
static bool is_within(CountRange range, int count, char wanted[COUNT_TEXT_BYTES])
{
    if (range.least == range.most) {
        snprintf(wanted, COUNT_TEXT_BYTES, "exactly %d", range.least);
    } else {
        snprintf(wanted, COUNT_TEXT_BYTES, "%d to %d", range.least, range.most);
    }
    return count >= range.least && count <= range.most;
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

bool round_config_check(const RoundConfig *round, const Roster *roster, Fault *fault)
{
    return check_players(round->type, roster, fault) &&
           round_type_check_level(round->type, round->level, fault);
}
