/* The navigation maps that bots borrow: one for the usual size, and one for any giant. */
#include "arena/bots/mind.h"

static bool is_wide(float radius)
{
    return radius > 1.2f * LEVEL_PLAYER_RADIUS;
}

const Nav *bots_reserve_map(const Level *level, uint32_t level_tags, const NavShelf *navs)
{
    Region region = {0};
    const Nav *nav =
        navs->borrow(level_build_space(level, level_tags, &region), LEVEL_PLAYER_RADIUS);
    region_free(&region);
    return nav;
}

void bots_map_level(Bots *bots)
{
    const Arena *arena = bots->arena;
    bots->nav = arena->navs->borrow(arena->space, LEVEL_PLAYER_RADIUS);
    float widest = 0;
    FOR_EACH_IN_MASK (seat, arena->players) {
        widest = max_float(widest, arena->bodies[seat].radius);
    }
    if (is_wide(widest)) {
        bots->wide_nav = arena->navs->borrow(arena->space, widest);
    }
}

const Nav *bot_nav(const Bots *bots, const Bot *bot)
{
    return bots->wide_nav && is_wide(bot_body(bots, bot)->radius) ? bots->wide_nav : bots->nav;
}
