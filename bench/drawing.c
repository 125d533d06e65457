/* The sampler alone, and whole fonts through the public interface. */
#include "bench.h"

#include "base/text.h"
#include "draw/decoder.h"
#include "font/kinship.h"
#include "formats/font_object.h"

int typical_face(const training_set *set) {
    int faces = dataset_face_count(&set->data), count = 0;
    weighted *sizes = malloc(faces * sizeof *sizes);
    int *totals = malloc(faces * sizeof *totals);
    must((sizes && totals) || fail_memory(&problem));
    for (int i = 0; i < faces; i++) {
        const uint8_t *lengths = dataset_face_at(&set->data, i)->lengths;
        int rows = 0;
        for (int g = 0; g < KERNEL_COUNT; g++)
            rows += lengths[g];
        totals[i] = rows;
        if (set->weights[SPLIT_TRAIN][i] > 0 && !memchr(lengths, 0, KERNEL_COUNT))
            sizes[count++] = (weighted){(float)rows, 1};
        else
            totals[i] = 0;
    }
    must(count || fail(&problem, FONTOGEN_BAD_FILE, "no training face has all of Latin Kernel"));
    int median = (int)weighted_quantile(sizes, count, 0.5f), found = 0;
    while (found < faces - 1 && totals[found] != median)
        found++;
    free(sizes);
    free(totals);
    return found;
}

/* Each candidate is held to the commands of a real glyph, so every model draws as many rows. */
void measure_sampler(char **words) {
    enum { ROUNDS = 3 };
    training_set set;
    fontogen_model *model = fontogen_model_open_on(words[1], device, &problem);
    must(model && training_set_open(&set, words[0], &problem));
    int chosen = typical_face(&set), count = number_in(words[2]) * CANDIDATES, rows = 0;
    static glyph_rows held[KERNEL_COUNT];
    for (int g = 0; g < KERNEL_COUNT; g++)
        dataset_rows(&set.data, chosen, g, &held[g]);
    drawing_queue queue = {calloc(count, sizeof(drawing)), count, 0};
    must(queue.drawings || fail_memory(&problem));
    for (int i = 0; i < count; i++) {
        queue.drawings[i] =
            (drawing){i / CANDIDATES % KERNEL_COUNT, i, &held[i / CANDIDATES % KERNEL_COUNT]};
        rows += queue.drawings[i].held->count;
    }
    drawing_board board = {set.styles[chosen], {0.6f, 0, 1}};
    drawing_board_start(&board, model, model->stream);
    double best = INFINITY, began = 0;
#pragma omp parallel
    {
        compute_stream *stream = model->ops->stream_create();
        decoder *drawer = decoder_create(model, stream, &board, MOST_SLOTS);
#pragma omp single
        for (const char32_t *c = ANCHORS; *c; c++)
            decoder_add_reference(drawer, &board, glyph_of(*c), &held[glyph_of(*c)]);
        for (int round = 0; round < ROUNDS; round++) {
#pragma omp single
            began = omp_get_wtime();
            decoder_draw(drawer, &queue,
                         round_up(count / omp_get_num_threads() + 1, OPS_ALIGNMENT));
#pragma omp barrier
#pragma omp single
            {
                best = fmin(best, omp_get_wtime() - began);
                queue.next = 0;
            }
        }
        must(model->ops->finish(stream) || fail_memory(&problem));
        decoder_destroy(drawer);
        model->ops->stream_destroy(stream);
    }
    printf("{\"seconds\": %g, \"rows\": %d, \"reference_rows\": %d}\n", best, rows,
           board.reference_rows);
    free(queue.drawings);
    training_set_release(&set);
    fontogen_model_destroy(model);
}

/* Writing the same outlines again, on their own. */
static double export_seconds(const fontogen_font *font) {
    typeface copy;
    typeface_copy(&copy, &font->design);
    double began = omp_get_wtime();
    fontogen_font *written = font_create(&copy, &problem);
    must(written);
    fontogen_font_destroy(written);
    return omp_get_wtime() - began;
}

void measure_fonts(char **words) {
    int count = number_in(words[2]);
    buffer glyphs = {0};
    for (int g = 0; g < min_int(number_in(words[1]), KERNEL_COUNT); g++)
        text_append(&glyphs, CHARSET[g]);
    fontogen_options options = fontogen_default_options();
    options.glyphs = buffer_text(&glyphs);
    double began = omp_get_wtime();
    fontogen_model *model = fontogen_model_open_on(NULL, device, &problem);
    must(model);
    double opening = omp_get_wtime() - began, drawing_time = 0, exporting = 0;
    for (; options.seed < (uint64_t)count; options.seed++) {
        began = omp_get_wtime();
        fontogen_font *font = fontogen_generate(model, words[0], &options, &problem);
        drawing_time += omp_get_wtime() - began;
        must(font);
        exporting += export_seconds(font);
        fontogen_font_destroy(font);
    }
    printf("{\"open\": %g, \"font\": %g, \"export\": %g}\n", opening, drawing_time / count,
           exporting / count);
    fontogen_model_destroy(model);
    buffer_release(&glyphs);
}
