/* Turning text about a family into its lists of words. Each call is false when memory runs out. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Splits the text at any of `separators`, and adds the pieces to one of the family's lists. */
bool describe_with(json_t *family, const char *list, const char *text, const char *separators);

/* Keywords between commas: the first is the kind of type, and the others are details. */
bool describe_form(json_t *family, const char *keywords);

/* Keeps only the words of a long text that say how type looks or feels. */
bool describe_condensed(json_t *family, const char *text);

/* Whatever a person wrote: keywords, a few short lines, or prose. */
bool describe_freely(json_t *family, const char *text);
