#include "support/unit.h"

#include <errno.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/folder.h"
#include "server/state.h"

static struct {
    const char *folder;
    const char *path;  /* Of something in it. */
    bool is_durable;   /* The folder was synced while that was there. */
    int error_to_give; /* At that sync. */
} watch;

/* The linker takes this in place of the C library's. */
int fsync(int fd)
{
    struct stat synced;
    struct stat watched;
    if (fstat(fd, &synced) != 0 || stat(watch.folder, &watched) != 0 ||
        synced.st_ino != watched.st_ino) {
        return 0;
    }
    watch.is_durable |= access(watch.path, F_OK) == 0;
    errno = watch.error_to_give;
    return watch.error_to_give ? -1 : 0;
}

static const char *new_folder(Region *region)
{
    const char *parent = getenv("TMPDIR");
    char *path = region_format(region, "%s/fracas-test-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(mkdtemp(path));
    return path;
}

static void begin_watching(const char *folder, const char *path, int error_to_give)
{
    watch.folder = folder;
    watch.path = path;
    watch.is_durable = false;
    watch.error_to_give = error_to_give;
}

TEST(each_new_folder_is_synced_into_its_parent)
{
    Region region = {0};
    const char *paths[3] = {new_folder(&region)};
    paths[1] = region_format(&region, "%s/outer", paths[0]);
    paths[2] = region_format(&region, "%s/inner", paths[1]);
    for (int i = 0; i < 2; i++) {
        begin_watching(paths[i], paths[i + 1], 0);
        assert_true(folder_make(paths[2]));
        assert_true(watch.is_durable);
        assert_int_equal(rmdir(paths[2]), 0);
        assert_int_equal(rmdir(paths[1]), 0);
    }
    assert_int_equal(rmdir(paths[0]), 0);
    region_free(&region);
}

TEST(a_secret_is_used_only_once_its_folder_is_synced)
{
    ServerSettings settings = {0};
    settings.data = new_folder(&settings.region);
    const char *secret = region_format(&settings.region, "%s/secret", settings.data);
    Guard guard = {0};
    Fault fault;
    begin_watching(settings.data, secret, EIO);
    assert_false(guard_load_secret(&guard, &settings, &fault));
    assert_true(watch.is_durable);
    assert_contains(fault.detail, strerror(EIO));

    /* EINVAL is the answer of a file system that does not sync folders. */
    const int harmless[] = {0, EINVAL};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        begin_watching(settings.data, secret, harmless[i]);
        assert_true(guard_load_secret(&guard, &settings, &fault));
        assert_true(watch.is_durable);
    }
    assert_int_equal(unlink(secret), 0);
    assert_int_equal(rmdir(settings.data), 0);
    region_free(&settings.region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_new_folder_is_synced_into_its_parent),
        cmocka_unit_test(a_secret_is_used_only_once_its_folder_is_synced),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
