#pragma once
#include "model/model.h"
enum { IMAGINED_STYLES = 16 };
bool imagine_around(const fontogen_model *, const char *words, const style *known, uint64_t key,
                    style samples[16], buffer *ignored, fontogen_error *);
