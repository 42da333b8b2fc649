/* fracas-match: matches, their replays, and the content that they are built from. */
#include "announcements.h"
#include "content/catalog.h"
#include "discovery.h"
#include "expiry.h"
#include "handlers.h"
#include "match/replay.h"
#include "match_room.h"
#include "matchmaking.h"
#include "options.h"
#include "play.h"
#include "play_udp.h"
#include "players.h"
#include "queue_handlers.h"
#include "recovery.h"
#include "seats.h"
#include "server/notice_follower.h"

extern const EmbeddedFolder match_migrations;

static const Route routes[] = {
    {HTTP_POST, "/v1/matches", ACCESS_OPERATOR, create_match},
    {HTTP_GET, "/v1/matches", ACCESS_PUBLIC, list_matches},
    {HTTP_GET, "/v1/matches/{id}", ACCESS_PUBLIC, show_match},
    {HTTP_DELETE, "/v1/matches/{id}", ACCESS_OPERATOR, abort_match},
    {HTTP_POST, "/v1/matches/{id}/pause", ACCESS_OPERATOR, pause_match},
    {HTTP_POST, "/v1/matches/{id}/resume", ACCESS_OPERATOR, resume_match, .takes_no_body = true},
    {HTTP_POST, "/v1/matches/{id}/events", ACCESS_REPORTER, post_events},
    {HTTP_GET, "/v1/matches/{id}/directives", ACCESS_PUBLIC, list_directives},
    {HTTP_GET, "/v1/matches/{id}/setup", ACCESS_PUBLIC, show_match_setup},
    {HTTP_STREAM, "/v1/matches/{id}/stream", ACCESS_PUBLIC, watch_match},
    {HTTP_GET, "/v1/matches/{id}/players/{seat}", ACCESS_PUBLIC, inspect_player},
    {HTTP_GET, "/v1/matches/{id}/replay", ACCESS_PUBLIC, download_replay},
    {HTTP_POST, "/v1/replays/verify", ACCESS_OPERATOR, verify_replay,
     &match_options.max_replay_bytes},

    {HTTP_POST, "/v1/lobbies", ACCESS_PLAYER, open_lobby},
    {HTTP_STREAM, "/v1/matches/{id}/play", ACCESS_PLAYER, play_over_websocket},
    {HTTP_POST, "/v1/matches/{id}/udp-tickets", ACCESS_PLAYER, create_udp_ticket},
    {HTTP_POST, "/v1/matches/{id}/seats", ACCESS_PLAYER, take_seat},
    {HTTP_GET, "/v1/matches/{id}/seats/{seat}", ACCESS_PLAYER, show_seat},
    {HTTP_PATCH, "/v1/matches/{id}/seats/{seat}", ACCESS_PLAYER, change_seat},
    {HTTP_DELETE, "/v1/matches/{id}/seats/{seat}", ACCESS_PLAYER, leave_seat},
    {HTTP_POST, "/v1/matches/{id}/start", ACCESS_PLAYER, start_match, .takes_no_body = true},
    {HTTP_GET, "/v1/matches/{id}/invitation", ACCESS_PLAYER, show_invitation},
    {HTTP_GET, "/v1/players/{id}/seats", ACCESS_PLAYER, list_player_seats},

    {HTTP_GET, "/v1/round-types", ACCESS_PUBLIC, list_round_types},

    {HTTP_GET, "/v1/levels", ACCESS_PUBLIC, list_levels},
    {HTTP_POST, "/v1/levels", ACCESS_OPERATOR, create_level},
    {HTTP_GET, "/v1/levels/{name}", ACCESS_PUBLIC, show_level},
    {HTTP_PUT, "/v1/levels/{name}", ACCESS_OPERATOR, put_level},
    {HTTP_DELETE, "/v1/levels/{name}", ACCESS_OPERATOR, delete_level},

    {HTTP_GET, "/v1/playlists", ACCESS_PUBLIC, list_playlists},
    {HTTP_POST, "/v1/playlists", ACCESS_OPERATOR, create_playlist},
    {HTTP_GET, "/v1/playlists/{name}", ACCESS_PUBLIC, show_playlist},
    {HTTP_PUT, "/v1/playlists/{name}", ACCESS_OPERATOR, put_playlist},
    {HTTP_DELETE, "/v1/playlists/{name}", ACCESS_OPERATOR, delete_playlist},

    {HTTP_GET, "/v1/kits", ACCESS_PUBLIC, list_kits},
    {HTTP_POST, "/v1/kits", ACCESS_OPERATOR, create_kit},
    {HTTP_GET, "/v1/kits/{name}", ACCESS_PUBLIC, show_kit},
    {HTTP_PUT, "/v1/kits/{name}", ACCESS_OPERATOR, put_kit},
    {HTTP_DELETE, "/v1/kits/{name}", ACCESS_OPERATOR, delete_kit},
    {HTTP_POST, "/v1/kit-previews", ACCESS_OPERATOR, preview_kit},

    {HTTP_POST, "/v1/players", ACCESS_PUBLIC, create_player},
    {HTTP_GET, "/v1/players", ACCESS_OPERATOR, list_players},
    {HTTP_POST, "/v1/players/refresh", ACCESS_PUBLIC, refresh_player},
    {HTTP_GET, "/v1/players/{id}", ACCESS_PUBLIC, show_player},
    {HTTP_PATCH, "/v1/players/{id}", ACCESS_PLAYER, rename_player},
    {HTTP_DELETE, "/v1/players/{id}", ACCESS_OPERATOR, erase_player},
    {HTTP_POST, "/v1/players/{id}/tokens", ACCESS_OPERATOR, issue_player_token},
    {HTTP_PUT, "/v1/players/{id}/ban", ACCESS_OPERATOR, ban_player},
    {HTTP_DELETE, "/v1/players/{id}/ban", ACCESS_OPERATOR, unban_player},
    {HTTP_GET, "/v1/players/{id}/export", ACCESS_OPERATOR, export_player},

    {HTTP_POST, "/v1/rankings", ACCESS_OPERATOR, rank_teams},
    {HTTP_POST, "/v1/rating-previews", ACCESS_OPERATOR, preview_ratings},
    {HTTP_GET, "/v1/matches/{id}/ratings", ACCESS_PUBLIC, show_match_ratings},
    {HTTP_POST, "/v1/matches/{id}/void", ACCESS_OPERATOR, void_match, .takes_no_body = true},
    {HTTP_GET, "/v1/players/{id}/rating-history", ACCESS_PUBLIC, list_rating_history},
    {HTTP_PUT, "/v1/players/{id}/ratings/{pool}", ACCESS_OPERATOR, set_rating},
    {HTTP_GET, "/v1/leaderboards/ratings/pools", ACCESS_PUBLIC, list_pools},
    {HTTP_GET, "/v1/leaderboards/ratings/pools/{pool}", ACCESS_PUBLIC, show_pool},
    {HTTP_GET, "/v1/leaderboards/ratings/pools/{pool}/players", ACCESS_PUBLIC, list_pool_ratings},
    {HTTP_POST, "/v1/leaderboards/ratings/pools/{pool}/reset", ACCESS_OPERATOR, reset_pool},

    {HTTP_GET, "/v1/leaderboards", ACCESS_PUBLIC, list_boards},
    {HTTP_GET, "/v1/leaderboards/{name}", ACCESS_PUBLIC, show_board},
    {HTTP_PUT, "/v1/leaderboards/{name}", ACCESS_OPERATOR, put_board},
    {HTTP_DELETE, "/v1/leaderboards/{name}", ACCESS_OPERATOR, delete_board},
    {HTTP_GET, "/v1/leaderboards/{name}/seasons", ACCESS_PUBLIC, list_seasons},
    {HTTP_DELETE, "/v1/leaderboards/{name}/seasons/{season}", ACCESS_OPERATOR, delete_season},
    {HTTP_GET, "/v1/leaderboards/{name}/entries", ACCESS_PUBLIC, list_entries},
    {HTTP_POST, "/v1/leaderboards/{name}/scores", ACCESS_OPERATOR, post_score},
    {HTTP_GET, "/v1/leaderboards/{name}/scores/{player}", ACCESS_PUBLIC, show_score},
    {HTTP_DELETE, "/v1/leaderboards/{name}/scores/{player}", ACCESS_OPERATOR, delete_score,
     .takes_query = true},

    {HTTP_GET, "/v1/queues", ACCESS_PUBLIC, list_queues},
    {HTTP_GET, "/v1/queues/{name}", ACCESS_PUBLIC, show_queue},
    {HTTP_PUT, "/v1/queues/{name}", ACCESS_OPERATOR, put_queue},
    {HTTP_DELETE, "/v1/queues/{name}", ACCESS_OPERATOR, delete_queue},
    {HTTP_POST, "/v1/queues/{name}/entries", ACCESS_PLAYER, enter_queue, .takes_no_body = true},
    {HTTP_GET, "/v1/queues/me", ACCESS_PLAYER, show_queue_status},
    {HTTP_DELETE, "/v1/queues/me", ACCESS_PLAYER, leave_queue},
    {HTTP_STREAM, "/v1/queues/me/stream", ACCESS_PLAYER, watch_queue_status},
    {HTTP_POST, "/v1/queues/me/party", ACCESS_PLAYER, join_party},
    {HTTP_DELETE, "/v1/queues/me/party", ACCESS_PLAYER, leave_party},
    {HTTP_DELETE, "/v1/queues/me/party/{player}", ACCESS_PLAYER, remove_party_member},
    {HTTP_POST, "/v1/queues/{name}/matches/{id}/address", ACCESS_REPORTER, post_match_address},
    {HTTP_POST, "/v1/queues/{name}/matches/{id}/ticket-checks", ACCESS_REPORTER,
     check_match_ticket},

    {HTTP_GET, "/v1/webhooks", ACCESS_OPERATOR, list_webhooks},
    {HTTP_POST, "/v1/webhooks/retry", ACCESS_OPERATOR, retry_webhooks, .takes_no_body = true},
    {HTTP_DELETE, "/v1/webhooks/{id}", ACCESS_OPERATOR, discard_webhook},
};

static const RoomRoute room_routes[] = {
    {"/v1/matches/{id}", &match_kind},
};

static bool start(Server *server, Fault *fault)
{
    /* Reading the built-in content takes milliseconds, which no tick should wait for. */
    catalog_builtins(CONTENT_LEVEL);
    matchmaking_start(server);
    retention_start(server, &match_expiry, match_options.retention_days);
    return notice_follower_start(server, (NoticeHabits){0}, fault) &&
           announcements_start(server, fault) && play_udp_start(server, fault) &&
           discovery_start(server, fault) && recovery_run(server, fault);
}

static void stop(Server *server)
{
    notice_follower_stop(server);
    announcements_stop(server);
    matchmaking_stop();
    play_udp_stop();
    discovery_stop();
    recovery_stop();
    retention_stop();
}

static void write_metrics(Server *server, Buffer *out)
{
    announcements_write_metrics(server, out);
    matchmaking_write_metrics(out);
    play_write_metrics(out);
}

int main(int argc, char **argv)
{
    const RulesName rules = rules_name();
    const ServiceDefinition service = {
        .id = SERVICE_MATCH,
        .summary = "Runs matches, and keeps their results, replays, ratings and leaderboards.",
        .routes = routes,
        .route_count = COUNT_OF(routes),
        .room_routes = room_routes,
        .room_route_count = COUNT_OF(room_routes),
        .rules = rules.text,
        .migrations = &match_migrations,
        .settings = match_settings,
        .start = start,
        .stop = stop,
        .write_metrics = write_metrics,
    };
    return server_run(&service, argc, argv);
}
