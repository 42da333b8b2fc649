/* How a client ends when it never gets to play. tests/api/play-client.test.mjs has it play. */
#include "support/unit.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "client/client.h"

/* A server on loopback that takes connections and never answers. */
typedef struct {
    int listener;
    char url[64];
    uv_loop_t loop;
    Clients *clients;
    int end_count;
} Scene;

static void open_scene(Scene *scene)
{
    *scene = (Scene){socket(AF_INET, SOCK_STREAM, 0)};
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_true(scene->listener >= 0);
    assert_int_equal(bind(scene->listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(scene->listener, 64), 0);
    assert_int_equal(getsockname(scene->listener, (struct sockaddr *)&address, &size), 0);
    snprintf(scene->url, sizeof scene->url, "http://127.0.0.1:%d", ntohs(address.sin_port));
    uv_loop_init(&scene->loop);
    scene->clients = clients_create(&scene->loop);
}

static void close_scene(Scene *scene)
{
    clients_destroy(scene->clients);
    assert_int_equal(uv_loop_close(&scene->loop), 0);
}

static void count_end(void *context, const char *reason, const char *detail)
{
    (void)detail;
    Scene *scene = context;
    assert_string_equal(reason, "disconnected");
    scene->end_count++;
}

static Client *open_client(Scene *scene, bool uses_udp)
{
    ClientDefinition definition = {scene->url,          "match",         "token", uses_udp,
                                   .on_end = count_end, .context = scene};
    Fault fault;
    Client *client = client_open(scene->clients, definition, &fault);
    assert_non_null(client);
    return client;
}

TEST(a_client_that_is_closed_while_it_connects_leaves_nothing_and_calls_nobody)
{
    Scene scene;
    open_scene(&scene);
    for (int i = 0; i < 8; i++) {
        Client *client = open_client(&scene, i % 2);
        for (int turn = 0; turn < i / 2; turn++) {
            uv_run(&scene.loop, UV_RUN_NOWAIT);
        }
        client_close(client);
    }
    close(scene.listener);
    close_scene(&scene);
    assert_int_equal(scene.end_count, 0);
}

TEST(clients_that_share_a_loop_each_hear_once_that_the_server_has_gone)
{
    Scene scene;
    open_scene(&scene);
    for (int i = 0; i < 8; i++) {
        open_client(&scene, i % 2);
    }
    uv_run(&scene.loop, UV_RUN_NOWAIT);
    close(scene.listener);
    while (scene.end_count < 8) {
        uv_run(&scene.loop, UV_RUN_ONCE);
    }
    close_scene(&scene);
    assert_int_equal(scene.end_count, 8);
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_is_closed_while_it_connects_leaves_nothing_and_calls_nobody),
        cmocka_unit_test(clients_that_share_a_loop_each_hear_once_that_the_server_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
