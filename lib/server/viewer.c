/* Serves the viewer's embedded files. Any other path is one of its pages. */
#include <inttypes.h>

#include "base/hash.h"
#include "base/memory.h"
#include "server/state.h"

#define HTML "text/html; charset=utf-8"

extern const EmbeddedFolder viewer_files;

static const char stand_in[] =
    "<!doctype html>\n<html lang=\"en\">\n<title>Fracas</title>\n<h1>Fracas</h1>\n"
    "<p>This service was built without the viewer; <code>make</code> builds it in. "
    "<a href=\"/openapi.json\">openapi.json</a> describes the API.</p>\n</html>\n";

static const char *content_type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", HTML},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ico", "image/x-icon"},
        {".woff2", "font/woff2"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcmp(extension, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

uint64_t *viewer_hash_files(void)
{
    uint64_t *hashes = NEW_ARRAY(uint64_t, viewer_files.count);
    for (size_t i = 0; i < viewer_files.count; i++) {
        hashes[i] = hash_bytes(HASH_START, viewer_files.files[i].data, viewer_files.files[i].size);
    }
    return hashes;
}

/* Each sibling that is not on this origin, by HTTP and by WebSocket. */
static const char *sibling_sources(Request *request)
{
    const char *sources = "";
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        Span origin;
        Host host;
        if (syntax_origin(span_of(origins_service_url(request, id)), &origin, &host)) {
            int size = (int)(origin.size - strlen("http"));
            const char *rest = origin.start + strlen("http");
            sources = region_format(&request->region, "%s http%.*s ws%.*s", sources, size, rest,
                                    size, rest);
        }
    }
    return sources;
}

static void serve_file(Request *request, const EmbeddedFile *file)
{
    uint64_t hash = request->server->viewer_hashes[file - viewer_files.files];
    const char *tag = region_format(&request->region, "\"%016" PRIx64 "\"", hash);
    const char *held = request_header(request, "If-None-Match");
    reply_fixed(request, content_type_of(file->path),
                (Bytes){(const uint8_t *)file->data, file->size});
    if (held && strstr(held, tag)) {
        request->reply.status = 304;
    }
    reply_header(request, "ETag", "%s", tag);
    reply_header(request, "Cache-Control", "no-cache");
}

static void show_page(Request *request)
{
    const EmbeddedFile *file = embedded_find(&viewer_files, request->raw_path + 1);
    if (!file) {
        file = embedded_find(&viewer_files, "index.html");
    }
    if (file) {
        serve_file(request, file);
    } else {
        buffer_append_text(reply_bytes(request, 200, HTML), stand_in);
    }
    reply_header(request, "Referrer-Policy", "no-referrer");
    reply_header(request, "Content-Security-Policy",
                 "default-src 'self'; connect-src 'self'%s; img-src 'self' data: blob:; "
                 "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
                 sibling_sources(request));
}

const Route viewer_route = {HTTP_GET, "/", ACCESS_PUBLIC, show_page};
