#include "fracas/common.h"

#include "base/basics.h"

const char *fracas_version(void)
{
    return FRACAS_VERSION;
}
