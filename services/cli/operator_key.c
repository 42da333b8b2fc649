#include "operator_key.h"

#include <stdlib.h>

#include "server/keys.h"

const char *operator_key_find(const char *key_file, Region *region)
{
    const char *variable = getenv("FRACAS_KEY");
    char text[KEY_FILE_SIZE];
    const char *lines = variable && *variable                        ? variable
                        : key_file && keys_read_file(key_file, text) ? text
                                                                     : "";
    Bytes key = keys_take(&lines);
    return key.size ? region_format(region, "%.*s", (int)key.size, (const char *)key.data) : NULL;
}
