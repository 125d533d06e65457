/* One model and one font, used by many threads at once. `make threads` runs this under TSan, which
 * cannot see OpenMP's own locks; so each call here keeps to the thread that made it. */
#include "support.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 6 };
static const char *const PROMPTS[] = {"bold sans", "stencil serif", "pixel"};
enum { KINDS = sizeof PROMPTS / sizeof *PROMPTS };

typedef struct {
    const fontogen_model *model;
    const fontogen_font *shared;
    const char *prompt;
    buffer files; /* all that it made, end to end */
    fontogen_error error;
    bool ok;
} worker;

static bool keep_file(const fontogen_file *file, void *user) {
    buffer_append(user, file->data, file->size);
    return true;
}

static fontogen_options small_options(void) {
    fontogen_options options = fontogen_default_options();
    options.glyphs = "Hoé";
    options.candidates = options.threads = 1;
    return options;
}

static void *work(void *user) {
    static const char *const NAMES[] = {"f.ttf", "f.otf", "f.woff2", "f.ufo", "f.fnt", NULL};
    worker *self = user;
    fontogen_options options = small_options();
    fontogen_sink sink = {keep_file, &self->files};
    fontogen_font *font = fontogen_generate(self->model, self->prompt, &options, &self->error);
    self->ok = font && fontogen_font_export(font, NAMES[0], NULL, &sink, &self->error);
    for (const char *const *name = NAMES; self->ok && *name; name++)
        self->ok = fontogen_font_export(self->shared, *name, NULL, &sink, &self->error);
    fontogen_font_destroy(font);
    return NULL;
}

static void threads_make_what_one_does(void **state) {
    (void)state;
    fontogen_error error;
    fontogen_options options = small_options();
    fontogen_model *model = fontogen_model_open(NULL, &error);
    fontogen_font *shared = model ? fontogen_generate(model, "slab", &options, &error) : NULL;
    assert_ok(shared != NULL, &error);

    worker together[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        together[i] = (worker){model, shared, PROMPTS[i % KINDS]};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &together[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    for (int kind = 0; kind < KINDS; kind++) {
        worker alone = {model, shared, PROMPTS[kind]};
        work(&alone);
        for (int i = kind; i < THREADS; i += KINDS) {
            assert_ok(together[i].ok, &together[i].error);
            assert_int_equal(together[i].files.size, alone.files.size);
            assert_memory_equal(together[i].files.data, alone.files.data, alone.files.size);
            buffer_release(&together[i].files);
        }
        buffer_release(&alone.files);
    }
    fontogen_font_destroy(shared);
    fontogen_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_make_what_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
