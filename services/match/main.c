/* The match service. */
#include "server/server.h"

extern const EmbeddedFolder match_migrations;

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_MATCH,
        .summary = "Serves matches, rounds, ranking and replays.",
        .migrations = &match_migrations,
    };
    return server_run(&service, argc, argv);
}
