/* Family names for generated fonts. */
#pragma once

#include "model/model.h"

enum { INVENTED_NAME_SIZE = 16 };

/* A pronounceable name that no training family of the model has. */
void invent_name(const fontogen_model *model, uint64_t seed, char name[INVENTED_NAME_SIZE]);

/* Checks a name that the user chose. */
bool check_name(const char *name, fontogen_error *error);
