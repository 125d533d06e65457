#include "http.h"

#include <string.h>
#include <strings.h>

enum { FIRST_READ = 1 << 16, HEADER_SIZE = 256 };

static const char JSON_TYPE[] = "application/json", STREAM_TYPE[] = "application/x-ndjson";

static const struct {
    const char *extension, *type;
} TYPES[] = {{".html", "text/html; charset=utf-8"},
             {".css", "text/css; charset=utf-8"},
             {".js", "text/javascript; charset=utf-8"},
             {".svg", "image/svg+xml"},
             {".png", "image/png"},
             {".ttf", "font/ttf"},
             {".otf", "font/otf"},
             {".woff2", "font/woff2"},
             {".zip", "application/zip"},
             {NULL, "application/octet-stream"}};

static const char *type_of(const char *name) {
    int found = 0;
    while (TYPES[found].extension && strcmp(TYPES[found].extension, strrchr(name, '.')) != 0)
        found++;
    return TYPES[found].type;
}

/* `more` is whole header lines. */
static void send_head(connection *client, int status, const char *type, const char *more) {
    mg_printf(client,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\n%s"
              "Content-Security-Policy: default-src 'self'; img-src 'self' blob:; "
              "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
              "X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\n"
              "Cache-Control: no-store\r\nConnection: close\r\n\r\n",
              status, mg_get_response_code_text(client, status), type, more);
}

static void send_whole(connection *client, int status, const char *type, const char *more,
                       const void *body, size_t size) {
    char lines[2 * HEADER_SIZE];
    snprintf(lines, sizeof lines, "Content-Length: %zu\r\n%s", size, more);
    send_head(client, status, type, lines);
    if (strcmp(mg_get_request_info(client)->request_method, "HEAD") != 0)
        mg_write(client, body, size);
}

void http_send(connection *client, const answer *given) {
    char more[HEADER_SIZE] = "";
    if (*given->name)
        snprintf(more, sizeof more, "Content-Disposition: attachment; filename=\"%s\"\r\n",
                 given->name);
    send_whole(client, given->status, *given->name ? type_of(given->name) : JSON_TYPE, more,
               given->body, given->size);
}

void http_send_page_file(connection *client, const fontogen_file *file) {
    send_whole(client, HTTP_OK, type_of(file->name), "", file->data, file->size);
}

static bool send_refusal(connection *client, int status, const char *more, const char *message) {
    answer given = {0};
    answer_refusal(&given, status, message);
    send_whole(client, status, JSON_TYPE, more, given.body, given.size);
    free(given.body);
    return false;
}

void http_refuse(connection *client, int status, const char *message) {
    send_refusal(client, status, status == HTTP_TOO_MANY ? "Retry-After: 1\r\n" : "", message);
}

void http_refuse_method(connection *client, const char *allowed) {
    char more[HEADER_SIZE], message[HEADER_SIZE];
    snprintf(more, sizeof more, "Allow: %s\r\n", allowed);
    snprintf(message, sizeof message, "this path takes only %s", allowed);
    send_refusal(client, HTTP_BAD_METHOD, more, message);
}

/* Any port will do, so that a tunnel works: it is the name that another site could point here. */
static bool is_loopback(const char *host) {
    static const char *const NAMES[] = {"127.0.0.1", "localhost", "[::1]", NULL};
    for (const char *const *name = NAMES; *name; name++)
        if (strncasecmp(host, *name, strlen(*name)) == 0) {
            const char *port = host + strlen(*name);
            return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
        }
    return false;
}

bool http_check_source(connection *client) {
    static const char SCHEME[] = "http://";
    const char *host = mg_get_header(client, "Host"), *origin = mg_get_header(client, "Origin");
    if (!host || !is_loopback(host))
        return send_refusal(client, HTTP_FORBIDDEN, "", "the Host must be 127.0.0.1 or localhost");
    if (origin && (strncmp(origin, SCHEME, strlen(SCHEME)) != 0 ||
                   strcasecmp(origin + strlen(SCHEME), host) != 0))
        return send_refusal(client, HTTP_FORBIDDEN, "", "the Origin must be the studio's own page");
    return true;
}

static bool refuse_length(connection *client) {
    char message[HEADER_SIZE];
    snprintf(message, sizeof message, "the body is over %d MiB", LARGEST_BODY >> 20);
    return send_refusal(client, HTTP_TOO_LARGE, "", message);
}

bool http_check_length(connection *client) {
    return mg_get_request_info(client)->content_length <= LARGEST_BODY || refuse_length(client);
}

bool http_read_body(connection *client, char **body, size_t *size) {
    const char *expect = mg_get_header(client, "Expect");
    if (expect && strcasecmp(expect, "100-continue") == 0)
        mg_printf(client, "HTTP/1.1 100 Continue\r\n\r\n");
    long long stated = mg_get_request_info(client)->content_length; /* -1 for chunks */
    size_t room = 0;
    int count = 0;
    for (*size = 0; *size <= LARGEST_BODY; *size += count) {
        if (*size == room) {
            room = room == LARGEST_BODY ? room + 1 : room ? 2 * room : FIRST_READ;
            char *larger = realloc(*body, room);
            if (!larger)
                return send_refusal(client, HTTP_FAILED, "", "out of memory");
            *body = larger;
        }
        count = mg_read(client, *body + *size, room - *size);
        if (count <= 0)
            return (count == 0 && (long long)*size >= stated) ||
                   send_refusal(client, HTTP_BAD_REQUEST, "", "the body was cut short");
    }
    return refuse_length(client);
}

bool http_wants_stream(const connection *client) {
    const char *accepted = mg_get_header(client, "Accept");
    return accepted && strstr(accepted, STREAM_TYPE);
}

void http_begin_stream(connection *client) {
    send_head(client, HTTP_OK, STREAM_TYPE, "");
}
