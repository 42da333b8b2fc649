/* Results as CSV (RFC 4180) that a spreadsheet opens as it was meant: UTF-8, and text as text. */
#pragma once

#include "session_record.h"

void history_csv_begin(Buffer *out);
void history_csv_add(Buffer *out, const SessionRecord *record);
