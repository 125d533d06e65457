/* Linear least squares of a few hundred unknowns, where each wish involves only a few of them and
 * may be a lower bound. */
#pragma once

#include "base/buffer.h"

enum { MOST_TERMS = 12 };

/* That a weighted sum of unknowns should equal `goal`, or with `at_least`, reach it. */
typedef struct {
    float goal, weight;
    bool at_least;
    int count, unknowns[MOST_TERMS];
    float factors[MOST_TERMS];
} wish;

/* Minimises the weighted squares by which the wishes, a buffer of them, fall short. The equalities
 * must determine every unknown. False without memory. */
bool least_squares(const buffer *wishes, int unknown_count, float *solution);

/* system: [rows][size], which starts with the lower triangle of a positive definite matrix. That
 * becomes its Cholesky factor L, and each further row r becomes the x of L x = r. */
void cholesky(double *system, size_t size, size_t rows);

double dot_doubles(const double *a, const double *b, size_t count);
