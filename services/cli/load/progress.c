#include "progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    MOMENTS_TO_A_LINE = 5
};

static void write_job_progress(Buffer *out, const Job *job)
{
    const Figures *figures = &job->timeline.moments[job->timeline.count - 1].figures;
    const Figure *rate = figures_find(figures, "rate");
    const Figure *latency = figures_find(figures, "latency_p99");
    const Figure *gap = figures_find(figures, "gap_p99");
    buffer_printf(out, "%.16s %s%s", job->script->name,
                  figure_text(UNIT_NUMBER, rate ? round(rate->value) : job->present).text,
                  rate ? "/s" : "");
    if (latency) {
        buffer_printf(out, ", p99 %s", figure_text(UNIT_SECONDS, latency->value).text);
    }
    if (gap) {
        buffer_printf(out, ", gap %s", figure_text(UNIT_SECONDS, gap->value).text);
    }
    if (job->total.errors > 0) {
        buffer_printf(out, ", errors %" PRIu64, job->total.errors);
    }
}

void progress_show(void *context, const Trial *trial)
{
    Progress *progress = context;
    if (!progress->is_terminal && (trial->jobs[0].timeline.count - 1) % MOMENTS_TO_A_LINE != 0) {
        return;
    }
    Buffer out = {0};
    if (progress->drawn_lines > 0) {
        buffer_printf(&out, "\x1b[%dF\x1b[J", progress->drawn_lines);
    }
    buffer_printf(&out, "%.0f of %.0f s", trial->moment_at - trial->started_at,
                  trial->scenario->seconds);
    for (int i = 0; i < trial->scenario->job_count; i++) {
        buffer_append_text(&out, progress->is_terminal ? "\n  " : " | ");
        write_job_progress(&out, &trial->jobs[i]);
    }
    fprintf(stderr, "%s\n", buffer_text(&out));
    progress->drawn_lines = progress->is_terminal ? trial->scenario->job_count + 1 : 0;
    buffer_free(&out);
}
