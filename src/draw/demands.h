/* What a prompt says outright, and holding a sampled style to that and to what can be drawn. */
#pragma once

#include "model/style.h"

typedef struct {
    style least, most; /* each measure and trait lies between; infinite where nothing is asked */
} demands;

/* `words` is the normalised prompt. */
demands demands_read(const char *words);

/* A smaller slant is an accident of measuring or sampling. */
#define TRUE_SLANT 0.07f

/* How far a style is past what the outline model draws well; 0 if it is not. */
float style_risk(const style *sampled);

/* Makes the style meet the demands, with whole traits and usable measures. */
void demands_enforce(const demands *wanted, style *chosen);

/* Flourished capitals are what the model breaks most, so this asks for plainer ones. */
void trim_flourishes(style *chosen);
/* Figures are lining, or in a serif face plainly old-style; a height between mixes the two. */
void settle_figures(style *chosen);
