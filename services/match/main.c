/* fracas-match: matches, their replays, and the content that they are built from. */
#include "archive.h"
#include "handlers.h"
#include "options.h"
#include "runtime/log.h"

extern const EmbeddedFolder match_migrations;

static const Route routes[] = {
    {HTTP_POST, "/v1/matches", ACCESS_OPERATOR, create_match},
    {HTTP_GET, "/v1/matches", ACCESS_PUBLIC, list_matches},
    {HTTP_GET, "/v1/matches/{id}", ACCESS_PUBLIC, show_match},
    {HTTP_DELETE, "/v1/matches/{id}", ACCESS_OPERATOR, abort_match},
    {HTTP_POST, "/v1/matches/{id}/pause", ACCESS_OPERATOR, pause_match},
    {HTTP_POST, "/v1/matches/{id}/resume", ACCESS_OPERATOR, resume_match},
    {HTTP_GET, "/v1/matches/{id}/setup", ACCESS_PUBLIC, show_match_setup},
    {HTTP_STREAM, "/v1/matches/{id}/stream", ACCESS_PUBLIC, watch_match},
    {HTTP_GET, "/v1/matches/{id}/players/{seat}", ACCESS_PUBLIC, inspect_player},
    {HTTP_GET, "/v1/matches/{id}/replay", ACCESS_PUBLIC, download_replay},
    {HTTP_POST, "/v1/replays/verify", ACCESS_OPERATOR, verify_replay,
     &match_options.max_replay_bytes},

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
    {HTTP_GET, "/v1/players/{id}", ACCESS_PUBLIC, show_player},
};

static bool abort_orphans(Database *database, void *context)
{
    (void)context;
    archive_abort_orphans(database);
    return true;
}

static void report_orphans(void *context, const StoreOutcome *outcome)
{
    (void)context;
    if (outcome->status != STORE_OK) {
        log_error("cannot abort the matches that a crash left running",
                  LOG_TEXT("cause", outcome->message));
    }
}

static bool start(Server *server, Fault *fault)
{
    (void)fault;
    /* Reading the built-in content takes milliseconds, which no tick should wait for. */
    catalog_builtins(CONTENT_LEVEL);
    return store_submit(server_store(server), STORE_MUST_KEEP, abort_orphans, report_orphans, NULL);
}

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_MATCH,
        .summary = "Runs matches, and keeps their results and replays.",
        .routes = routes,
        .route_count = COUNT_OF(routes),
        .migrations = &match_migrations,
        .settings = match_settings,
        .start = start,
    };
    return server_run(&service, argc, argv);
}
