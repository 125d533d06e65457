/* The studio: a page and a JSON API, served on the loopback address. See docs/api.md. */
#pragma once

#include "fontogen.h"

typedef struct studio studio;

/* Port 0 takes any free one. `threads` is for each font. The model must outlive the studio. */
studio *studio_start(const fontogen_model *model, int port, int threads, fontogen_error *error);
int studio_port(const studio *running);

/* Refuses new requests, answers those that it has taken, and releases everything. */
void studio_stop(studio *running);
