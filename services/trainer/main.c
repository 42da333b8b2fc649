/* The trainer service. */
#include "server/server.h"

extern const EmbeddedFolder trainer_migrations;

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_TRAINER,
        .summary = "Serves the aim trainer.",
        .migrations = &trainer_migrations,
    };
    return server_run(&service, argc, argv);
}
