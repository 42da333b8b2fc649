/* The AI service. */
#include "flocks.h"
#include "options.h"

extern const EmbeddedFolder ai_migrations;

static const Route routes[] = {
    {HTTP_POST, "/v1/flocks", ACCESS_PLAYER, create_flock},
    {HTTP_GET, "/v1/flocks", ACCESS_PUBLIC, list_flocks},
    {HTTP_GET, "/v1/flocks/{id}", ACCESS_PUBLIC, show_flock},
    {HTTP_DELETE, "/v1/flocks/{id}", ACCESS_PLAYER, delete_flock},
    {HTTP_STREAM, "/v1/flocks/{id}/stream", ACCESS_PUBLIC, watch_flock},
    {HTTP_POST, "/v1/flocks/{id}/input", ACCESS_PLAYER, steer_flock},
    {HTTP_GET, "/v1/flocks/{id}/creatures/{creature}", ACCESS_PUBLIC, inspect_creature},
};

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_AI,
        .summary = "Serves game AI to any engine.",
        .routes = routes,
        .route_count = COUNT_OF(routes),
        .migrations = &ai_migrations,
        .settings = ai_settings,
    };
    return server_run(&service, argc, argv);
}
