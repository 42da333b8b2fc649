/* Small random planning domains, each with one goal. */
#pragma once

#include "ai/goap/domain.h"

enum {
    MOST_VARIABLES = 10
};

typedef enum {
    BOOLEAN,
    CLAMPED,   /* It has numbers, each with a range... */
    UNBOUNDED, /* ...or not all with one. */
    ECONOMY,   /* Things are gathered and spent. */
} Flavor;

/* Compiled. Each cost over its effectiveness is a whole number of twelfths. */
GoapDomain random_domain(Flavor flavor, uint64_t seed, Region *region);
