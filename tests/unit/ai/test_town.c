#include "support/unit.h"

#include "content/town.h"
#include "support/quotes.h"
#include "json/parse.h"

static json_t *parse(const char *text)
{
    char copy[2048];
    Fault fault;
    json_t *value = json_parse(
        (Bytes){(const uint8_t *)with_double_quotes(memcpy(copy, text, strlen(text) + 1)),
                strlen(text)},
        JSON_DEFAULT_DEPTH, &fault);
    assert_non_null(value);
    return value;
}

static NamedTown found(const char *request, uint64_t seed)
{
    NamedTown named;
    Fault fault;
    json_t *document = parse(request);
    if (!town_read(document, seed, &named, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    json_decref(document);
    return named;
}

static Errand errand_of(const Town *town, const char *activity)
{
    Fault fault;
    return (Errand){.activity = town_find_activity(town, activity, &fault), .object = TOWN_NONE};
}

static void assert_slots_are_booked_once(const Town *town)
{
    Mask booked[64] = {0};
    for (const Resident *resident = town->residents;
         resident < town->residents + town->resident_count; resident++) {
        if (resident->object != TOWN_NONE) {
            assert_true(resident->slot < town->objects[resident->object].slots);
            assert_false(mask_has(booked[resident->object], resident->slot));
            booked[resident->object] |= mask_of(resident->slot);
        }
    }
    for (int object = 0; object < town->object_count; object++) {
        assert_int_equal(town->objects[object].taken, booked[object]);
    }
}

static bool has_free_remedy(const Town *town, int need)
{
    for (const Activity *activity = town->activities;
         activity < town->activities + town->activity_count; activity++) {
        bool is_remedy = activity->weight > 0 && activity->people == 1 &&
                         activity->effects.rates[need] + town->needs[need].drift > 0;
        for (int i = 0; is_remedy && i < activity->object_count; i++) {
            const TownObject *object = &town->objects[activity->objects[i]];
            if (mask_count(object->taken) < object->slots) {
                return true;
            }
        }
    }
    return false;
}

/* The second village is overcrowded, so that needs do reach their worst. A resident may first have
 * to finish a walk and another remedy. */
TEST(over_a_week_no_slot_is_double_booked_and_no_need_stays_at_its_worst_beside_a_free_remedy)
{
    const char *requests[] = {"{}", "{'residents': 80}"};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        NamedTown named = found(requests[i], i);
        Town *town = &named.town;
        int neglected[80][TOWN_MAX_NEEDS] = {{0}};
        int at_worst = 0;
        for (int minute = 0; minute < 7 * 24 * 60; minute++) {
            town_advance(town, SECONDS_PER_MINUTE);
            assert_slots_are_booked_once(town);
            for (int who = 0; who < town->resident_count; who++) {
                for (int need = 0; need < town->need_count; need++) {
                    bool is_worst = resident_need(town, &town->residents[who], need) == 0;
                    at_worst += is_worst;
                    neglected[who][need] =
                        is_worst && has_free_remedy(town, need) ? neglected[who][need] + 1 : 0;
                    assert_in_range(neglected[who][need], 0, 120);
                }
            }
        }
        assert_int_equal(at_worst > 0, i == 1);
        named_town_free(&named);
    }
}

static Buffer saved_form(const NamedTown *named)
{
    Buffer text = {0};
    town_save(&(JsonWriter){.buffer = &text}, named);
    return text;
}

static void reload(NamedTown *named)
{
    Buffer text = saved_form(named);
    Fault fault;
    json_t *saved = json_parse(buffer_bytes(&text), JSON_DEFAULT_DEPTH, &fault);
    named_town_free(named);
    assert_true(town_load(saved, named, &fault));
    json_decref(saved);
    buffer_free(&text);
}

TEST(a_town_saved_by_a_later_version_asks_for_an_upgrade)
{
    json_t *saved = json_pack("{sisi}", "version", 2, "novelty", 1);
    NamedTown named;
    Fault fault;
    assert_false(town_load(saved, &named, &fault));
    assert_contains(fault.detail, "Upgrade");
    json_decref(saved);
}

TEST(a_town_that_is_saved_and_loaded_along_the_way_ends_as_one_that_is_not)
{
    NamedTown straight = found("{}", 5);
    NamedTown broken = found("{}", 5);
    Errand cheer = errand_of(&straight.town, "cheer");
    cheer.has_place = true;
    for (int leg = 0; leg < 40; leg++) {
        town_advance(&straight.town, 15013);
        town_advance(&broken.town, 7);
        reload(&broken);
        town_advance(&broken.town, 15006);
        if (leg % 7 == 0) {
            town_raise_event(&straight.town, cheer, (Vec2){0, 0}, 20);
            town_raise_event(&broken.town, cheer, (Vec2){0, 0}, 20);
        }
    }
    Buffer one = saved_form(&straight);
    Buffer other = saved_form(&broken);
    assert_string_equal(buffer_text(&one), buffer_text(&other));
    buffer_free(&one);
    buffer_free(&other);
    named_town_free(&straight);
    named_town_free(&broken);
}

TEST(villagers_sleep_at_night_gather_in_company_and_neither_thrash_nor_move_in_lockstep)
{
    NamedTown named = found("{}", 3);
    Town *town = &named.town;
    int sleep = errand_of(town, "sleep").activity;
    int changes = 0;
    int most_at_once = 0;
    int social_minutes = 0;
    int asleep[24] = {0};
    int deserted[18] = {0};
    for (int minute = 0; minute < 3 * 24 * 60; minute++) {
        int before[18];
        for (int who = 0; who < 18; who++) {
            before[who] = town->residents[who].activity;
        }
        town_advance(town, SECONDS_PER_MINUTE);
        int at_once = 0;
        for (int who = 0; who < 18; who++) {
            const Resident *resident = &town->residents[who];
            at_once += resident->activity != before[who];
            asleep[town->now / SECONDS_PER_HOUR % 24] += resident->activity == sleep;
            int people =
                resident->state == RESIDENT_DOING ? town->activities[resident->activity].people : 1;
            social_minutes += people > 1;
            deserted[who] = people > 1 && town->objects[resident->object].gathering_present < people
                                ? deserted[who] + 1
                                : 0;
            assert_in_range(deserted[who], 0, 1);
        }
        changes += at_once;
        most_at_once = max_int(most_at_once, at_once);
    }
    assert_in_range(changes / (3 * 18), 8, 30);
    assert_in_range(most_at_once, 1, 8);
    assert_true(social_minutes > 30);
    assert_true(asleep[3] > 10 * asleep[14] && asleep[3] > 3 * 60 * 15);
    named_town_free(&named);
}

TEST(a_request_interrupts_at_once_and_an_event_reaches_those_nearby_one_by_one)
{
    NamedTown named = found("{}", 4);
    Town *town = &named.town;
    town_advance(town, 4 * SECONDS_PER_HOUR);
    Errand talk = errand_of(town, "talk");
    talk.seconds = SECONDS_PER_HOUR;
    assert_true(town_request(town, &town->residents[0], talk));
    town_advance(town, 50 * SECONDS_PER_MINUTE);
    assert_string_equal(resident_animation(town, &town->residents[0]), "talk");

    Errand shelter = errand_of(town, "shelter");
    assert_int_equal(town_raise_event(town, shelter, (Vec2){500, 0}, 10), 0);
    assert_int_equal(town_raise_event(town, shelter, (Vec2){0, 0}, 100), 18);
    const int waits[] = {60, 130};
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        town_advance(town, waits[i]);
        int reacted = 0;
        for (int who = 0; who < 18; who++) {
            reacted += town->residents[who].activity == shelter.activity;
        }
        assert_in_range(reacted, i ? 18 : 1, i ? 18 : 14);
    }
    named_town_free(&named);
}

TEST(an_id_is_never_given_again_and_a_leaver_frees_their_slot)
{
    NamedTown named =
        found("{'needs': {'rest': {}}, 'activities': {'sit': {'at': 'stool'}}, 'objects': "
              "{'Stool': {'kind': 'stool', 'position': [1, 0]}}, 'residents': 2}",
              1);
    Town *town = &named.town;
    Errand sit = errand_of(town, "sit");
    assert_true(town_request(town, town_find_resident(town, 2), sit));
    assert_false(town_request(town, town_find_resident(town, 1), sit));
    town_remove_resident(town, town_find_resident(town, 2));
    assert_true(town_request(town, town_find_resident(town, 1), sit));
    assert_int_equal(town_add_resident(town, (Vec2){0, 0})->id, 3);
    assert_null(town_find_resident(town, 2));
    named_town_free(&named);
}

TEST(an_activity_added_while_it_runs_is_taken_up_and_a_bad_one_changes_nothing)
{
    NamedTown named = found("{}", 6);
    town_advance(&named.town, SECONDS_PER_HOUR);
    Fault fault;
    json_t *bad = parse("{'name': 'paint', 'at': 'bnech'}");
    json_t *good = parse("{'name': 'paint', 'weight': 9, 'minutes': [300, 300]}");
    assert_false(town_add_row(&named, "activities", bad, &fault));
    assert_string_equal(fault.pointer, "/at");
    assert_contains(fault.detail, "\"bench\"");
    assert_true(town_add_row(&named, "activities", good, &fault));
    assert_false(town_add_row(&named, "activities", good, &fault));
    assert_contains(fault.detail, "already");

    town_advance(&named.town, 2 * SECONDS_PER_HOUR);
    assert_string_equal(resident_animation(&named.town, &named.town.residents[0]), "paint");
    json_decref(bad);
    json_decref(good);
    named_town_free(&named);
}

TEST(a_town_with_no_objects_suggests_none)
{
    NamedTown named;
    Fault fault;
    json_t *request = parse("{'objects': {}, 'activities': {'sit': {'at': 'bench'}}}");
    assert_false(town_read(request, 1, &named, &fault));
    assert_string_equal(fault.pointer, "/activities/sit/at");
    assert_string_equal(fault.detail, "No object is of the kind \"bench\". Add one.");
    json_decref(request);
    named_town_free(&named);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            over_a_week_no_slot_is_double_booked_and_no_need_stays_at_its_worst_beside_a_free_remedy),
        cmocka_unit_test(a_town_saved_by_a_later_version_asks_for_an_upgrade),
        cmocka_unit_test(a_town_that_is_saved_and_loaded_along_the_way_ends_as_one_that_is_not),
        cmocka_unit_test(
            villagers_sleep_at_night_gather_in_company_and_neither_thrash_nor_move_in_lockstep),
        cmocka_unit_test(a_request_interrupts_at_once_and_an_event_reaches_those_nearby_one_by_one),
        cmocka_unit_test(an_id_is_never_given_again_and_a_leaver_frees_their_slot),
        cmocka_unit_test(an_activity_added_while_it_runs_is_taken_up_and_a_bad_one_changes_nothing),
        cmocka_unit_test(a_town_with_no_objects_suggests_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
