/* The AI service. */
#include "desks.h"
#include "domain_cache.h"
#include "flock_room.h"
#include "flocks.h"
#include "options.h"
#include "planner.h"
#include "player_data.h"
#include "server/notice_follower.h"

extern const EmbeddedFolder ai_migrations;

static const Route routes[] = {
    {HTTP_POST, "/v1/plans", ACCESS_PLAYER, create_plan},
    {HTTP_POST, "/v1/plans/batch", ACCESS_OPERATOR, create_plans},

    {HTTP_GET, "/v1/domains", ACCESS_PUBLIC, list_domains},
    {HTTP_POST, "/v1/domains", ACCESS_OPERATOR, create_domain},
    {HTTP_GET, "/v1/domains/{name}", ACCESS_PUBLIC, show_domain},
    {HTTP_PUT, "/v1/domains/{name}", ACCESS_OPERATOR, put_domain},
    {HTTP_DELETE, "/v1/domains/{name}", ACCESS_OPERATOR, delete_domain},

    {HTTP_POST, "/v1/flocks", ACCESS_PLAYER, create_flock},
    {HTTP_GET, "/v1/flocks", ACCESS_PUBLIC, list_flocks},
    {HTTP_GET, "/v1/flocks/{id}", ACCESS_PUBLIC, show_flock},
    {HTTP_DELETE, "/v1/flocks/{id}", ACCESS_PLAYER, delete_flock},
    {HTTP_STREAM, "/v1/flocks/{id}/stream", ACCESS_PUBLIC, watch_flock},
    {HTTP_POST, "/v1/flocks/{id}/input", ACCESS_PLAYER, steer_flock},
    {HTTP_GET, "/v1/flocks/{id}/creatures/{creature}", ACCESS_PUBLIC, inspect_creature},

    {HTTP_POST, "/v1/encounters", ACCESS_PLAYER, create_encounter},
    {HTTP_GET, "/v1/encounters", ACCESS_PUBLIC, list_encounters},
    {HTTP_GET, "/v1/encounters/{id}", ACCESS_PUBLIC, show_encounter},
    {HTTP_DELETE, "/v1/encounters/{id}", ACCESS_PLAYER, delete_encounter},
    {HTTP_STREAM, "/v1/encounters/{id}/stream", ACCESS_PUBLIC, watch_encounter},
    {HTTP_POST, "/v1/encounters/{id}/step", ACCESS_PLAYER, step_encounter},

    {HTTP_POST, "/v1/towns", ACCESS_PLAYER, create_town},
    {HTTP_GET, "/v1/towns", ACCESS_PUBLIC, list_towns},
    {HTTP_GET, "/v1/towns/{id}", ACCESS_PUBLIC, show_town},
    {HTTP_DELETE, "/v1/towns/{id}", ACCESS_PLAYER, delete_town},
    {HTTP_STREAM, "/v1/towns/{id}/stream", ACCESS_PUBLIC, watch_town},
    {HTTP_POST, "/v1/towns/{id}/advance", ACCESS_PLAYER, advance_town},
    {HTTP_POST, "/v1/towns/{id}/speed", ACCESS_PLAYER, set_town_speed},
    {HTTP_POST, "/v1/towns/{id}/events", ACCESS_PLAYER, raise_town_event},
    {HTTP_POST, "/v1/towns/{id}/activities", ACCESS_PLAYER, add_town_activity},
    {HTTP_POST, "/v1/towns/{id}/objects", ACCESS_PLAYER, add_town_object},
    {HTTP_POST, "/v1/towns/{id}/residents", ACCESS_PLAYER, add_resident},
    {HTTP_GET, "/v1/towns/{id}/residents/{resident}", ACCESS_PUBLIC, inspect_resident},
    {HTTP_DELETE, "/v1/towns/{id}/residents/{resident}", ACCESS_PLAYER, remove_resident},
    {HTTP_POST, "/v1/towns/{id}/residents/{resident}/requests", ACCESS_PLAYER, request_of_resident},

    {HTTP_POST, "/v1/maps", ACCESS_PLAYER, create_map},
    {HTTP_GET, "/v1/maps", ACCESS_PUBLIC, list_maps},
    {HTTP_GET, "/v1/maps/{id}", ACCESS_PUBLIC, show_map},
    {HTTP_DELETE, "/v1/maps/{id}", ACCESS_PLAYER, delete_map},
    {HTTP_STREAM, "/v1/maps/{id}/stream", ACCESS_PUBLIC, watch_map},
    {HTTP_POST, "/v1/maps/{id}/locate", ACCESS_PLAYER, locate_on_map},
    {HTTP_POST, "/v1/maps/{id}/paths", ACCESS_PLAYER, find_map_path},
    {HTTP_POST, "/v1/maps/{id}/chases", ACCESS_PLAYER, chase_on_map},
    {HTTP_POST, "/v1/position-queries", ACCESS_PLAYER, query_positions},
    {HTTP_GET, "/v1/position-queries/factors", ACCESS_PUBLIC, list_factors},

    {HTTP_GET, "/v1/owners/{id}/export", ACCESS_OPERATOR, export_owner},
};

static const RoomRoute room_routes[] = {
    {"/v1/flocks/{id}", &flock_kind},
    {"/v1/encounters/{id}", &encounter_kind.room},
    {"/v1/towns/{id}", &town_kind.room},
    {"/v1/maps/{id}", &map_kind.room},
    {"/v1/position-queries", &map_kind.room, queried_map},
};

static bool start(Server *server, Fault *fault)
{
    return domain_cache_start(fault) && player_data_start(server, fault);
}

static void stop(Server *server)
{
    notice_follower_stop(server);
    domain_cache_stop();
}

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_AI,
        .summary = "Serves game AI to any engine.",
        .routes = routes,
        .route_count = COUNT_OF(routes),
        .room_routes = room_routes,
        .room_route_count = COUNT_OF(room_routes),
        .migrations = &ai_migrations,
        .settings = ai_settings,
        .start = start,
        .stop = stop,
    };
    return server_run(&service, argc, argv);
}
