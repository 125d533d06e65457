#include "make/cache.h"

#include <stdlib.h>

enum { ENTRIES = 8 }; /* of about a megabyte each */

typedef struct {
    uint64_t request, last_use; /* the latter is 0 in an empty entry */
    face drawn;
    finish_plan plan;
} entry;

struct fontogen_cache {
    uint64_t uses;
    entry entries[ENTRIES];
};

fontogen_cache *fontogen_cache_create(void) {
    return calloc(1, sizeof(fontogen_cache));
}

void fontogen_cache_destroy(fontogen_cache *cache) {
    free(cache);
}

/* A hash of all that drawing reads. */
static uint64_t request_of(const face_order *order, const fontogen_options *options) {
    const double settings[] = {options->temperature, options->top_k, options->top_p,
                               options->candidates, order->broad_nib};
    uint64_t hash = random_key_of_bytes(order->seed, &order->look, sizeof order->look);
    hash = random_key_of_bytes(hash, order->wanted, sizeof order->wanted);
    return random_key_of_bytes(hash, settings, sizeof settings);
}

bool draw_face_cached(const fontogen_model *model, const face_order *order,
                      const fontogen_options *options, face *drawn, finish_plan *plan,
                      fontogen_error *error) {
    fontogen_cache *cache = options->cache;
    if (!cache)
        return draw_face(model, order, options, drawn, plan, error);
    uint64_t request = request_of(order, options);
    entry *stalest = cache->entries;
    for (entry *each = cache->entries; each < cache->entries + ENTRIES; each++) {
        if (each->last_use && each->request == request) {
            each->last_use = ++cache->uses;
            *drawn = each->drawn;
            *plan = each->plan;
            return true;
        }
        stalest = each->last_use < stalest->last_use ? each : stalest;
    }
    if (!draw_face(model, order, options, drawn, plan, error))
        return false;
    stalest->request = request;
    stalest->last_use = ++cache->uses;
    stalest->drawn = *drawn;
    stalest->plan = *plan;
    return true;
}
