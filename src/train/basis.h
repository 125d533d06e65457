/* Deriving a style basis from a dataset's training faces. */
#pragma once

#include "model/style.h"
#include "train/dataset.h"

/* `styles` has each face's measures, and `weights` is positive for the faces to use. */
bool basis_fit(style_basis *basis, const dataset *data, const style *styles, const float *weights,
               fontogen_error *error);
