/* GET /v1/matches/{id}/players/{seat}: the inside of a player, for the debug panel. */
#include "arena/arena.h"
#include "base/text.h"
#include "document.h"
#include "gameplay/inspect.h"
#include "handlers.h"
#include "lookup.h"

static void write_index(JsonWriter *writer, const char *key, int index)
{
    if (index < 0) {
        json_write_null(writer, key);
    } else {
        json_write_int(writer, key, index);
    }
}

static void write_time_until(JsonWriter *writer, const char *key, const Gameplay *world, Tick tick)
{
    json_write_seconds(writer, key,
                       tick == TICK_NEVER ? TICK_NEVER : max_int(tick - gameplay_now(world), 0));
}

static void write_modifiers(JsonWriter *writer, const Gameplay *world, int seat, int attribute)
{
    ModifierView modifiers[INSPECT_MAX_MODIFIERS];
    int count = inspect_modifiers(world, seat, attribute, modifiers);
    json_begin_array(writer, "modifiers");
    for (int i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "effect", modifiers[i].effect->name);
        json_write_text(writer, "op", modifier_op_names[modifiers[i].op]);
        json_write_double(writer, "value", modifiers[i].value);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_attributes(JsonWriter *writer, const Gameplay *world, int seat)
{
    json_begin_array(writer, "attributes");
    for (int i = 0; i < gameplay_kit(world, seat)->attribute_count; i++) {
        AttributeView attribute = inspect_attribute(world, seat, i);
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", attribute.name);
        json_write_double(writer, "base", attribute.base);
        json_write_double(writer, "current", attribute.current);
        json_write_double(writer, "scale", attribute.scale);
        write_modifiers(writer, world, seat, i);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_tags(JsonWriter *writer, const Gameplay *world, int seat)
{
    TagView tags[INSPECT_MAX_TAGS];
    int count = inspect_tags(world, seat, tags);
    json_begin_array(writer, "tags");
    for (int i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", tags[i].name);
        json_write_int(writer, "count", tags[i].count);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_effects(JsonWriter *writer, const Gameplay *world, int seat)
{
    EffectView effects[GAMEPLAY_MAX_EFFECTS];
    int count = inspect_effects(world, seat, effects);
    json_begin_array(writer, "effects");
    for (int i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", effects[i].effect->name);
        write_index(writer, "source", effects[i].source);
        json_write_int(writer, "stacks", effects[i].stacks);
        write_time_until(writer, "seconds_left", world, effects[i].ends);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static int slot_of(const Kit *kit, int ability)
{
    for (int slot = 0; slot < kit->slots.count; slot++) {
        if (kit->slots.items[slot].index == ability) {
            return slot;
        }
    }
    return -1;
}

static void write_abilities(JsonWriter *writer, const Gameplay *world, int seat)
{
    const Kit *kit = gameplay_kit(world, seat);
    json_begin_array(writer, "abilities");
    for (int i = 0; i < kit->ability_count; i++) {
        AbilityView ability = inspect_ability(world, seat, i);
        Refusal refusal = gameplay_can_activate(world, seat, i);
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", kit->abilities[i].name);
        write_index(writer, "slot", slot_of(kit, i));
        json_write_bool(writer, "casting", ability.casting);
        json_write_bool(writer, "running", ability.running);
        json_write_seconds(writer, "cooldown", kit->abilities[i].cooldown);
        write_time_until(writer, "cooldown_left", world, ability.ready);
        json_write_text(writer, "refusal", refusal ? refusal_names[refusal] : NULL);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_player(JsonWriter *writer, const Game *game, int seat)
{
    const Gameplay *world = game->hosted->arena->gameplay;
    const TeamConfig *team = &game->setup.config.teams[game->setup.players[seat].team];
    json_begin_object(writer, NULL);
    document_write_player_members(writer, game, seat);
    json_write_text(writer, "kit", team->kit_name);
    json_write_int(writer, "tick", game->hosted->tick);
    json_write_bool(writer, "alive", gameplay_alive(world, seat));
    json_write_int(writer, "level", gameplay_level(world, seat));
    json_write_double(writer, "experience", gameplay_experience(world, seat));
    write_attributes(writer, world, seat);
    write_tags(writer, world, seat);
    write_effects(writer, world, seat);
    write_abilities(writer, world, seat);
    json_end_object(writer);
}

void inspect_player(Request *request)
{
    const Game *game = lookup_check_query(request) ? lookup_require_hosted_game(request) : NULL;
    if (!game) {
        return;
    }
    const char *text = request_parameter(request, "seat");
    int64_t seat = text_to_number(text);
    if (seat < 0 || seat >= game->setup.player_count) {
        reply_problem(request, 404, "There is no seat \"%s\". This match has the seats 0 to %d.",
                      text, game->setup.player_count - 1);
        return;
    }
    write_player(reply_json(request, 200), game, (int)seat);
}
