#include "runtime/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/region.h"

bool folder_sync(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == EACCES;
    }
    bool is_synced = fsync(descriptor) == 0 || errno == EINVAL;
    int error = errno;
    close(descriptor);
    errno = error;
    return is_synced;
}

static bool make_one(const char *path, Region *region)
{
    if (mkdir(path, 0700) != 0) {
        return errno == EEXIST;
    }
    return folder_sync(region_format(region, "%s/..", path));
}

bool folder_make(const char *path)
{
    Region region = {0};
    char *steps = region_format(&region, "%s/", path);
    bool is_made = true;
    for (char *slash = strchr(steps + 1, '/'); slash && is_made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        is_made = make_one(steps, &region);
        *slash = '/';
    }
    int error = errno;
    region_free(&region);
    errno = error;
    return is_made;
}
