/* The bots of one round. They read the arena and the markers, as a player reads the screen, and
 * answer with the same Input. All that they know of a round type is its markers. */
#pragma once

#include "arena/arena.h"
#include "arena/bots/brain.h"

enum {
    LEAST_SKILL = 1,
    USUAL_SKILL = 6,
    MOST_SKILL = 10,
};

typedef struct Bots Bots;

typedef struct {
    int skill;
    const Brain *brain; /* Borrowed. */
} BotDefinition;

/* One for each player of the arena, which is populated and outlives them. */
Bots *bots_create(const Arena *arena, const BotDefinition *seats, Random random);
void bots_destroy(Bots *bots);
void bots_prefetch(const Bots *bots);

/* Borrows the map that bots will ask for in a round, so that it is ready when the round opens. */
const Nav *bots_reserve_map(const Level *level, uint32_t level_tags, const NavShelf *navs);

/* Writes each player's input for the next tick. The bots of the `resting` seats do nothing, and
 * start afresh when they are needed again. */
void bots_play(Bots *bots, const Markers *markers, Mask resting, Input *inputs);

/* The same once the round is decided: the winners dance, and the rest look on. */
void bots_celebrate(const Bots *bots, Mask winners, Input *inputs);
