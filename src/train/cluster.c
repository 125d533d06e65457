/* Spherical k-means on the thumbnails of each character. */
#include "train/cluster.h"

#include "outline/raster.h"

#include <stdlib.h>

enum { MOST_EXAMPLES = 3000, ROUNDS = 6 };

typedef float thumbnail[THUMBNAIL_SIZE];

/* A face of capitals only would teach that a small letter may look like its capital. */
static int gather_examples(thumbnail *examples, const training_set *set, int glyph_index) {
    random_stream random = random_start(0, glyph_index);
    int count = 0;
    for (int i = 0; i < min_int(MOST_EXAMPLES, 2 * dataset_face_count(&set->data)); i++) {
        int face_index = training_set_pick(set, SPLIT_TRAIN, &random);
        glyph example;
        dataset_glyph(&set->data, face_index, glyph_index, &example);
        if (is_drawn(&example) && !(is_small_letter(glyph_index) &&
                                    isnan(set->styles[face_index].measures[MEASURE_X_HEIGHT])))
            glyph_thumbnail(&example, examples[count++]);
    }
    return count;
}

static void move_centres(thumbnail centres[FORMS_A_GLYPH], thumbnail *examples, int count) {
    thumbnail sums[FORMS_A_GLYPH] = {0};
    for (int i = 0; i < count; i++) {
        int nearest = 0;
        float best = -INFINITY;
        for (int f = 0; f < FORMS_A_GLYPH; f++) {
            float likeness = dot_product(centres[f], examples[i], THUMBNAIL_SIZE);
            if (likeness > best)
                best = likeness, nearest = f;
        }
        add_scaled(sums[nearest], examples[i], 1, THUMBNAIL_SIZE);
    }
    memcpy(centres, sums, sizeof sums);
    for (int f = 0; f < FORMS_A_GLYPH; f++)
        standardise(centres[f], THUMBNAIL_SIZE);
}

bool cluster_letterforms(letterforms *found, const training_set *set, fontogen_error *error) {
    thumbnail *examples = malloc(MOST_EXAMPLES * sizeof *examples);
    if (!examples)
        return fail_memory(error);
    for (int g = 0; g < KERNEL_COUNT; g++) {
        int count = gather_examples(examples, set, g);
        thumbnail centres[FORMS_A_GLYPH] = {0};
        memcpy(centres, examples, min_int(count, FORMS_A_GLYPH) * sizeof *examples);
        for (int round = 0; round < ROUNDS; round++)
            move_centres(centres, examples, count);
        for (int f = 0; f < FORMS_A_GLYPH; f++)
            letterform_set(found->forms[g][f], centres[f]);
    }
    free(examples);
    found->known = true;
    return true;
}
