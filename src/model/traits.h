/* Traits: the named kinds and features of type, which a family has when its words say so. */
#pragma once

#include "model/style.h"

/* Which of a family's keywords can confer a trait. Each scope includes those before it. */
typedef enum { SCOPE_KINDS, SCOPE_DETAILS, SCOPE_MOODS, SCOPE_COUNT } trait_scope;

typedef struct {
    trait_scope scope;
    const char *phrases; /* for words_contain; the first names the trait */
} trait;

/* Models number traits by this list. */
extern const trait TRAITS[TRAIT_COUNT];

/* The index of the trait whose first phrase is `name`, or -1. */
int trait_named(const char *name);

/* The narrowest trait that a normalised word confers, or -1: for "slab" not serif, but slab. */
int trait_of_word(const char *word);

static inline bool has_trait(const style *look, const char *name) {
    return look->traits[trait_named(name)] > 0.5f;
}

/* Whether a style is meant to look written rather than built. */
bool is_handwritten(const style *look);
/* Whether its letters are meant to fall into several contours. */
bool is_in_pieces(const style *look);
