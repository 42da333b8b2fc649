#include "server/metrics.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/stat.h>

#define DESCRIPTORS "/proc/self/fd"

static const double bounds[HISTOGRAM_BOUNDS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10,
};

void metrics_describe(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_gauge(Buffer *out, const char *name, const char *help, double value)
{
    metrics_describe(out, name, "gauge", help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

void metrics_counter(Buffer *out, const char *name, const char *help, uint64_t value)
{
    metrics_describe(out, name, "counter", help);
    buffer_printf(out, "%s %" PRIu64 "\n", name, value);
}

/* Since Linux 6.2 the folder's size is the count, which spares the loop a walk through it. */
static long count_descriptors(void)
{
    struct stat status;
    if (stat(DESCRIPTORS, &status) == 0 && status.st_size > 0) {
        return status.st_size;
    }
    DIR *folder = opendir(DESCRIPTORS);
    if (!folder) {
        return 0;
    }
    long count = -1; /* The walk has one of its own. */
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}

void metrics_descriptors(Buffer *out)
{
    long count = count_descriptors();
    if (count > 0) {
        metrics_gauge(out, "process_open_fds", "Open file descriptors.", (double)count);
    }
}

void histogram_add(Histogram *histogram, double seconds)
{
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && seconds > bounds[bucket]) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->sum += seconds;
}

void metrics_histogram(Buffer *out, const char *name, const char *labels,
                       const Histogram *histogram)
{
    const char *comma = *labels ? "," : "";
    uint64_t count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        buffer_printf(out, "%s_bucket{%s%sle=\"%g\"} %" PRIu64 "\n", name, labels, comma, bounds[i],
                      count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    buffer_printf(out, "%s_bucket{%s%sle=\"+Inf\"} %" PRIu64 "\n", name, labels, comma, count);

    const char *open = *labels ? "{" : "";
    const char *close = *labels ? "}" : "";
    buffer_printf(out, "%s_sum%s%s%s %.15g\n", name, open, labels, close, histogram->sum);
    buffer_printf(out, "%s_count%s%s%s %" PRIu64 "\n", name, open, labels, close, count);
}
