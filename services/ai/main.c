/* The AI service. */
#include "server/server.h"

extern const EmbeddedFolder ai_migrations;

int main(int argc, char **argv)
{
    const ServiceDefinition service = {
        .id = SERVICE_AI,
        .summary = "Serves game AI to any engine.",
        .migrations = &ai_migrations,
    };
    return server_run(&service, argc, argv);
}
