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

void write_longest_fonts(char **words);      /* DATASET OUTPUT */
void measure_classic_training(char **words); /* DATASET MODEL WIDTH DEPTH STEPS THREADS */
void measure_classic_sampler(char **words);  /* DATASET MODEL TOKENS */
void write_classic_example(char **words);    /* DATASET MODEL OUTPUT, and "inputs" or "results" */

/* For the files that the peers read. Values and gradients are on the pass's device. */
void add_floats(tensor_writer *writer, const pass *on, const char *name, const float *values,
                size_t rows, size_t columns);
void add_gradients(tensor_writer *writer, const pass *on, const parameters *all);
void save_examples(tensor_writer *writer, const char *path);

enum { CANDIDATES = 8 };

/* The face whose glyphs the samplers redraw: the training face of median intricacy that has them
 * all. */
int typical_face(const training_set *set);
