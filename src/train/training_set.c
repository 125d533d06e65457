#include "train/training_set.h"

#include "font/derive.h"
#include "model/traits.h"
#include "model/words.h"

#include <stdlib.h>

/* A lineage of n faces counts as n to the power of 1 - LINEAGE_DAMPING lone ones. */
static const float LINEAGE_DAMPING = 0.55f;
static const float PLAIN_ROWS =
    38; /* a capital of a serif face; beyond it, rows are mostly noise */

/* Kinds that people ask for and few families show count for more. Effects cost many rows and come
 * out as noise, so they count for less. */
static const struct {
    const char *trait;
    float factor;
} EMPHASES[] = {{"blackletter", 1.5f}, {"script", 1.7f},      {"stencil", 0.3f},
                {"didone", 1.7f},      {"western", 1.4f},     {"slab", 1.2f},
                {"rounded", 1.3f},     {"techno", 1.9f},      {"pixel", 0.3f},
                {"sans", 0.7f},        {"handwriting", 1.8f}, {"formal", 1.6f},
                {"deco", 1.6f},        {"outline", 0.1f},     {"rough", 0.25f},
                {"segmented", 0.2f},   {"display", 0.75f},    {"swash", 0.6f}};

static bool find_traits(const json_t *family, float traits[TRAIT_COUNT]) {
    static const char *const LISTS[SCOPE_COUNT] = {"kinds", "details", "moods"};
    buffer words = {0};
    words_normalise(family_text(family, "category"), &words);
    if (json_array_size(json_object_get(family, "kinds")) && !words.failed)
        words.data[words.size = 0] = 0; /* the category is a last resort */
    for (trait_scope scope = 0; scope < SCOPE_COUNT; scope++) {
        const json_t *list = json_object_get(family, LISTS[scope]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *phrase = json_string_value(json_array_get(list, i));
            words_normalise(phrase ? phrase : "", &words);
            buffer_print(&words, ", ");
        }
        for (int t = 0; t < TRAIT_COUNT; t++)
            if (TRAITS[t].scope == scope)
                traits[t] = words_contain(buffer_text(&words), TRAITS[t].phrases) ? 1 : 0;
    }
    bool ok = !words.failed;
    buffer_release(&words);
    return ok;
}

static bool describe_faces(training_set *set) {
    face *decoded = malloc(sizeof *decoded);
    bool ok = decoded != NULL;
    for (int i = 0; ok && i < dataset_face_count(&set->data); i++) {
        style *described = &set->styles[i];
        dataset_decode(&set->data, i, MEASURED_CHARACTERS, decoded);
        face_measure(decoded, described->measures);
        if (i && dataset_family_of(&set->data, i) == dataset_family_of(&set->data, i - 1))
            memcpy(described->traits, described[-1].traits, sizeof described->traits);
        else
            ok = find_traits(dataset_family_of(&set->data, i), described->traits);
    }
    free(decoded);
    return ok;
}

static float face_merit(const dataset_face *stored, const style *described) {
    float rows = 0, capitals = 0, merit = 1;
    for (int g = 0; is_capital(g); g++) {
        rows += (float)stored->lengths[g];
        capitals += stored->lengths[g] ? 1.f : 0;
    }
    if (!capitals)
        return 0;
    merit *= powf(lesser(PLAIN_ROWS * capitals / rows, 1), 2.5f);
    for (int e = 0; e < COUNT_OF(EMPHASES); e++)
        merit *= has_trait(described, EMPHASES[e].trait) ? EMPHASES[e].factor : 1;
    merit *= described->measures[MEASURE_PIECES] > 1.6f && !is_in_pieces(described) ? 0.4f : 1;
    return merit * (isnan(described->measures[MEASURE_X_HEIGHT]) ? 0.6f : 1);
}

/* The faces of `held_out` become the validation faces. */
static bool weigh_faces(training_set *set, split held_out) {
    set->has_validation = false;
    const dataset *data = &set->data;
    json_t *sizes = json_object();
    bool ok = true;
    for (int i = 0; i < dataset_face_count(data); i++) {
        const char *lineage = family_text(dataset_family_of(data, i), "lineage");
        json_int_t size = json_integer_value(json_object_get(sizes, lineage));
        ok &= json_object_set_new(sizes, lineage, json_integer(size + 1)) == 0;
    }
    for (int i = 0; ok && i < dataset_face_count(data); i++) {
        const json_t *family = dataset_family_of(data, i);
        split side = family_split(family);
        float size =
            (float)json_integer_value(json_object_get(sizes, family_text(family, "lineage")));
        float weight =
            face_merit(dataset_face_at(data, i), &set->styles[i]) * powf(size, -LINEAGE_DAMPING);
        set->weights[SPLIT_TRAIN][i] = side == SPLIT_TRAIN ? weight : 0;
        set->weights[SPLIT_VALIDATION][i] = side == held_out ? weight : 0;
        for (split s = SPLIT_TRAIN; s < SPLIT_TEST; s++)
            set->totals[s][i + 1] = set->totals[s][i] + set->weights[s][i];
        set->has_validation |= side == held_out && weight > 0;
    }
    json_decref(sizes);
    return ok;
}

/* Text is mostly letters, and intricate signs take the most learning. A glyph that few faces have
 * is drawn more often from those that do. */
static void weigh_glyphs(training_set *set) {
    const float most_boost = 12,
                built = 0.04f; /* a glyph that geometry builds is only a reference */
    bool every[GLYPH_COUNT], drawn[GLYPH_COUNT];
    memset(every, true, sizeof every);
    derive_sources(every, drawn);
    for (int g = 0; g < GLYPH_COUNT; g++) {
        float with = 0, all = 0;
        for (int i = 0; i < dataset_face_count(&set->data); i++) {
            all += set->weights[SPLIT_TRAIN][i];
            with += dataset_face_at(&set->data, i)->lengths[g] ? set->weights[SPLIT_TRAIN][i] : 0;
        }
        float use = g < ALPHANUMERIC_COUNT        ? 1
                    : !drawn[g]                   ? built
                    : glyph_among(g, U"&@%$€£#®") ? 0.9f
                    : g < KERNEL_COUNT            ? 0.33f
                                                  : 0.11f;
        set->glyph_weights[g] = use * lesser(all / (with + 1e-9f), most_boost);
    }
}

bool training_set_open(training_set *set, const char *path, fontogen_error *error) {
    *set = (training_set){0};
    if (!dataset_read(&set->data, path, error))
        return false;
    size_t count = dataset_face_count(&set->data) + 1;
    set->styles = calloc(count, sizeof *set->styles);
    bool ok = set->styles != NULL;
    for (split s = SPLIT_TRAIN; s < SPLIT_TEST; s++) {
        set->weights[s] = calloc(count, sizeof(float));
        set->totals[s] = calloc(count, sizeof(double));
        ok = ok && set->weights[s] && set->totals[s];
    }
    if (!ok || !describe_faces(set) || !weigh_faces(set, SPLIT_VALIDATION))
        return fail_memory(error);
    weigh_glyphs(set);
    return training_set_pick(set, SPLIT_TRAIN, &(random_stream){0}) >= 0 ||
           fail(error, FONTOGEN_BAD_FILE, "%s has no face in its training split", path);
}

bool training_set_validate_on_test(training_set *set, fontogen_error *error) {
    return weigh_faces(set, SPLIT_TEST) || fail_memory(error);
}

bool training_set_project(training_set *set, const style_basis *basis, fontogen_error *error) {
    face *decoded = malloc(sizeof *decoded);
    if (!decoded)
        return fail_memory(error);
    for (int i = 0; i < dataset_face_count(&set->data); i++) {
        float portrait[PORTRAIT_SIZE];
        dataset_decode(&set->data, i, LATENT_CHARACTERS, decoded);
        face_portrait(decoded, portrait);
        style_project(basis, portrait, set->styles[i].latent);
    }
    free(decoded);
    return true;
}

void training_set_release(training_set *set) {
    dataset_release(&set->data);
    free(set->styles);
    for (split s = SPLIT_TRAIN; s < SPLIT_TEST; s++) {
        free(set->weights[s]);
        free(set->totals[s]);
    }
}

int training_set_face_at(const training_set *set, split side, double share) {
    const double *totals = set->totals[side];
    int low = 0, high = dataset_face_count(&set->data);
    if (totals[high] <= 0)
        return -1;
    double mark = totals[high] * share;
    while (high - low > 1) { /* totals[low] <= mark < totals[high] */
        int middle = (low + high) / 2;
        *(totals[middle] <= mark ? &low : &high) = middle;
    }
    return low;
}

int training_set_pick(const training_set *set, split side, random_stream *random) {
    return training_set_face_at(set, side, random_uniform(random));
}

void training_set_glyphs(const training_set *set, int face_index, float weights[GLYPH_COUNT]) {
    for (int g = 0; g < GLYPH_COUNT; g++)
        weights[g] =
            dataset_face_at(&set->data, face_index)->lengths[g] ? set->glyph_weights[g] : 0;
}
