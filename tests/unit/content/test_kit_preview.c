#include "support/kits.h"

#include "content/kit_preview.h"

static Fault fault;

/* The reply with ' in place of ", or NULL. It lasts until the next call. */
static const char *preview_with(const char *request_text, const char *stored_text)
{
    static char text[1 << 16];
    json_t *request = loose_json(request_text);
    json_t *stored = stored_text ? loose_json(stored_text) : NULL;
    Buffer reply = {0};
    bool done = kit_preview(request, stored, &reply, &fault);
    assert_true(reply.size < sizeof text && done == (reply.size > 0));
    if (done) {
        json_t *parsed = json_parse(buffer_bytes(&reply), JSON_DEFAULT_DEPTH, &fault);
        assert_non_null(parsed);
        json_decref(parsed);
    }
    for (size_t i = 0; i < reply.size; i++) {
        text[i] = reply.data[i] == '"' ? '\'' : reply.data[i];
    }
    text[reply.size] = '\0';
    buffer_free(&reply);
    json_decref(stored);
    json_decref(request);
    return done ? text : NULL;
}

static const char *preview(const char *request)
{
    return preview_with(request, NULL);
}

TEST(haste_holds_for_its_seconds)
{
    const char *reply =
        preview("{'attributes': {'speed': 10}, 'effects': {'haste': {'seconds': 2, 'max_stacks': 2,"
                " 'modifiers': [{'attribute': 'speed', 'op': 'multiply', 'value': 1.5}]}},"
                " 'script': [{'at': 0, 'apply': 'haste'}], 'sample': [1, 3]}");
    assert_contains(reply, "{'samples':[{'at':1,'attributes':{'speed':15},");
    assert_contains(reply, "{'at':3,'attributes':{'speed':10},");
    assert_contains(reply, "{'at':2,'type':'effect_ended','actor':'self','effect':'haste'}");
}

TEST(an_empty_request_is_an_empty_preview)
{
    assert_string_equal(preview("{}"), "{'samples':[],'timeline':[],'overloads':0}");
}

TEST(steps_run_in_order_of_time_and_samples_come_as_asked)
{
    const char *reply = preview("{'attributes': {'health': 10}, 'sample': [2, 0.01],"
                                " 'script': [{'at': 2, 'damage': 3}, {'damage': 1}]}");
    assert_contains(reply, "{'samples':[{'at':2,'attributes':{'health':6},");
    assert_contains(reply, "{'at':0.01,'attributes':{'health':9},");
}

TEST(actions_hit_the_other_actor_and_refusals_give_their_reason)
{
    const char *reply = preview("{'kit': 'default', 'script': [{'activate': 'grenade'},"
                                " {'at': 1, 'activate': 'grenade'}], 'sample': [4]}");
    assert_contains(reply, "'ability':'grenade','reason':'cooldown'");
    assert_contains(reply, "'type':'damage','actor':'other','source':'self','amount':20");
    assert_contains(reply, "'other':{'attributes':{'damage_dealt':1,'damage_taken':1,'health':62,");
    assert_contains(reply, "'cooldowns':{'grenade':4}");
}

TEST(an_aura_heals_its_owner_and_not_the_enemy)
{
    const char *reply = preview("{'kit': 'brawler', 'sample': [5], 'script': [{'damage': 100},"
                                " {'damage': 100, 'actor': 'other'}, {'activate': 'rally'}]}");
    assert_contains(reply, "{'at':5,'attributes':{'damage_dealt':1,'damage_taken':1,'health':60,");
    assert_contains(reply, "'other':{'attributes':{'damage_dealt':1,'damage_taken':1,'health':35,");
}

TEST(every_other_verb_leaves_its_mark)
{
    const char *reply =
        preview("{'kit': 'default', 'script': [{'pickup': 'haste'}, {'at': 1, 'remove': 'haste'},"
                " {'at': 2, 'activate': 'lunge'}, {'at': 2, 'cancel': 'lunge'},"
                " {'at': 3, 'experience': 400}, {'at': 4, 'damage': 999, 'source': 'other'},"
                " {'at': 5, 'spawn': true}, {'at': 5, 'apply': 'shielded'}]}");
    assert_contains(reply, "{'at':1,'type':'effect_ended','actor':'self','source':'self',");
    assert_contains(reply, "{'at':2,'type':'ability_cancelled'");
    assert_contains(reply, "'level':3");
    assert_contains(reply, "{'at':4,'type':'death','actor':'self','source':'other'}");
    assert_contains(reply, "{'at':7.5,'type':'cue_ended','actor':'self','cue':'shield_bubble'}");
}

TEST(a_named_kit_is_the_stored_one_or_else_a_builtin_one)
{
    const char *reply = preview_with("{'kit': 'mine', 'sample': [0]}", "{'attributes': {'x': 4}}");
    assert_contains(reply, "'attributes':{'x':4}");
    assert_null(preview("{'kit': 'brawlr'}"));
    assert_string_equal(fault.pointer, "/kit");
    assert_contains(fault.detail, "Did you mean \"brawler\"");
}

TEST(a_bad_request_is_pointed_at)
{
    const char *cases[][2] = {
        {"[]", ""},
        {"{'kit': 'default', 'effects': {}}", "/effects"},
        {"{'kit': 'default', 'script': [{'apply': 'hast'}]}", "/script/0/apply"},
        {"{'script': [{'at': 1}]}", "/script/0"},
        {"{'script': [{'damage': 1, 'experience': 1}]}", "/script/0"},
        {"{'script': [{'spawn': true, 'source': 'other'}]}", "/script/0/source"},
        {"{'sample': [3601]}", "/sample/0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(preview(cases[i][0]));
        assert_string_equal(fault.pointer, cases[i][1]);
    }
}

TEST(a_preview_that_would_take_too_much_work_is_refused)
{
    assert_non_null(preview("{'sample': [3600]}"));
    assert_null(preview("{'effects': {'e': {'endless': true, 'period': 0.01}},"
                        " 'spawn_effects': ['e'], 'sample': [3600]}"));
    assert_contains(fault.detail, "Shorten it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(haste_holds_for_its_seconds),
        cmocka_unit_test(an_empty_request_is_an_empty_preview),
        cmocka_unit_test(steps_run_in_order_of_time_and_samples_come_as_asked),
        cmocka_unit_test(actions_hit_the_other_actor_and_refusals_give_their_reason),
        cmocka_unit_test(an_aura_heals_its_owner_and_not_the_enemy),
        cmocka_unit_test(every_other_verb_leaves_its_mark),
        cmocka_unit_test(a_named_kit_is_the_stored_one_or_else_a_builtin_one),
        cmocka_unit_test(a_bad_request_is_pointed_at),
        cmocka_unit_test(a_preview_that_would_take_too_much_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
