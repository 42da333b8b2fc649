/* Loads the operator keys and the secret that signs tokens. */
#include <errno.h>
#include <sodium.h>
#include <unistd.h>

#include "runtime/clock.h"
#include "runtime/folder.h"
#include "runtime/log.h"
#include "server/keys.h"
#include "server/state.h"

enum {
    STRONG_BYTES = 16,
    SECRET_BYTES = 32,
};

static bool add_keys(Guard *guard, const char *lines, const char *source, Fault *fault)
{
    int count_before = guard->key_count;
    for (Bytes key = keys_take(&lines); key.size > 0; key = keys_take(&lines)) {
        if (guard->key_count == MAX_KEYS) {
            return fault_set(fault, "", "There can be %d operator keys at most.", MAX_KEYS);
        }
        if (key.size < STRONG_BYTES) {
            log_warning("an operator key is short enough to guess", LOG_TEXT("source", source));
        }
        guard->key_hashes[guard->key_count++] = token_secret_from(key);
    }
    return guard->key_count > count_before ||
           fault_set(fault, "", "%s holds no key. Make one with: openssl rand -hex 32", source);
}

static bool add_key_file(Guard *guard, const char *path, Fault *fault)
{
    char text[KEY_FILE_SIZE];
    if (!keys_read_file(path, text)) {
        return fault_set(fault, "", "Cannot read the key file %s: %s.", path, strerror(errno));
    }
    return add_keys(guard, text, path, fault);
}

bool guard_load_keys(Guard *guard, const ServerSettings *settings, Fault *fault)
{
    if ((settings->key && !add_keys(guard, settings->key, "FRACAS_KEY", fault)) ||
        (settings->old_key && !add_keys(guard, settings->old_key, "FRACAS_OLD_KEY", fault)) ||
        (settings->key_file && !add_key_file(guard, settings->key_file, fault))) {
        return false;
    }
    if (settings->proxies && guard->key_count == 0) {
        return fault_set(fault, "",
                         "--proxies needs an operator key, or whoever reaches the proxy would be "
                         "the operator. Set FRACAS_KEY or --key-file.");
    }
    return networks_parse(settings->proxies, &guard->proxies, fault);
}

/* The three services start together. Each writes a whole file under a name of its own and then
 * links it, which fails for all but the first, so nobody reads half a secret or loses one. */
static bool create_secret_file(const char *path, Region *region)
{
    uint8_t secret[SECRET_BYTES];
    randombytes_buf(secret, sizeof secret);
    char text[2 * SECRET_BYTES + 1];
    sodium_bin2hex(text, sizeof text, secret, sizeof secret);

    char *draft = region_format(region, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return false;
    }
    bool created = dprintf(descriptor, "%s\n", text) > 0 && fsync(descriptor) == 0 &&
                   (link(draft, path) == 0 || errno == EEXIST);
    int error = errno;
    close(descriptor);
    unlink(draft);
    errno = error;
    return created;
}

bool guard_load_secret(Guard *guard, ServerSettings *settings, Fault *fault)
{
    const char *source = "FRACAS_SECRET";
    const char *text = settings->secret;
    char stored[KEY_FILE_SIZE];
    if (!text) {
        source = region_format(&settings->region, "%s/secret", settings->data);
        text = stored;
        bool exists = access(source, F_OK) == 0 || create_secret_file(source, &settings->region);
        /* Even if it was there: the service that made it may not have come so far. */
        if (!exists || !folder_sync(settings->data) || !keys_read_file(source, stored)) {
            return fault_set(fault, "",
                             "Cannot keep the token secret in %s: %s. Choose another folder with "
                             "--data, or set FRACAS_SECRET.",
                             source, strerror(errno));
        }
    }
    Bytes secret = keys_trim(text, strlen(text));
    if (secret.size < STRONG_BYTES) {
        return fault_set(fault, "",
                         "%s must have %d characters or more. Make one with: openssl rand -hex 32",
                         source, STRONG_BYTES);
    }
    guard->secret = token_secret_from(secret);
    return true;
}

const char *server_sign_token(const Server *server, Caller holder, double seconds, Region *region)
{
    int64_t expires = clock_unix_milliseconds() + (int64_t)(seconds * 1000);
    return token_sign(&server->guard.secret, TOKEN_BEARER, holder, expires, region);
}
