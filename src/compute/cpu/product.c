/* Matrix products through oneDNN, prepared once for each shape that a stream meets. */
#include "compute/cpu/stream.h"

#include "base/numbers.h"

#include <omp.h>

enum { OPERANDS = 3 };

typedef struct {
    product shape;
    bool packed;
    dnnl_primitive_t primitive;
    dnnl_exec_arg_t arguments[OPERANDS];
} prepared;

#if DNNL_VERSION_MAJOR >= 3
typedef dnnl_memory_desc_t layout;
#define LAYOUT_REFERENCE(described) (described)
#define layout_create dnnl_memory_desc_create_with_tag
#define layout_destroy dnnl_memory_desc_destroy

static bool describe(dnnl_primitive_desc_t *result, dnnl_engine_t engine, const layout *layouts,
                     dnnl_primitive_attr_t attributes) {
    return dnnl_matmul_primitive_desc_create(result, engine, layouts[0], layouts[1], NULL,
                                             layouts[2], attributes) == dnnl_success;
}

static bool append_sum(dnnl_post_ops_t afterwards) {
    return dnnl_post_ops_append_sum(afterwards, 1, 0, dnnl_data_type_undef) == dnnl_success;
}
#else
typedef dnnl_memory_desc_t layout;
#define LAYOUT_REFERENCE(described) (&(described))
#define layout_create dnnl_memory_desc_init_by_tag
#define layout_destroy(described) (void)(described)

static bool describe(dnnl_primitive_desc_t *result, dnnl_engine_t engine, const layout *layouts,
                     dnnl_primitive_attr_t attributes) {
    dnnl_matmul_desc_t matmul;
    return dnnl_matmul_desc_init(&matmul, &layouts[0], &layouts[1], NULL, &layouts[2]) ==
               dnnl_success &&
           dnnl_primitive_desc_create(result, &matmul, attributes, engine, NULL) == dnnl_success;
}

static bool append_sum(dnnl_post_ops_t afterwards) {
    return dnnl_post_ops_append_sum(afterwards, 1) == dnnl_success;
}
#endif

static bool create_primitive(prepared *entry, dnnl_engine_t engine, const layout *layouts) {
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_post_ops_t afterwards = NULL;
    dnnl_primitive_desc_t description = NULL;
    bool ok = dnnl_primitive_attr_create(&attributes) == dnnl_success &&
              dnnl_post_ops_create(&afterwards) == dnnl_success &&
              (entry->shape.output != ADD_TO_FLOATS || append_sum(afterwards)) &&
              dnnl_primitive_attr_set_post_ops(attributes, afterwards) == dnnl_success &&
              describe(&description, engine, layouts, attributes) &&
              dnnl_primitive_create(&entry->primitive, description) == dnnl_success;
    dnnl_primitive_desc_destroy(description);
    dnnl_post_ops_destroy(afterwards);
    dnnl_primitive_attr_destroy(attributes);
    return ok;
}

static bool prepare(prepared *entry, dnnl_engine_t engine, size_t number_size) {
    const product *shape = &entry->shape;
    dnnl_data_type_t type = number_size == 1 ? dnnl_s8 : number_size == 2 ? dnnl_bf16 : dnnl_f32;
    dnnl_format_tag_t packed_order = number_size == 1   ? dnnl_BA16a64b4a
                                     : number_size == 2 ? dnnl_BA16a64b2a
                                                        : dnnl_ab;
    const struct {
        int role;
        dnnl_dims_t size;
        dnnl_data_type_t type;
        dnnl_format_tag_t order;
    } operands[OPERANDS] = {{DNNL_ARG_SRC,
                             {shape->m, shape->k},
                             type == dnnl_s8 ? dnnl_u8 : type,
                             shape->transpose_a ? dnnl_ba : dnnl_ab},
                            {DNNL_ARG_WEIGHTS,
                             {shape->k, shape->n},
                             type,
                             entry->packed        ? packed_order
                             : shape->transpose_b ? dnnl_ba
                                                  : dnnl_ab},
                            {DNNL_ARG_DST,
                             {shape->m, shape->n},
                             shape->output == TO_NUMBERS ? type : dnnl_f32,
                             dnnl_ab}};
    layout layouts[OPERANDS] = {0};
    bool ok = true;
    for (int i = 0; i < OPERANDS && ok; i++) {
        entry->arguments[i].arg = operands[i].role;
        ok = layout_create(&layouts[i], 2, operands[i].size, operands[i].type, operands[i].order) ==
                 dnnl_success &&
             dnnl_memory_create(&entry->arguments[i].memory, LAYOUT_REFERENCE(layouts[i]), engine,
                                DNNL_MEMORY_NONE) == dnnl_success;
    }
    ok = ok && create_primitive(entry, engine, layouts);
    for (int i = 0; i < OPERANDS; i++)
        layout_destroy(layouts[i]);
    return ok;
}

static prepared *find(compute_stream *stream, const prepared *wanted, size_t number_size) {
    prepared *entries = (prepared *)stream->products.data;
    for (size_t i = 0; i < stream->products.size / sizeof *entries; i++)
        if (entries[i].packed == wanted->packed && same_product(&entries[i].shape, &wanted->shape))
            return &entries[i];
    prepared *added = buffer_extend(&stream->products, sizeof *added);
    if (!added)
        return NULL;
    *added = *wanted;
    return prepare(added, stream->engine, number_size) ? added : NULL;
}

/* Runs a product over `tiles` runs of rows, one after another. */
static void execute(compute_stream *stream, const prepared *wanted, size_t number_size, int tiles,
                    const char *a, const void *b, char *c) {
    if (stream->failed)
        return;
    /* On one thread oneDNN's order of summing, and so its result, depends on the shape alone. */
    int callers_threads = omp_get_max_threads();
    omp_set_num_threads(1);
    const product *shape = &wanted->shape;
    size_t a_step = number_size * shape->m * shape->k;
    size_t c_step =
        (shape->output == TO_NUMBERS ? number_size : sizeof(float)) * shape->m * shape->n;
    prepared *entry = find(stream, wanted, number_size);
    stream->failed = !entry;
    for (int tile = 0; entry && tile < tiles; tile++, a += a_step, c += c_step) {
        void *operands[OPERANDS] = {(void *)a, (void *)b, c};
        for (int i = 0; i < OPERANDS; i++)
            dnnl_memory_set_data_handle(entry->arguments[i].memory, operands[i]);
        stream->failed |= dnnl_primitive_execute(entry->primitive, stream->queue, OPERANDS,
                                                 entry->arguments) != dnnl_success;
    }
    omp_set_num_threads(callers_threads);
}

void cpu_multiply(compute_stream *stream, const product *shape, size_t number_size, const number *a,
                  const number *b, void *c) {
    execute(stream, &(prepared){.shape = *shape}, number_size, 1, a, b, c);
}

/* Both orders are a transposition of 4-byte units. In f32 that is all. In bf16 a unit is a pair of
 * inputs, and the outputs go in panels of PANEL, which is oneDNN's BA16a64b2a. */
const packed_matrix *cpu_pack(compute_stream *stream, size_t number_size, const number *b, int n,
                              int k) {
    enum { PANEL = 64, UNIT = 4, PANEL_DEPTH = 16 };
    bool panelled = number_size != UNIT;
    size_t panel = panelled ? PANEL : n, units = k * number_size / UNIT;
    size_t depth = round_up((int)units, PANEL_DEPTH);
    char *packed = cpu_allocate(stream, UNIT * depth * round_up(n, (int)panel));
    for (size_t first = 0; !stream->failed && first < (size_t)n; first += OPS_ALIGNMENT) {
        char *to = packed + UNIT * (first / panel * panel * depth + first % panel);
        for (size_t unit = 0; unit < units; unit++, to += UNIT * panel)
            for (size_t i = 0; i < OPS_ALIGNMENT; i++)
                memcpy(to + UNIT * i, (const char *)b + UNIT * ((first + i) * units + unit), UNIT);
    }
    return packed;
}

void cpu_multiply_packed(compute_stream *stream, const product *shape, size_t number_size,
                         const number *a, const packed_matrix *b, void *c) {
    int tile = min_int(shape->m, OPS_ALIGNMENT);
    prepared wanted = {{tile, shape->n, shape->k, .output = shape->output}, .packed = true};
    execute(stream, &wanted, number_size, shape->m / max_int(tile, 1), a, b, c);
}

void cpu_release_products(compute_stream *stream) {
    prepared *entries = (prepared *)stream->products.data;
    for (size_t i = 0; i < stream->products.size / sizeof *entries; i++) {
        dnnl_primitive_destroy(entries[i].primitive);
        for (int k = 0; k < OPERANDS; k++)
            dnnl_memory_destroy(entries[i].arguments[k].memory);
    }
    buffer_release(&stream->products);
}
