/* Tags are counted, so that one stays until the last thing that granted it is over. A grant also
 * counts toward each parent, which makes a test of "status" one lookup. */
#include "gameplay/world.h"

void tag_count(const Gameplay *world, Actor *actor, int tag, int change)
{
    actor->tags[tag].granted += change;
    for (; tag >= 0; tag = world->tag_parents[tag]) {
        actor->tags[tag].matching += change;
    }
}

void tags_grant(Gameplay *world, Actor *actor, int kit, const KitTags *tags)
{
    FOR_EACH_IN_MASK (tag, tags->mask) {
        tag_count(world, actor, world->bindings[kit].tag_ids[tag], 1);
    }
    if (tags->mask) {
        cues_end_by_tags(world, actor);
    }
}

void tags_revoke(const Gameplay *world, Actor *actor, int kit, const KitTags *tags)
{
    FOR_EACH_IN_MASK (tag, tags->mask) {
        tag_count(world, actor, world->bindings[kit].tag_ids[tag], -1);
    }
}

static Mask held_of(const Gameplay *world, const Actor *actor, int kit, const KitTags *tags)
{
    Mask held = 0;
    FOR_EACH_IN_MASK (tag, tags->mask) {
        if (actor->tags[world->bindings[kit].tag_ids[tag]].matching) {
            held |= mask_of(tag);
        }
    }
    return held;
}

bool tags_has_any(const Gameplay *world, const Actor *actor, int kit, const KitTags *tags)
{
    return held_of(world, actor, kit, tags) != 0;
}

bool tags_has_all(const Gameplay *world, const Actor *actor, int kit, const KitTags *tags)
{
    return held_of(world, actor, kit, tags) == tags->mask;
}

bool tags_match(const Gameplay *world, int held_kit, const KitTags *held, int wanted_kit,
                const KitTags *wanted)
{
    if (held_kit == wanted_kit) {
        return (held->with_parents & wanted->mask) != 0;
    }
    const int16_t *held_ids = world->bindings[held_kit].tag_ids;
    const int16_t *wanted_ids = world->bindings[wanted_kit].tag_ids;
    FOR_EACH_IN_MASK (one, held->with_parents) {
        FOR_EACH_IN_MASK (other, wanted->mask) {
            if (held_ids[one] == wanted_ids[other]) {
                return true;
            }
        }
    }
    return false;
}

bool gameplay_has_tag(const Gameplay *world, int actor, int tag)
{
    assert(tag < world->tag_names.count);
    return tag >= 0 && world_actor(world, actor)->tags[tag].matching > 0;
}
