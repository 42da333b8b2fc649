/* The calls that a scenario writes down: filling their blanks, sending and judging them. */
#pragma once

#include "trial.h"

/* Gives the text, which lasts until `out` changes. */
const char *errand_fill(Trial *trial, const TemplatePiece *template, Buffer *out);

typedef struct {
    const CallScript *script;
    double seconds;
    const char *token; /* In place of the script's. May be NULL. */
    bool reads_reply;  /* Otherwise only enough is kept to quote an error. */
} Errand;

void errand_send(Trial *trial, Errand errand, AnswerHandler *done, void *context);

typedef struct {
    char text[128];
    char example[256];
} Complaint;

/* Why `what` failed: its status and the problem's detail, or why there was no reply. */
Complaint complaint_about(const char *what, const Answer *answer);

/* Whether the answer is what the script expects, and otherwise why not. */
bool errand_judge(const CallScript *script, const Answer *answer, Complaint *complaint);
