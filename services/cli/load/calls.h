/* Many HTTP calls at once on a libuv loop, over connections that are kept open. */
#pragma once

#include <jansson.h>
#include <uv.h>

#include "runtime/http_client.h"

typedef struct Calls Calls;

typedef struct {
    int status;          /* 0 when no reply came. */
    const char *failure; /* Then, why. */
    const char *body;
} Answer;

typedef void AnswerHandler(void *context, const Answer *answer);

Calls *calls_create(uv_loop_t *loop);

/* No call may be under way. It closes the connections, and is gone after the loop's next turn. */
void calls_destroy(Calls *calls);

/* Copies the call. `done` follows on a later turn of the loop, by the call's time limit. */
void calls_send(Calls *calls, const char *method, HttpCall call, AnswerHandler *done,
                void *context);

static inline bool answer_is_good(const Answer *answer)
{
    return answer->status >= 200 && answer->status < 300;
}

/* Copies a text or a number of the reply, named as "id" or "match.id". Where there is none, it
 * gives false and an empty text. */
bool answer_read(const Answer *answer, const char *member, char *text, size_t capacity);
