#include "server/replicas.h"

bool server_is_replica(const Server *server)
{
    (void)server;
    return false;
}

void room_offer(Server *server, const RoomKind *kind, const char *id)
{
    (void)server;
    (void)kind;
    (void)id;
}

void room_adoption_ended(Server *server, const RoomKind *kind, const char *id, bool try_again)
{
    (void)server;
    (void)kind;
    (void)id;
    (void)try_again;
}
