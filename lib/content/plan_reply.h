/* Writes the outcome of a search, with its explanation. */
#pragma once

#include "ai/goap/plan.h"
#include "json/writer.h"

typedef struct {
    const GoapDomain *domain;
    const GoapRequest *request; /* With its goals. */
    const GoapPlan *plan;
    double seconds;
    bool explains;
    /* The plan's own will do, but explaining ends the life of its steps. */
    GoapWorkspace workspace;
} PlanReply;

void plan_reply_write(JsonWriter *writer, const PlanReply *reply);
