/* fracas-trainer: the aim trainer. */
#include "expiry.h"
#include "handlers.h"
#include "options.h"
#include "player_data.h"
#include "server/notice_follower.h"
#include "session_archive.h"
#include "session_room.h"

extern const EmbeddedFolder trainer_migrations;

static const Route routes[] = {
    {HTTP_GET, "/v1/modes", ACCESS_PUBLIC, list_modes},
    {HTTP_POST, "/v1/modes", ACCESS_PLAYER, create_mode},
    {HTTP_GET, "/v1/modes/{name}", ACCESS_PUBLIC, show_mode},
    {HTTP_PUT, "/v1/modes/{name}", ACCESS_PLAYER, put_mode},
    {HTTP_DELETE, "/v1/modes/{name}", ACCESS_PLAYER, delete_mode},
    {HTTP_POST, "/v1/simulations", ACCESS_PLAYER, simulate},

    {HTTP_POST, "/v1/sessions", ACCESS_PLAYER, create_session},
    {HTTP_GET, "/v1/sessions", ACCESS_PUBLIC, list_sessions},
    {HTTP_GET, "/v1/sessions/{id}", ACCESS_PUBLIC, show_session},
    {HTTP_POST, "/v1/sessions/{id}/pause", ACCESS_PLAYER, pause_session, .takes_no_body = true},
    {HTTP_POST, "/v1/sessions/{id}/resume", ACCESS_PLAYER, resume_session, .takes_no_body = true},
    {HTTP_POST, "/v1/sessions/{id}/end", ACCESS_PLAYER, end_session, .takes_no_body = true},
    {HTTP_POST, "/v1/sessions/{id}/inputs", ACCESS_PLAYER, post_session_inputs},
    {HTTP_STREAM, "/v1/sessions/{id}/stream", ACCESS_PUBLIC, watch_session},
    {HTTP_GET, "/v1/sessions/{id}/areas", ACCESS_PUBLIC, show_session_areas},
    {HTTP_GET, "/v1/sessions/{id}/replay", ACCESS_PUBLIC, download_session_replay},
    {HTTP_POST, "/v1/sessions/{id}/verify", ACCESS_PLAYER, verify_session, .takes_no_body = true},

    {HTTP_GET, "/v1/trainees", ACCESS_PUBLIC, list_trainees},
    {HTTP_GET, "/v1/trainees/{id}", ACCESS_PUBLIC, show_trainee},
    {HTTP_GET, "/v1/trainees/{id}/history", ACCESS_PUBLIC, list_trainee_history},
    {HTTP_GET, "/v1/trainees/{id}/history.csv", ACCESS_PUBLIC, export_trainee_history},
    {HTTP_GET, "/v1/trainees/{id}/export", ACCESS_OPERATOR, export_trainee},
    {HTTP_GET, "/v1/trainees/{id}/bests", ACCESS_PUBLIC, list_trainee_bests},
    {HTTP_GET, "/v1/trainees/{id}/learning/{mode}", ACCESS_PUBLIC, show_learning},
    {HTTP_DELETE, "/v1/trainees/{id}/learning/{mode}", ACCESS_PLAYER, reset_learning},
    {HTTP_GET, "/v1/high-scores", ACCESS_PUBLIC, list_score_boards},
    {HTTP_GET, "/v1/high-scores/{board}", ACCESS_PUBLIC, list_high_scores},

    {HTTP_POST, "/v1/songs", ACCESS_PLAYER, upload_song, &trainer_options.max_song_bytes,
     .takes_query = true},
    {HTTP_GET, "/v1/songs", ACCESS_PUBLIC, list_songs},
    {HTTP_GET, "/v1/songs/{id}", ACCESS_PUBLIC, show_song},
    {HTTP_DELETE, "/v1/songs/{id}", ACCESS_PLAYER, delete_song},
    {HTTP_GET, "/v1/songs/{id}/audio", ACCESS_PUBLIC, download_song},
    {HTTP_GET, "/v1/songs/{id}/onsets", ACCESS_PUBLIC, choose_onsets},
};

static const RoomRoute room_routes[] = {
    {"/v1/sessions/{id}", &session_kind},
};

static bool start(Server *server, Fault *fault)
{
    retention_start(server, &session_expiry, trainer_options.retention_days);
    return session_archive_start(server, fault) && player_data_start(server, fault);
}

static void stop(Server *server)
{
    notice_follower_stop(server);
    session_archive_stop(server);
    retention_stop();
}

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_TRAINER,
        .summary = "Serves the aim trainer.",
        .routes = routes,
        .route_count = COUNT_OF(routes),
        .room_routes = room_routes,
        .room_route_count = COUNT_OF(room_routes),
        .migrations = &trainer_migrations,
        .settings = trainer_settings,
        .start = start,
        .stop = stop,
    };
    return server_run(&service, argc, argv);
}
