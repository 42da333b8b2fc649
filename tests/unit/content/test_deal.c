#include "support/unit.h"

#include "content/deal.h"

enum {
    ROUNDS = 6
};

static int lookups[CONTENT_KIND_COUNT];

static const Content *find_and_count(const void *context, ContentKind kind, const char *name,
                                     Region *region, Fault *fault)
{
    (void)context;
    lookups[kind]++;
    return catalog_find(builtin_catalog, kind, name, region, fault);
}

static Catalog counting_catalog(void)
{
    memset(lookups, 0, sizeof lookups);
    return (Catalog){.find = find_and_count};
}

/* Deals one of its races, which are on two levels in turn. */
static const Content *playlist_of_races(Region *region)
{
    json_t *rounds = json_array();
    for (int i = 0; i < ROUNDS; i++) {
        const char *level = i % 2 ? "garden" : "glacier";
        json_array_append_new(rounds, json_pack("{ssss}", "type", "race", "level", level));
    }
    json_t *document = json_pack("{sbsiso}", "shuffle", true, "count", 1, "rounds", rounds);
    Fault fault;
    const Content *playlist = catalog_read(CONTENT_PLAYLIST, "races", document, region, &fault);
    json_decref(document);
    assert_non_null(playlist);
    return playlist;
}

TEST(undrawn_rounds_are_checked_with_one_reading_of_each_kit_brain_and_level)
{
    Region region = {0};
    Deal deal = {.playlist = playlist_of_races(&region)};
    playlist_order(&deal.playlist->playlist, 1, deal.order);
    json_t *request = json_pack("{s[{ss}{ss}]}", "teams", "kit", "default", "kit", "brawler");
    Fault fault;
    assert_true(deal_check_undrawn(&deal, request, counting_catalog(), &fault));
    assert_int_equal(lookups[CONTENT_KIT], 2);
    assert_int_equal(lookups[CONTENT_BRAIN], 1);
    assert_int_equal(lookups[CONTENT_LEVEL], 2);
    json_decref(request);
    region_free(&region);
}

TEST(a_playlist_is_checked_with_one_reading_of_each_level)
{
    Region region = {0};
    const Playlist *playlist = &playlist_of_races(&region)->playlist;
    Fault fault;
    assert_true(deal_check_levels(playlist, counting_catalog(), &region, &fault));
    assert_int_equal(lookups[CONTENT_LEVEL], 2);
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undrawn_rounds_are_checked_with_one_reading_of_each_kit_brain_and_level),
        cmocka_unit_test(a_playlist_is_checked_with_one_reading_of_each_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
