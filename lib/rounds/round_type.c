#include "rounds/round_type.h"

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

static bool check_teams(const RoundType *type, int count, Fault *fault)
{
    CountRange teams = type->teams;
    if (count >= teams.least && count <= teams.most) {
        return true;
    }
    if (teams.least == teams.most) {
        return fault_set(fault, "/type",
                         "A %s round needs exactly %d teams, and this match has %d.", type->name,
                         teams.least, count);
    }
    return fault_set(fault, "/type", "A %s round needs %d to %d teams, and this match has %d.",
                     type->name, teams.least, teams.most, count);
}

static bool check_level(const RoundType *type, const Level *level, Fault *fault)
{
    int count = 0;
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        count += entity->kind == ENTITY_SITE && (entity->tags & type->level_tags);
    }
    if (count < type->sites.least || count > type->sites.most) {
        return fault_set(
            fault, "/level",
            "A %s round needs %d to %d sites tagged for it, and the level \"%s\" has %d.",
            type->name, type->sites.least, type->sites.most, level->name, count);
    }
    return true;
}

bool round_config_check(const RoundConfig *round, const Roster *roster, Fault *fault)
{
    return check_teams(round->type, roster->team_count, fault) &&
           check_level(round->type, round->level, fault);
}
