/* Content as the API shows it: with `id`, `name` and `builtin` in front and, for a level, the
 * `round_types` that it fits. A body may have those too, so that what was fetched can be edited and
 * sent back. */
#pragma once

#include "content/catalog.h"

/* An item of a list. */
void entry_write_summary(JsonWriter *writer, ContentKind kind, const Content *content);

void entry_write(JsonWriter *writer, ContentKind kind, const Content *content);

/* As catalog_read, passing over the members that an entry adds. */
const Content *entry_read(ContentKind kind, const char *name, const json_t *entry, Region *region,
                          Fault *fault);
