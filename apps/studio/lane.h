/* A lane: one thread that runs jobs in the order in which they come, with a bounded queue. */
#pragma once

#include <stdbool.h>

enum { LANE_PLACES = 32 };

typedef struct lane lane;

typedef struct job {
    void (*run)(void *user);
    void *user;
    struct job *next; /* the lane's, as is `done` */
    bool done;
} job;

typedef enum { ADMITTED, LANE_FULL, LANE_CLOSED } admission;

lane *lane_create(void);
/* Admits nobody else. */
void lane_close(lane *closing);
/* Waits until all have left. */
void lane_drain(lane *closed);
void lane_destroy(lane *drained);

/* A request holds a place from before its body is read until its answer is sent. */
admission lane_enter(lane *entered);
void lane_leave(lane *left);
int lane_occupants(lane *asked);

void lane_submit(lane *entered, job *work);
/* Waits a while. Returns -1 once the job is done, or else how many jobs are ahead of it. */
int lane_wait(lane *entered, const job *work, int milliseconds);
/* Ends a job that has not begun, without running it. */
void lane_withdraw(lane *entered, job *work);
