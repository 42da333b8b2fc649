#include "handlers.h"
#include "identity.h"
#include "lookup.h"
#include "options.h"
#include "ratings.h"
#include "runtime/clock.h"

typedef struct {
    const char *id;
    const char *name;
    int64_t created_at; /* 0 for anyone but a guest. */
} Player;

static const JsonField guest_fields[] = {FIELD_NAME(Player, name, DEFAULT_TEXT("Guest"))};
static const JsonShape guest_shape = SHAPE(Player, guest_fields);

static void write_player_members(JsonWriter *writer, const Player *player)
{
    json_write_text(writer, "id", player->id);
    json_write_text(writer, "name", player->name);
    json_write_bool(writer, "bot", identity_is_bot(player->id));
    if (player->created_at) {
        json_write_time(writer, "created_at", player->created_at);
    } else {
        json_write_null(writer, "created_at");
    }
}

static void write_guest(Request *request, Database *database, void *state)
{
    (void)request;
    const Player *player = state;
    database_run(database, "INSERT INTO players (id, name, created_at) VALUES ($1, $2, $3)",
                 sql_text(player->id), sql_text(player->name), sql_int(player->created_at));
}

static void welcome_guest(Request *request, void *state)
{
    const Player *player = state;
    int64_t seconds = match_options.token_seconds;
    Caller holder = {ROLE_PLAYER, player->id};
    JsonWriter *writer = reply_created(request, "/v1/players/%s", player->id);
    json_begin_object(writer, NULL);
    write_player_members(writer, player);
    json_write_time(writer, "token_expires_at", clock_unix_milliseconds() + seconds * 1000);
    json_write_text(writer, "token", request_sign_token(request, holder, (double)seconds));
    json_end_object(writer);
}

void create_player(Request *request)
{
    Player *player = REQUEST_NEW(request, Player);
    if (request_body(request, &guest_shape, player)) {
        char *id = REGION_ARRAY(request_region(request), char, ID_SIZE);
        id_generate(id);
        player->id = id;
        player->created_at = clock_unix_milliseconds();
        request_write(request, write_guest, welcome_guest, player);
    }
}

static void read_player(Request *request, Database *database, void *state)
{
    (void)state;
    if (!lookup_player(request, database)) {
        return;
    }
    const char *id = request_parameter(request, "id");
    Identity identity = identity_read(database, id);
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    write_player_members(writer, &(Player){id, identity.name, identity.created_at});
    json_begin_array(writer, "ratings");
    for (const Row *row = pool_list_of_player(database, id); row; row = row->next) {
        Pool pool;
        pool_open(database, row_text(row, "name"), &pool);
        ratings_write(writer, &pool, id);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void show_player(Request *request)
{
    request_read(request, read_player, NULL, NULL);
}
