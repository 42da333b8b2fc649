#include "errands.h"

#include <inttypes.h>

#include "matches.h"

enum {
    QUOTED_BYTES = 2048,
    READ_BYTES = 4 << 20,
};

static const char *named_value(Trial *trial, int blank)
{
    const Scenario *scenario = trial->scenario;
    return blank < scenario->saved_count
               ? trial->saved[blank]
               : matches_any_id(&trial->jobs[scenario->blank_jobs[blank]]);
}

const char *errand_fill(Trial *trial, const TemplatePiece *template, Buffer *out)
{
    for (const TemplatePiece *piece = template; piece; piece = piece->next) {
        buffer_append(out, piece->text.data, piece->text.size);
        if (piece->blank == BLANK_COUNT) {
            buffer_printf(out, "%" PRId64, trial->count);
        } else if (piece->blank == BLANK_RANDOM) {
            buffer_printf(out, "%d", random_below(&trial->random, piece->number));
        } else if (piece->blank == BLANK_NAMED) {
            buffer_append_text(out, named_value(trial, piece->number));
        }
    }
    return buffer_text(out);
}

void errand_send(Trial *trial, Errand errand, AnswerHandler *done, void *context)
{
    const CallScript *script = errand.script;
    Buffer url = {0};
    Buffer body = {0};
    Buffer token = {0};
    trial->count++;
    buffer_append_text(&url, trial->deployment->sites[script->service].url);
    HttpCall call = {
        .url = errand_fill(trial, script->path_template, &url),
        .bearer = errand.token ? errand.token : trial->deployment->key,
        .seconds = errand.seconds,
        .max_reply_bytes = errand.reads_reply || script->outcome ? READ_BYTES : QUOTED_BYTES,
    };
    if (script->body_template) {
        call.json = errand_fill(trial, script->body_template, &body);
    }
    if (script->token_template) {
        call.bearer = *script->token ? errand_fill(trial, script->token_template, &token) : NULL;
    }
    calls_send(trial->calls, script->method, call, done, context);
    buffer_free(&url);
    buffer_free(&body);
    buffer_free(&token);
}

Complaint complaint_about(const char *what, const Answer *answer)
{
    Complaint complaint = {0};
    if (answer->status == 0) {
        snprintf(complaint.text, sizeof complaint.text, "%.72s: %s", what, answer->failure);
        return complaint;
    }
    snprintf(complaint.text, sizeof complaint.text, "%.72s: status %d", what, answer->status);
    char pointer[64];
    int used = answer_read(answer, "pointer", pointer, sizeof pointer)
                   ? snprintf(complaint.example, sizeof complaint.example, "%s: ", pointer)
                   : 0;
    answer_read(answer, "detail", complaint.example + used, sizeof complaint.example - used);
    return complaint;
}

bool errand_judge(const CallScript *script, const Answer *answer, Complaint *complaint)
{
    bool is_expected = script->status_count == 0 && answer_is_good(answer);
    for (int i = 0; i < script->status_count; i++) {
        is_expected |= answer->status == script->statuses[i];
    }
    if (!is_expected) {
        *complaint = complaint_about(script->name, answer);
        return false;
    }
    if (!script->outcome) {
        return true;
    }
    char outcome[24];
    answer_read(answer, "status", outcome, sizeof outcome);
    *complaint = (Complaint){0};
    snprintf(complaint->text, sizeof complaint->text, "%.64s: \"%s\" in place of \"%s\"",
             script->name, outcome, script->outcome);
    return strcmp(outcome, script->outcome) == 0;
}
