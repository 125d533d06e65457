/* Each connection has a thread of civetweb's, which only reads and writes. The library runs in two
 * lanes, so that a pen's suggestions and downloads never wait for fonts to be drawn. */
#include "studio.h"

#include "api.h"
#include "failure.h"
#include "http.h"
#include "lane.h"
#include "page.h"

#include <string.h>

enum { DRAWING_LANE, QUICK_LANE, LANE_COUNT };
enum {
    SPARE_CONNECTIONS = 32, /* serve the page, and refuse, while both lanes are full */
    TICK_MS = 50,           /* between a stream's lines; a write is what shows a client gone */
};
static const char PATIENCE_MS[] = "10000"; /* with a client that sends or takes nothing */

struct studio {
    struct mg_context *server;
    lane *lanes[LANE_COUNT];
    workshop shops[LANE_COUNT];
};

static void await_answer(connection *client, lane *line, call *made) {
    job work = {api_run, made};
    bool begun = false;
    lane_submit(line, &work);
    for (int ahead; (ahead = lane_wait(line, &work, TICK_MS)) >= 0;) {
        if (!made->streamed || made->abandoned)
            continue;
        if (!begun)
            http_begin_stream(client);
        begun = true;
        if (mg_printf(client, "{\"progress\":%g,\"ahead\":%d}\n", made->percent / 100.0, ahead) <=
            0) {
            made->abandoned = true;
            lane_withdraw(line, &work);
        }
    }
    if (!begun)
        http_send(client, &made->given);
    else if (!made->abandoned)
        mg_write(client, made->given.body, made->given.size);
}

static void serve_call(studio *running, connection *client, const endpoint *target) {
    if (!http_check_length(client))
        return;
    int index = target->quick ? QUICK_LANE : DRAWING_LANE;
    lane *line = running->lanes[index];
    admission entry = lane_enter(line);
    if (entry == LANE_FULL)
        http_refuse(client, HTTP_TOO_MANY, "the queue is full; try again in a moment");
    if (entry == LANE_CLOSED)
        http_refuse(client, HTTP_STOPPING, "the studio is stopping");
    if (entry != ADMITTED)
        return;
    call made = {target, &running->shops[index], .streamed = http_wants_stream(client)};
    if (http_read_body(client, &made.body, &made.size))
        await_answer(client, line, &made);
    free(made.body);
    free(made.given.body);
    lane_leave(line);
}

static void serve_status(studio *running, connection *client) {
    answer given = {0};
    fontogen_error error;
    json_t *status = json_pack("{sssisisi}", "version", FONTOGEN_VERSION, "queued",
                               lane_occupants(running->lanes[DRAWING_LANE]), "queue_limit",
                               LANE_PLACES, "body_limit", LARGEST_BODY);
    if (!answer_json(&given, status, &error))
        answer_error(&given, &error);
    http_send(client, &given);
    free(given.body);
}

static const fontogen_file *find_page_file(const char *path) {
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (*path == '/');
    const fontogen_file *file = PAGE_FILES;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->name ? file : NULL;
}

static void route(studio *running, connection *client) {
    const struct mg_request_info *asked = mg_get_request_info(client);
    const char *path = asked->local_uri ? asked->local_uri : "", *method = asked->request_method;
    const endpoint *target = api_find(path);
    const fontogen_file *file = find_page_file(path);
    if (target && strcmp(method, "POST") == 0)
        serve_call(running, client, target);
    else if (target)
        http_refuse_method(client, "POST");
    else if (!file && strcmp(path, "/api/status") != 0)
        http_refuse(client, HTTP_NOT_FOUND, "there is nothing at this path");
    else if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        http_refuse_method(client, "GET, HEAD");
    else if (file)
        http_send_page_file(client, file);
    else
        serve_status(running, client);
}

/* Takes every request, so that civetweb's own handling of files and CORS never runs. */
static int begin_request(connection *client) {
    if (http_check_source(client))
        route(mg_get_request_info(client)->user_data, client);
    return true;
}

static bool listen_on(studio *made, int port, fontogen_error *error) {
    char address[32], connections[16];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    snprintf(connections, sizeof connections, "%d", LANE_COUNT * LANE_PLACES + SPARE_CONNECTIONS);
    const char *options[] = {
        "listening_ports", address,       "num_threads", connections, "request_timeout_ms",
        PATIENCE_MS,       "tcp_nodelay", "1",           NULL};
    made->server = mg_start(&(struct mg_callbacks){.begin_request = begin_request}, made, options);
    if (made->server)
        return true;
    refuse(error, "cannot listen on %s, which may be in use; choose another --port", address);
    error->status = FONTOGEN_FAILED;
    return false;
}

studio *studio_start(const fontogen_model *model, int port, int threads, fontogen_error *error) {
    studio *made = calloc(1, sizeof *made);
    if (!made) {
        lack_memory(error);
        return NULL;
    }
    mg_init_library(0);
    json_object_seed(0); /* before there are threads to race for it */
    made->shops[DRAWING_LANE] = (workshop){model, threads, fontogen_cache_create()};
    made->shops[QUICK_LANE] = (workshop){model, threads};
    bool ok = true;
    for (int i = 0; ok && i < LANE_COUNT; i++)
        ok = (made->lanes[i] = lane_create()) || lack_memory(error);
    if (ok && listen_on(made, port, error))
        return made;
    studio_stop(made);
    return NULL;
}

int studio_port(const studio *running) {
    struct mg_server_port bound = {0};
    mg_get_server_ports(running->server, 1, &bound);
    return bound.port;
}

void studio_stop(studio *running) {
    for (int i = 0; i < LANE_COUNT && running->lanes[i]; i++)
        lane_close(running->lanes[i]);
    for (int i = 0; i < LANE_COUNT && running->lanes[i]; i++)
        lane_drain(running->lanes[i]);
    if (running->server)
        mg_stop(running->server);
    for (int i = 0; i < LANE_COUNT; i++) {
        if (running->lanes[i])
            lane_destroy(running->lanes[i]);
        workshop_release(&running->shops[i]);
    }
    mg_exit_library();
    free(running);
}
