/* Giving new glyphs the sizes that the model's norms forecast from the user's. */
#pragma once

#include "font/finish.h"
#include "model/norms.h"

/* Moves each letter and figure of a finished face towards its forecast width. */
void conform_face(const forecast *expected, const finish_plan *plan, face *drawn, int threads);
