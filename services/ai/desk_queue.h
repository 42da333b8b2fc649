/* The inside of a desk, which its three files share. */
#pragma once

#include <sys/queue.h>

#include "desk.h"
#include "server/budget.h"

typedef struct Job Job;
typedef struct Desk Desk;

struct Job {
    const Command *command; /* NULL only shows the desk. */
    Call call;
    void (*finish)(Desk *desk, Job *job); /* On the loop, once; may be NULL. */
    Request *request;
    Stream *stream;    /* That sent it; NULL once that has left. */
    json_t *message;   /* Released with the job. */
    size_t held_bytes; /* The message's share of BUDGET_BUFFERS. */
    bool wants_view;

    bool has_failed;
    Buffer result;
    Buffer view;
    Buffer saved;
    Region region;
    TAILQ_ENTRY(Job) link;
};

/* It outlives its room until the job under way is done. */
struct Desk {
    const DeskKind *kind;
    Server *server;
    Room *room; /* NULL once that has closed. */
    char id[ID_SIZE];
    char *owner; /* A player's id, or NULL. */
    int64_t created_at;

    /* While a job is under way, these are its own. */
    void *state;     /* NULL until it is loaded from the document. */
    Buffer document; /* What is stored, for a kind that is. */
    int64_t revision;
    size_t held_bytes; /* Its share of BUDGET_ROOMS. */
    size_t view_bytes; /* Of the largest view that was made for its streams. */
    bool is_slow;      /* Its last job was too long for a short worker. */

    Buffer view; /* As last published. */
    TAILQ_HEAD(, Job) jobs;
    int job_count;
    Job *current;
    unsigned ticks;
};

Desk *desk_new(const DeskKind *kind, Server *server, const char *id, const char *owner,
               int64_t created_at);
void desk_free(Desk *desk);

/* The whole object that GET gives. */
void desk_write_view(const Desk *desk, Buffer *output);

bool desk_admits(const Desk *desk, Audience audience, Caller caller);

/* NULL, with a fault that suggests a name, when the kind has no such command. */
const Command *desk_find_command(const DeskKind *kind, const char *name, Fault *fault);

/* Takes the job over. It may finish at once, when the queue is full. */
void desk_submit(Desk *desk, Job job);
