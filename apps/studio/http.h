/* HTTP over civetweb: who may ask, reading a body, and sending answers. */
#pragma once

#include "answer.h"

#include <civetweb.h>

enum { LARGEST_BODY = 16 << 20 /* room for a phone's photo in base64 */ };

typedef struct mg_connection connection;

/* Each of these three sends the refusal when it returns false. */

/* Whether a request is meant for this machine, and comes from no other site's page. */
bool http_check_source(connection *client);
bool http_check_length(connection *client);
/* The caller frees the body, also after a failure. */
bool http_read_body(connection *client, char **body, size_t *size);

void http_send(connection *client, const answer *given);
void http_send_page_file(connection *client, const fontogen_file *file);
void http_refuse(connection *client, int status, const char *message);
/* `allowed` is what the path does take. */
void http_refuse_method(connection *client, const char *allowed);

/* A stream is lines of JSON, and ends when the connection closes. */
bool http_wants_stream(const connection *client);
void http_begin_stream(connection *client);
