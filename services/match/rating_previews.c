/* POST /v1/rating-previews: what a result would make of some ratings. Nothing is stored. */
#include "handlers.h"
#include "ranking/rating.h"

typedef struct {
    RatedTeam *teams;
    int team_count;
    int *ranks;
    int rank_count;
    bool has_ranks;
} Preview;

static bool check_ranks(void *object, Region *region, Fault *fault)
{
    Preview *preview = object;
    if (preview->has_ranks) {
        return preview->rank_count == preview->team_count ||
               fault_set(fault, "/ranks", "Expected %d ranks, one for each team, but got %d.",
                         preview->team_count, preview->rank_count);
    }
    preview->ranks = REGION_ARRAY(region, int, preview->team_count);
    for (int i = 0; i < preview->team_count; i++) {
        preview->ranks[i] = i + 1;
    }
    return true;
}

static const JsonField rating_fields[] = {
    FIELD_DOUBLE(Rating, mu, DEFAULT(RATING_NEW_MU)),
    FIELD_DOUBLE(Rating, sigma, RANGE(0, RATING_MAX_SIGMA), DEFAULT(RATING_NEW_SIGMA)),
};
static const JsonShape rating_shape = SHAPE(Rating, rating_fields);

static const JsonField preview_fields[] = {
    FIELD_ARRAY(Preview, teams, team_count,
                FIELD_ARRAY(RatedTeam, players, player_count, ITEM_OBJECT(Rating, &rating_shape),
                            COUNT(1, MAX_RATED_TEAM_SIZE)),
                REQUIRED, COUNT(2, MAX_RATED_TEAMS)),
    FIELD_ARRAY(Preview, ranks, rank_count, ITEM_INT(AT_LEAST(0)), GIVEN(Preview, has_ranks)),
};
static const JsonShape preview_shape = SHAPE(Preview, preview_fields, .check = check_ranks);

static void compute_ratings(Request *request, void *state)
{
    Preview *preview = state;
    if (request_body(request, &preview_shape, preview)) {
        rating_update(preview->teams, preview->ranks, preview->team_count);
        preview->has_ranks = false;
        reply_object(request, &preview_shape, preview);
    }
}

void preview_ratings(Request *request)
{
    request_work(request, LANE_SHORT, compute_ratings, NULL, REQUEST_NEW(request, Preview));
}
