#include "rounds/round_type.h"

extern const RoundType free_for_all, team_deathmatch, last_team_standing, domination, glitter_pig;
extern const RoundType push, red_light_green_light, boss_fight, tug_of_war, race, custom;

const RoundType *const round_types[] = {
    &free_for_all,          &team_deathmatch, &last_team_standing, &domination, &glitter_pig, &push,
    &red_light_green_light, &boss_fight,      &tug_of_war,         &race,       &custom,
};

const int round_type_count = COUNT_OF(round_types);
