/* Filling in the part of a dataset that the classic recipe learns from. */
#pragma once

#include "formats/font_reader.h"
#include "train/dataset.h"

/* Adds the reader's present instance as a face, point for point, and returns how many capitals it
 * has. With fewer than `fewest` nothing is added. */
int tokenise_face(token_set *set, const font_reader *reader, int fewest);

/* Once all faces are in: words their prompts, and has BERT encode them. */
bool prompt_faces(dataset *data, const bert *encoder, int threads, fontogen_error *error);
