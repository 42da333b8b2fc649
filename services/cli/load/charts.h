/* Charts of a timeline, as HTML with inline SVG. report_html.c has their styles. */
#pragma once

#include "figures.h"

/* Appends a <figure> for each chart that the timeline has something to show in. */
void charts_write(Buffer *out, const Timeline *timeline, double seconds);
