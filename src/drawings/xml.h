/* XML files as trees, through expat. No entity or document type is ever fetched. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { XML_LIMIT_MB = 32, XML_MOST_DEPTH = 128, XML_MOST_ELEMENTS = 1000000 };

typedef struct element {
    struct element *parent, *child, *next;
    buffer text; /* directly inside it */
    size_t size; /* in memory, with its attributes */
    char name[]; /* then each attribute's name and value, all ending in NUL, then an empty name */
} element;

/* The root element, or NULL. `name` is for messages. */
element *xml_parse(const buffer *contents, const char *name, fontogen_error *error);
void xml_destroy(element *root);

/* These three take NULL for an element. */
bool xml_is(const element *tag, const char *name);
const char *xml_attribute(const element *tag, const char *name); /* NULL if it has none */
const element *xml_child(const element *tag, const char *name);

/* The element after `tag` in the document's order, within `root`; NULL at the end. */
const element *xml_following(const element *tag, const element *root);

/* Takes a finite decimal number off the front of text, after any spaces and commas, in any locale.
 */
bool take_number(const char **text, double *number);
/* The number that text starts with, or `otherwise`, also for NULL. */
double number_or(const char *text, double otherwise);
