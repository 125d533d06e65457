#include "eval/neighbours.h"

#include "base/threads.h"
#include "font/kinship.h"

#include <stdlib.h>

enum { MOST_READERS = 1500 }; /* training faces that each glyph is compared with */

void reading_start(reading *started, const face *source) {
    memset(started, 0, sizeof *started);
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        if (is_drawn(&source->glyphs[g]))
            glyph_thumbnail(&source->glyphs[g], started->thumbnails[g]);
}

static void read_glyphs(reading *unknown, const reading *known) {
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        for (int other = 0; other < ALPHANUMERIC_COUNT; other++) {
            float likeness =
                dot_product(unknown->thumbnails[g], known->thumbnails[other], THUMBNAIL_SIZE);
            if (likeness > unknown->nearest[g]) {
                unknown->nearest[g] = likeness;
                unknown->legible[g] = look_alike(g, other) || look_alike(other, g);
            }
        }
}

static void meet_face(reading *unknown, const reading *known, const dataset *data, int face_index) {
    weighted likenesses[ALPHANUMERIC_COUNT];
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        likenesses[g] = (weighted){
            dot_product(unknown->thumbnails[g], known->thumbnails[g], THUMBNAIL_SIZE), 1};
    neighbour met = {weighted_quantile(likenesses, ALPHANUMERIC_COUNT, 0.5f), face_index};
    neighbour *list = unknown->neighbours;
    int place = 0; /* that of its own family, or else the last */
    while (place < NEIGHBOURS - 1 &&
           dataset_family_of(data, list[place].face_index) != dataset_family_of(data, face_index))
        place++;
    if (met.likeness <= list[place].likeness)
        return;
    for (; place > 0 && met.likeness > list[place - 1].likeness; place--)
        list[place] = list[place - 1];
    list[place] = met;
}

bool readings_compare(reading *readings, int count, const training_set *set, int threads,
                      fontogen_error *error) {
    struct {
        face decoded;
        reading read;
    } *known = malloc(sizeof *known);
    if (!known)
        return fail_memory(error);
    int faces = dataset_face_count(&set->data), every = faces / MOST_READERS + 1;
    for (int f = 0; f < faces; f++) {
        if (!set->weights[SPLIT_TRAIN][f])
            continue;
        for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
            dataset_glyph(&set->data, f, g, &known->decoded.glyphs[g]);
        reading_start(&known->read, &known->decoded);
#pragma omp parallel for num_threads(threads_for(threads, count))
        for (int r = 0; r < count; r++) {
            meet_face(&readings[r], &known->read, &set->data, f);
            if (f % every == 0)
                read_glyphs(&readings[r], &known->read);
        }
    }
    free(known);
    return true;
}
