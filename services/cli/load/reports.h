/* A run's findings for a terminal, for a program and for a browser. */
#pragma once

#include "findings.h"

void load_report_text(const Findings *findings, Buffer *out);
void load_report_json(const Findings *findings, Buffer *out);

/* One page with no script, which loads nothing. */
void load_report_html(const Findings *findings, Buffer *out);
