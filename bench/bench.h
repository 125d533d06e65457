/* The C side of the benchmark. Each measurement takes the words after its name and prints JSON. */
#pragma once

#include "compute/device.h"
#include "model/model.h"
#include "train/training_set.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

extern const char *device;
extern fontogen_error problem;

/* Ends the program with `problem` unless ok. */
static inline void must(bool ok) {
    if (!ok) {
        fprintf(stderr, "bench: %s\n", problem.message);
        exit(EXIT_FAILURE);
    }
}
int number_in(const char *word);

void measure_peak(char **words);     /* no words */
void measure_training(char **words); /* DATASET MODEL WIDTH DEPTH STEPS */
void measure_sampler(char **words);  /* DATASET MODEL GLYPHS */
void measure_fonts(char **words);    /* PROMPT GLYPHS COUNT */
void write_examples(char **words);   /* DATASET MODEL OUTPUT */
void write_spacing(char **words);    /* "features" or "assembled"; fonts are listed on its input */

enum { CANDIDATES = 8 };

/* The face whose glyphs the samplers redraw: the training face of median intricacy that has them
 * all. */
int typical_face(const training_set *set);
