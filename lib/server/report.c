/* What /metrics says. */
#include <inttypes.h>
#include <sys/resource.h>

#include "server/state.h"

#define REQUESTS "fracas_requests_total"
#define LATENCY "fracas_request_seconds"
#define LATENESS "fracas_tick_lateness_seconds"

typedef void EndpointWriter(Buffer *out, const Endpoint *endpoint, const char *labels);

static void write_replies(Buffer *out, const Endpoint *endpoint, const char *labels)
{
    for (int i = 0; i < STATUSES_COUNTED && endpoint->replies[i].count > 0; i++) {
        buffer_printf(out, REQUESTS "{%s,status=\"%d\"} %" PRIu64 "\n", labels,
                      endpoint->replies[i].status, endpoint->replies[i].count);
    }
}

static void write_latency(Buffer *out, const Endpoint *endpoint, const char *labels)
{
    if (endpoint->replies[0].count > 0) {
        metrics_histogram(out, LATENCY, labels, &endpoint->latency);
    }
}

static void write_endpoints(Request *request, Buffer *out, EndpointWriter *write)
{
    const Server *server = request->server;
    for (size_t i = 0; i < server->router.count; i++) {
        const Endpoint *endpoint = &server->router.endpoints[i];
        write(out, endpoint,
              region_format(&request->region, "method=\"%s\",route=\"%s\"",
                            http_method_name(endpoint->route->method), endpoint->route->path));
    }
    write(out, &server->viewer, "method=\"GET\",route=\"viewer\"");
    write(out, &server->unmatched, "method=\"any\",route=\"none\"");
}

static void write_live(const Server *server, Buffer *out)
{
    const Rooms *rooms = &server->rooms;
    const Streams *streams = &server->streams;
    metrics_gauge(out, "fracas_connections", "Open connections, streams included.",
                  server->http.connection_count + streams->count);
    metrics_gauge(out, "fracas_streams", "Open streams.", streams->count);
    metrics_counter(out, "fracas_frames_sent_total", "Frames sent, over all streams.",
                    streams->sent_frames);
    metrics_counter(out, "fracas_frames_skipped_total", "Frames that slow clients jumped over.",
                    streams->skipped_frames);

    metrics_describe(out, "fracas_rooms", "gauge", "Live rooms.");
    for (size_t i = 0; i < rooms->kind_count; i++) {
        buffer_printf(out, "fracas_rooms{kind=\"%s\"} %d\n", rooms->kinds[i].kind->name,
                      rooms->kinds[i].count);
    }
    metrics_gauge(out, "fracas_room_bytes", "Memory of the rooms that --max-room-bytes bounds.",
                  (double)budget_used(server, BUDGET_ROOMS));
    metrics_describe(out, LATENESS, "histogram", "How long after its time a room's tick began.");
    metrics_histogram(out, LATENESS, "", &rooms->lateness);
    metrics_counter(out, "fracas_ticks_dropped_total", "Ticks too late to be caught up.",
                    rooms->dropped_ticks);
    metrics_gauge(out, "fracas_tick_load", "The share of time that goes on ticks.",
                  ticker_load(server));
}

static void write_queues(const Server *server, Buffer *out)
{
    metrics_describe(out, "fracas_jobs", "gauge", "Jobs that wait or run.");
    buffer_printf(out, "fracas_jobs{queue=\"short\"} %d\n",
                  workers_pending(server->workers, LANE_SHORT));
    buffer_printf(out, "fracas_jobs{queue=\"long\"} %d\n",
                  workers_pending(server->workers, LANE_LONG));
    buffer_printf(out, "fracas_jobs{queue=\"store\"} %d\n", store_pending(server->store));
    metrics_gauge(out, "fracas_buffered_bytes", "Memory of bodies, replies and frames under way.",
                  (double)budget_used(server, BUDGET_BUFFERS));
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void write_process(Buffer *out)
{
    metrics_describe(out, "fracas_build_info", "gauge", "The version, as a label.");
    buffer_append_text(out, "fracas_build_info{version=\"" FRACAS_VERSION "\"} 1\n");

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    metrics_describe(out, "process_cpu_seconds_total", "counter", "CPU time used.");
    buffer_printf(out, "process_cpu_seconds_total %.6f\n",
                  seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    metrics_descriptors(out);
    size_t resident;
    if (uv_resident_set_memory(&resident) == 0) {
        metrics_gauge(out, "process_resident_memory_bytes", "Memory in use.", (double)resident);
    }
}

void report_metrics(Request *request)
{
    Server *server = request->server;
    Buffer *out = reply_bytes(request, 200, "text/plain; version=0.0.4; charset=utf-8");
    metrics_describe(out, REQUESTS, "counter", "Requests answered.");
    write_endpoints(request, out, write_replies);
    metrics_describe(out, LATENCY, "histogram", "From a request's headers to its reply.");
    write_endpoints(request, out, write_latency);
    write_live(server, out);
    write_queues(server, out);
    write_process(out);
    if (server->cluster) {
        cluster_write_metrics(server->cluster, out);
    }
    if (server->service->write_metrics) {
        server->service->write_metrics(server, out);
    }
}
