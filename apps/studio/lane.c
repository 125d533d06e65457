#include "lane.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { MILLISECOND = 1000000, SECOND = 1000 * MILLISECOND /* in nanoseconds */ };

struct lane {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    job *waiting, *running;
    int occupants;
    bool closed;
};

static bool is_drained(const lane *line) {
    return line->closed && !line->occupants;
}

static void unlock_changed(lane *line) {
    pthread_cond_broadcast(&line->changed);
    pthread_mutex_unlock(&line->lock);
}

static void *run_jobs(void *user) {
    lane *line = user;
    pthread_mutex_lock(&line->lock);
    while (!is_drained(line)) {
        job *work = line->running = line->waiting;
        if (!work) {
            pthread_cond_wait(&line->changed, &line->lock);
            continue;
        }
        line->waiting = work->next;
        pthread_mutex_unlock(&line->lock);
        work->run(work->user);
        pthread_mutex_lock(&line->lock);
        work->done = true;
        pthread_cond_broadcast(&line->changed);
    }
    pthread_mutex_unlock(&line->lock);
    return NULL;
}

lane *lane_create(void) {
    lane *made = malloc(sizeof *made);
    if (!made)
        return NULL;
    *made = (lane){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&made->thread, NULL, run_jobs, made) == 0)
        return made;
    free(made);
    return NULL;
}

void lane_close(lane *closing) {
    pthread_mutex_lock(&closing->lock);
    closing->closed = true;
    unlock_changed(closing);
}

void lane_drain(lane *closed) {
    pthread_join(closed->thread, NULL);
}

void lane_destroy(lane *drained) {
    pthread_cond_destroy(&drained->changed);
    pthread_mutex_destroy(&drained->lock);
    free(drained);
}

admission lane_enter(lane *entered) {
    pthread_mutex_lock(&entered->lock);
    admission result = entered->closed                     ? LANE_CLOSED
                       : entered->occupants == LANE_PLACES ? LANE_FULL
                                                           : ADMITTED;
    entered->occupants += result == ADMITTED;
    pthread_mutex_unlock(&entered->lock);
    return result;
}

void lane_leave(lane *left) {
    pthread_mutex_lock(&left->lock);
    left->occupants--;
    unlock_changed(left);
}

int lane_occupants(lane *asked) {
    pthread_mutex_lock(&asked->lock);
    int count = asked->occupants;
    pthread_mutex_unlock(&asked->lock);
    return count;
}

/* The link that points to the job, or else the last one. */
static job **link_to(lane *line, const job *work, int *passed) {
    job **link = &line->waiting;
    for (*passed = 0; *link && *link != work; ++*passed)
        link = &(*link)->next;
    return link;
}

void lane_submit(lane *entered, job *work) {
    int passed;
    pthread_mutex_lock(&entered->lock);
    *link_to(entered, work, &passed) = work;
    unlock_changed(entered);
}

int lane_wait(lane *entered, const job *work, int milliseconds) {
    struct timespec until;
    timespec_get(&until, TIME_UTC);
    long nanoseconds = until.tv_nsec + (long)milliseconds * MILLISECOND;
    until = (struct timespec){until.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    pthread_mutex_lock(&entered->lock);
    while (!work->done && pthread_cond_timedwait(&entered->changed, &entered->lock, &until) == 0)
        continue;
    int passed, ahead = work->done ? -1 : 0;
    if (*link_to(entered, work, &passed))
        ahead = passed + (entered->running != NULL);
    pthread_mutex_unlock(&entered->lock);
    return ahead;
}

void lane_withdraw(lane *entered, job *work) {
    int passed;
    pthread_mutex_lock(&entered->lock);
    job **link = link_to(entered, work, &passed);
    if (*link) {
        *link = work->next;
        work->done = true;
    }
    pthread_mutex_unlock(&entered->lock);
}
