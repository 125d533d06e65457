#include "arguments.h"
#include "commands.h"
#include "studio.h"

#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

extern char **environ;

enum { USUAL_PORT = 7410, LAST_PORT = 65535 };

/* Only for a person at a desktop. The browser gets a process group of its own, so that Ctrl+C
 * leaves it open. */
static void open_browser(char *address) {
    posix_spawnattr_t attributes;
    if (!isatty(STDOUT_FILENO) || !(getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")) ||
        posix_spawnattr_init(&attributes) != 0)
        return;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    posix_spawnp(NULL, "xdg-open", NULL, &attributes, (char *[]){"xdg-open", address, NULL},
                 environ);
    posix_spawnattr_destroy(&attributes);
}

/* The signals are blocked in every thread. This one waits for the first, and then lets a second end
 * the program at once. */
static int serve(const fontogen_model *model, int port, int threads, bool browse,
                 const sigset_t *stops) {
    fontogen_error error;
    studio *running = studio_start(model, port, threads, &error);
    if (!running)
        return report_error(&error);
    char address[32];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/", studio_port(running));
    printf("The studio is at %s (Ctrl+C stops it)\n", address);
    fflush(stdout);
    if (browse)
        open_browser(address);
    int received;
    sigwait(stops, &received);
    pthread_sigmask(SIG_UNBLOCK, stops, NULL);
    studio_stop(running);
    return 0;
}

int command_serve(int count, char **arguments) {
    const char *model_path = NULL, *device = NULL;
    int port = USUAL_PORT, threads = 0, status;
    bool no_browser = false;
    flag flags[] = {
        {"port", INTEGER, &port, "N", "on 127.0.0.1; 0 for any free one"},
        {"no-browser", SWITCH, &no_browser, "", "only print the address"},
        {"model", TEXT, &model_path, "FILE", "a trained model (default: the built-in one)"},
        {"device", TEXT, &device, "NAME", "cpu (the default) or cuda"},
        {"threads", INTEGER, &threads, "N", "0 for every core"},
        {0}};
    command_line line = {"serve [options]",
                         "Opens the studio, a page for making fonts, and serves its JSON API.",
                         NULL, flags};
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    if (port < 0 || port > LAST_PORT)
        return usage_error("port must be from 0 to %d, not %d", LAST_PORT, port);
    if (threads < 0 || threads > FONTOGEN_MAX_THREADS)
        return usage_error("threads must be from 0 to %d, not %d", FONTOGEN_MAX_THREADS, threads);
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL); /* before opening the model starts any thread */
    fontogen_error error;
    fontogen_model *model = fontogen_model_open_on(model_path, device, &error);
    status = model ? serve(model, port, threads, !no_browser, &stops) : report_error(&error);
    fontogen_model_destroy(model);
    return status;
}
