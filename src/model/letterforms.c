#include "model/letterforms.h"

#include "font/kinship.h"

static const char TENSOR[] = "letterforms";
static const float STEPS = 400; /* in 1; hardly a value of a thumbnail passes 0.3 */
enum { ROWS = KERNEL_COUNT * FORMS_A_GLYPH };

void letterform_set(int8_t form[THUMBNAIL_SIZE], const float thumbnail[THUMBNAIL_SIZE]) {
    for (int i = 0; i < THUMBNAIL_SIZE; i++)
        form[i] = (int8_t)clamp_int(nearest_int(STEPS * thumbnail[i]), -INT8_MAX, INT8_MAX);
}

VECTORISED static float nearest_form(const int8_t *forms, const int8_t *shown) {
    int best = 0;
    for (int f = 0; f < FORMS_A_GLYPH; f++, forms += THUMBNAIL_SIZE) {
        int sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int i = 0; i < THUMBNAIL_SIZE; i++)
            sum += (int16_t)forms[i] * (int16_t)shown[i];
        best = max_int(best, sum);
    }
    return (float)best / (STEPS * STEPS);
}

resemblance letterforms_compare(const letterforms *all, const glyph *drawn, int glyph_index) {
    if (!all->known || glyph_index >= KERNEL_COUNT)
        return (resemblance){0, 0};
    float thumbnail[THUMBNAIL_SIZE];
    int8_t shown[THUMBNAIL_SIZE];
    glyph_thumbnail(drawn, thumbnail);
    letterform_set(shown, thumbnail);
    resemblance found = {nearest_form(all->forms[glyph_index][0], shown), 0};
    for (int g = 0; glyph_index < ALPHANUMERIC_COUNT && g < ALPHANUMERIC_COUNT; g++)
        if (!look_alike(glyph_index, g))
            found.rival = greater(found.rival, nearest_form(all->forms[g][0], shown));
    return found;
}

void letterforms_write(const letterforms *all, tensor_writer *writer) {
    if (all->known)
        tensor_writer_add(writer, TENSOR, TENSOR_I8, ROWS, THUMBNAIL_SIZE, all->forms);
}

bool letterforms_read(letterforms *all, const tensor_file *file, fontogen_error *error) {
    all->known = tensor_file_rows(file, TENSOR) > 0;
    return !all->known ||
           tensor_file_copy(file, TENSOR, TENSOR_I8, ROWS, THUMBNAIL_SIZE, all->forms, error);
}
