/* The JSON of a matchmaking queue, and the request for a match that it makes. */
#pragma once

#include "content/match_request.h"
#include "ranking/matchmaker.h"
#include "json/fields.h"

#define USUAL_QUEUE "default"

typedef struct {
    const char *description;
    bool is_open;
    TeamLayout layout;
    const char *rating_pool;
    RatingWindow window;
    bool has_bots;
    bool names_bots; /* Whether the document said so. */
    double fill_seconds;
    int bot_skill; /* For players with a new player's rating. */
    double address_seconds;
    const char *match; /* JSON text: a match request, but for who plays. */
    MatchSource source;
} Queue;

/* Decodes into a zeroed Queue. Of the match, it checks only what the queue has to fill in. */
extern const JsonShape queue_shape;

/* The document of the queue USUAL_QUEUE, until the operator stores another. */
extern const char usual_queue_document[];

bool queue_parse(Bytes text, Region *region, Queue *queue, Fault *fault);

MatchmakerRules queue_matchmaker_rules(const Queue *queue);

typedef struct {
    const char *id;
    const char *name;
    int team;
    double rating;
    int party; /* Those who entered together share it. */
} QueuedPlayer;

/* The skill of the bots that suit these players. */
int queue_bot_skill(const Queue *queue, const QueuedPlayer *players, int count);

/* A new body for POST /v1/matches. A hosted match has an open seat for each player, and a reported
 * one names them. Bots have the other seats. */
json_t *queue_match_request(const Queue *queue, const QueuedPlayer *players, int count);
