/* A load test as its author wrote it. api/load-scenario.json describes the JSON. */
#pragma once

#include "ramp.h"
#include "server/server.h"
#include "tally.h"
#include "template.h"

enum {
    MAX_JOBS = 16,
    MAX_CALLS = 64,
    MAX_SAVED = 64,
};

typedef struct {
    const char *figure;
    double at_least;
    double at_most;
    bool has_least;
    bool has_most;
} Threshold;

typedef struct {
    Threshold *items;
    int count;
} Thresholds;

typedef struct {
    const char *name;
    const char *member; /* Of the reply. */
    int blank;          /* The name's place among the scenario's. */
} Saving;

typedef struct {
    const char *name;
    double weight;
    ServiceId service;
    const char *method;
    const char *path;
    const json_t *body;
    const char *token; /* NULL for the operator key, and empty for nothing. */
    int *statuses;     /* None for any 2xx. */
    int status_count;
    const char *outcome; /* The `status` that the reply of a plan must have. */
    Saving *savings;
    int saving_count;

    const TemplatePiece *path_template;
    const TemplatePiece *body_template;  /* May be NULL. */
    const TemplatePiece *token_template; /* May be NULL. */
} CallScript;

typedef enum {
    JOB_REQUESTS,
    JOB_PLANS,
    JOB_MATCHES,
    JOB_SPECTATORS,
    JOB_PLAYERS,
    JOB_TRAINEES,
    JOB_TYPE_COUNT,
} JobType;

extern const char *const job_type_names[JOB_TYPE_COUNT];
extern const Measures job_type_measures[JOB_TYPE_COUNT];

typedef struct {
    const char *name;
    JobType type;
    Ramp ramp; /* Requests a second, or members. */
    Thresholds thresholds;

    /* Requests and plans. */
    int is_random;
    int connections;
    CallScript *calls;
    int call_count;

    /* The others, which have members. */
    double stay_seconds; /* 0 is for as long as there is something to stay for. */
    CallScript call;     /* Creates a match or a session, or names a stream. */
    const char *matches; /* The name of a job, or NULL. */
    int matches_job;
    const char *queue;
    int is_json;
    int uses_udp;
} JobScript;

typedef struct {
    const char *schema;
    int version;
    const char *name;
    const char *description;
    double seconds;
    double timeout_seconds;
    double settle_seconds;
    uint64_t seed;
    CallScript *setup;
    int setup_count;
    JobScript *jobs;
    int job_count;
    CallScript *teardown;
    int teardown_count;
    Thresholds service_thresholds[SERVICE_COUNT];

    /* What a blank may name: the saved values, and after them the jobs of matches. */
    const char *blank_names[MAX_SAVED + MAX_JOBS];
    int blank_jobs[MAX_SAVED + MAX_JOBS];
    int blank_count;
    int saved_count;
    bool uses_service[SERVICE_COUNT];
} Scenario;

/* Fills a zeroed scenario, which borrows from the document. */
bool scenario_read(const json_t *document, Scenario *scenario, Region *region, Fault *fault);

/* Multiplies each rate and count, and stretches the run and its ramps to that length. */
void scenario_resize(Scenario *scenario, double scale, double seconds);
