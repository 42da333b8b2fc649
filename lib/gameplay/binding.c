/* Making a world: the names of all its kits are joined into one set of ids. */
#include <string.h>

#include "gameplay/world.h"

static const char *const fixed_attributes[] = {
    [ATTRIBUTE_HEALTH] = "health",
    [ATTRIBUTE_MAX_HEALTH] = "max_health",
    [ATTRIBUTE_SPEED] = "speed",
    [ATTRIBUTE_SIZE] = "size",
    [ATTRIBUTE_SHIELD] = "shield",
    [ATTRIBUTE_DAMAGE_DEALT] = "damage_dealt",
    [ATTRIBUTE_DAMAGE_TAKEN] = "damage_taken",
};

static const KitTag fixed_tags[] = {
    [TAG_STATUS] = {"status", -1},
    [TAG_STUNNED] = {"status.stunned", TAG_STATUS},
    [TAG_ROOTED] = {"status.rooted", TAG_STATUS},
    [TAG_INVULNERABLE] = {"status.invulnerable", TAG_STATUS},
};

static int find_name(const Names *names, const char *name)
{
    for (int id = 0; id < names->count; id++) {
        if (strcmp(names->items[id], name) == 0) {
            return id;
        }
    }
    return -1;
}

static int intern(Names *names, const char *name)
{
    int id = find_name(names, name);
    if (id < 0) {
        id = names->count++;
        names->items[id] = name;
    }
    return id;
}

static int kit_index(Gameplay *world, const Kit *kit)
{
    for (int index = 0; index < world->kit_count; index++) {
        if (world->bindings[index].kit == kit) {
            return index;
        }
    }
    assert(world->kit_count < GAMEPLAY_MAX_KITS);
    world->bindings[world->kit_count].kit = kit;
    return world->kit_count++;
}

static void make_name_tables(Gameplay *world, Region *region)
{
    size_t attributes = COUNT_OF(fixed_attributes);
    size_t tags = COUNT_OF(fixed_tags);
    size_t cues = 0;
    for (int index = 0; index < world->kit_count; index++) {
        const Kit *kit = world->bindings[index].kit;
        attributes += kit->attribute_count;
        tags += kit->tag_count;
        cues += kit->cue_count;
    }
    world->attribute_names.items = REGION_ARRAY(region, const char *, attributes);
    world->tag_names.items = REGION_ARRAY(region, const char *, tags);
    world->tag_parents = REGION_ARRAY(region, int16_t, tags);
    world->cue_names.items = REGION_ARRAY(region, const char *, cues);
    world->cues_playing = REGION_ARRAY(region, uint16_t, cues);
    for (int index = 0; index < world->kit_count; index++) {
        world->bindings[index].attributes = REGION_ARRAY(region, const KitAttribute *, attributes);
    }

    for (size_t id = 0; id < COUNT_OF(fixed_attributes); id++) {
        intern(&world->attribute_names, fixed_attributes[id]);
    }
    for (size_t id = 0; id < COUNT_OF(fixed_tags); id++) {
        intern(&world->tag_names, fixed_tags[id].name);
        world->tag_parents[id] = fixed_tags[id].parent;
    }
}

static void bind_kit(Gameplay *world, Binding *binding)
{
    const Kit *kit = binding->kit;
    for (int i = 0; i < kit->attribute_count; i++) {
        int id = intern(&world->attribute_names, kit->attributes[i].name);
        binding->attribute_ids[i] = id;
        binding->attributes[id] = &kit->attributes[i];
    }
    for (int i = 0; i < kit->tag_count; i++) {
        int id = intern(&world->tag_names, kit->tags[i].name);
        int parent = kit->tags[i].parent;
        binding->tag_ids[i] = id;
        world->tag_parents[id] = parent < 0 ? -1 : binding->tag_ids[parent];
    }
    for (int i = 0; i < kit->cue_count; i++) {
        binding->cue_ids[i] = intern(&world->cue_names, kit->cues[i].name);
    }
}

static void make_actor(Gameplay *world, Region *region, Actor *actor)
{
    actor->binding = &world->bindings[actor->kit_index];
    actor->kit = actor->binding->kit;
    actor->level = 1;
    actor->due = TICK_NEVER;
    actor->abilities = REGION_ARRAY(region, AbilityState, actor->kit->ability_count);
    actor->tags = REGION_ARRAY(region, TagCount, world->tag_names.count);
    actor->attributes = REGION_ARRAY(region, AttributeState, world->attribute_names.count);
    for (int id = 0; id < world->attribute_names.count; id++) {
        actor->attributes[id].scale = 1;
    }
    attributes_reset(world, actor);
}

Gameplay *gameplay_create(Region *region, const Kit *const *kits, int actor_count, uint64_t seed)
{
    assert(actor_count >= 0 && actor_count <= GAMEPLAY_MAX_ACTORS);
    Gameplay *world = REGION_NEW(region, Gameplay);
    world->due = TICK_NEVER;
    world->wall_due = TICK_NEVER;
    world->random = random_from(seed, hash_text(HASH_START, "gameplay"));
    world_make_events(world, region, actor_count);
    world->bindings = REGION_ARRAY(region, Binding, min_int(actor_count, GAMEPLAY_MAX_KITS));
    world->actors = REGION_ARRAY(region, Actor, actor_count);
    world->actor_count = actor_count;
    world->jobs = REGION_RESERVE(region, Job, WORLD_MAX_JOBS);
    ActiveEffect *effects =
        REGION_RESERVE(region, ActiveEffect, actor_count * GAMEPLAY_MAX_EFFECTS);
    ActiveCue *cues = REGION_RESERVE(region, ActiveCue, actor_count * GAMEPLAY_MAX_CUES);
    for (int i = 0; i < actor_count; i++) {
        world->actors[i].index = i;
        world->actors[i].effects = &effects[i * GAMEPLAY_MAX_EFFECTS];
        world->actors[i].cues = &cues[i * GAMEPLAY_MAX_CUES];
        world->actors[i].kit_index = kit_index(world, kits[i]);
    }

    make_name_tables(world, region);
    for (int i = 0; i < world->kit_count; i++) {
        bind_kit(world, &world->bindings[i]);
    }
    for (int i = 0; i < actor_count; i++) {
        make_actor(world, region, &world->actors[i]);
    }
    return world;
}

int gameplay_find_attribute(const Gameplay *world, const char *name)
{
    return find_name(&world->attribute_names, name);
}

int gameplay_find_tag(const Gameplay *world, const char *name)
{
    return find_name(&world->tag_names, name);
}
