#include "deployment.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/http_client.h"
#include "runtime/udp.h"
#include "server/address.h"
#include "server/options.h"
#include "json/parse.h"

static char *part_of(CURLU *parts, CURLUPart part, Region *region)
{
    char *text = NULL;
    curl_url_get(parts, part, &text, CURLU_DEFAULT_PORT);
    char *kept = region_text(region, text ? text : "");
    curl_free(text);
    return kept;
}

static bool is_loopback(const char *host)
{
    Address address;
    return strcmp(host, "localhost") == 0 ||
           (address_parse(host, strlen(host), &address) && address_is_loopback(address));
}

/* `url` may be a path, which is then on the host of --url. */
static bool read_site(const Directions *directions, const char *url, Site *site, Region *region,
                      Fault *fault)
{
    CURLU *parts = curl_url();
    bool is_url = http_client_takes_url(url[0] == '/' ? directions->url : url) &&
                  curl_url_set(parts, CURLUPART_URL, directions->url, 0) == CURLUE_OK &&
                  curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK;
    const char *scheme = part_of(parts, CURLUPART_SCHEME, region);
    char *prefix = part_of(parts, CURLUPART_PATH, region);
    *site = (Site){
        .host = part_of(parts, CURLUPART_HOST, region),
        .prefix = prefix,
        .port = (int)strtol(part_of(parts, CURLUPART_PORT, region), NULL, 10),
        .is_secure = strcmp(scheme, "https") == 0,
    };
    curl_url_cleanup(parts);
    for (char *end = strchr(prefix, '\0'); end > prefix && end[-1] == '/'; end--) {
        end[-1] = '\0';
    }
    site->url = region_format(region, "%s://%s:%d%s", scheme, site->host, site->port, prefix);
    if (!is_url) {
        return fault_set(fault, "", "\"%s\" is not a URL such as http://127.0.0.1:8080.", url);
    }
    return directions->allows_remote || is_loopback(site->host) ||
           fault_set(fault, "",
                     "%s is not on loopback. If it is yours to load, add --allow-remote.",
                     site->url);
}

/* Gives the reply to GET /service, or NULL. */
static json_t *ask_site(const Directions *directions, const Site *site, Region *region,
                        Fault *fault)
{
    HttpCall call = {
        .url = region_format(region, "%s/service", site->url),
        .bearer = directions->key,
        .seconds = directions->timeout_seconds,
        .max_reply_bytes = 1 << 16,
    };
    Buffer body = {0};
    Fault cause;
    int status = http_client_call(call, &body, &cause);
    json_t *reply =
        status == 200 ? json_parse(buffer_bytes(&body), JSON_DEFAULT_DEPTH, fault) : NULL;
    buffer_free(&body);
    const char *role = json_string_value(json_object_get(reply, "role"));
    if (status == 0) {
        fault_set(fault, "", "%s does not answer: %s Is it running?", site->url, cause.detail);
    } else if (status == 401) {
        fault_set(fault, "", "%s does not take this operator key.", site->url);
    } else if (!role || !json_is_string(json_object_get(reply, "name"))) {
        fault_set(fault, "", "%s answered %d, and not as a running Fracas service does.", call.url,
                  status);
    } else if (strcmp(role, "operator") != 0) {
        fault_set(fault, "", "%s needs its operator key. Set FRACAS_KEY, or give --key-file.",
                  site->url);
    } else {
        return reply;
    }
    json_decref(reply);
    return NULL;
}

static bool takes_connections(const UdpAddress *address, double seconds)
{
    struct timeval patience = {.tv_sec = (time_t)seconds + 1};
    int probe = socket(address->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (probe < 0) {
        return false;
    }
    setsockopt(probe, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    bool is_taken = connect(probe, &address->any, sizeof *address) == 0;
    close(probe);
    return is_taken;
}

/* Given a name such as localhost, libwebsockets tries the addresses of only one family. */
static const char *choose_address(const Site *site, double seconds, Region *region)
{
    HostAddresses found = {0};
    udp_address_resolve(site->host, site->port, &found, &(Fault){0});
    for (int i = 0; i < found.count; i++) {
        if (found.count == 1 || takes_connections(&found.items[i], seconds)) {
            return udp_address_text(&found.items[i], region);
        }
    }
    return site->host; /* A proxy may reach it. */
}

static bool find_site(const Directions *directions, const json_t *introduction, ServiceId id,
                      Site *site, Region *region, Fault *fault)
{
    const char *name = service_names[id];
    const char *url = directions->service_urls[id];
    if (!url) {
        bool is_itself =
            strcmp(json_string_value(json_object_get(introduction, "name")), name) == 0;
        const json_t *named = json_object_get(json_object_get(introduction, "services"), name);
        url = is_itself ? directions->url : json_is_string(named) ? json_string_value(named) : "";
    }
    json_t *reply = read_site(directions, url, site, region, fault)
                        ? ask_site(directions, site, region, fault)
                        : NULL;
    const char *found = json_string_value(json_object_get(reply, "name"));
    bool is_right = found && (strcmp(found, name) == 0 ||
                              fault_set(fault, "", "%s is the %s service.", site->url, found));
    json_decref(reply);
    if (is_right) {
        site->address = choose_address(site, directions->timeout_seconds, region);
    } else {
        Fault cause = *fault;
        fault_set(fault, "", "The scenario needs the %s service (--%s-url). %s", name, name,
                  cause.detail);
    }
    return is_right;
}

bool deployment_find(Directions directions, const bool needed[SERVICE_COUNT],
                     Deployment *deployment, Region *region, Fault *fault)
{
    *deployment = (Deployment){.key = directions.key};
    Site first;
    json_t *introduction = read_site(&directions, directions.url, &first, region, fault)
                               ? ask_site(&directions, &first, region, fault)
                               : NULL;
    bool is_found = introduction != NULL;
    for (ServiceId id = 0; is_found && id < SERVICE_COUNT; id++) {
        is_found = !needed[id] ||
                   find_site(&directions, introduction, id, &deployment->sites[id], region, fault);
    }
    json_decref(introduction);
    return is_found;
}
