/* fracas-trainer: the aim trainer. */
#include "handlers.h"
#include "options.h"

extern const EmbeddedFolder trainer_migrations;

static const Route routes[] = {
    {HTTP_GET, "/v1/modes", ACCESS_PUBLIC, list_modes},
    {HTTP_POST, "/v1/modes", ACCESS_PLAYER, create_mode},
    {HTTP_GET, "/v1/modes/{name}", ACCESS_PUBLIC, show_mode},
    {HTTP_PUT, "/v1/modes/{name}", ACCESS_PLAYER, put_mode},
    {HTTP_DELETE, "/v1/modes/{name}", ACCESS_PLAYER, delete_mode},
    {HTTP_POST, "/v1/simulations", ACCESS_PLAYER, simulate},
};

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_TRAINER,
        .summary = "Serves the aim trainer.",
        .routes = routes,
        .route_count = COUNT_OF(routes),
        .migrations = &trainer_migrations,
        .settings = trainer_settings,
    };
    return server_run(&service, argc, argv);
}
