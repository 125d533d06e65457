/* Faces whose small letters are capitals. The model knows small letters only as lowercase, so it is
 * shown and asked for capitals alone, and the small letters are made from those. */
#pragma once

#include "complete/exemplars.h"
#include "font/finish.h"
#include "model/model.h"

#define FULL_SIZE 0.95f /* small capitals this tall are the capitals themselves */

/* `size` receives the small letters' height as a share of the cap height if the critic reads them
 * as capitals, and else 0. */
bool find_small_capitals(const fontogen_model *model, const face *given, float *size,
                         fontogen_error *error);

/* Takes the small letters away. At full size they stand in for capitals that are missing. */
void hide_small_capitals(exemplars *shown, float size);

/* Makes every small letter from its capital, with stems of about `small_stem`. */
void add_small_capitals(face *made, finish_plan *plan, float size, float small_stem);
