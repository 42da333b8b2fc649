/* The process's one shelf of navigation maps. A map takes milliseconds to make and outweighs the
 * rest of a match, so all the rounds that have the same walls share one. Any thread may use it. */
#pragma once

#include "physics/nav.h"

enum {
    NAV_SHELF_IDLE = 16 /* How many are kept that nobody has borrowed. */
};

extern const NavShelf nav_shelf;
