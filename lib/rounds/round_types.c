#include "rounds/round_type.h"

extern const RoundType team_deathmatch;
extern const RoundType domination;
extern const RoundType glitter_pig;

const RoundType *const round_types[] = {
    &team_deathmatch,
    &domination,
    &glitter_pig,
};

const int round_type_count = COUNT_OF(round_types);
