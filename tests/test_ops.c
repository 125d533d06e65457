/* Every op on every CPU back end, or with an argument on that device. A case is a function from one
 * input to one output, with its backward. The portable build must agree with finite differences,
 * and all others with it. */
#include "support.h"

#include "compute/sparse.h"

enum {
    ROWS = 96,
    SEQUENCE = 48,
    SHARED = 11,
    WIDTH = 64,
    HEAD = 32,
    SIZE = ROWS * WIDTH * 3,
    TABLE_ROWS = 7,
    KEYS = 3,
    PROBES = 12,
    WINDOW = 2, /* blocks: of the six, the last three have random ones, and the last a choice */
    WIDE_ROWS = 6,
    WIDE_CLASSES = 2 * MAX_CLASSES + OPS_ALIGNMENT
};

static const choice CHOICE = {64, {32, 48}, 48};
_Static_assert(64 + 32 + 48 + 48 == 3 * WIDTH, "a row of logits fills a row of the input");

typedef struct {
    _Alignas(64) float x[SIZE], y[SIZE], dx[SIZE], dy[SIZE], spare[SIZE];
    float nx[SIZE], ny[SIZE], ndx[SIZE], ndy[SIZE]; /* room for the same as numbers */
    float turns[ROWS * HEAD];
    int32_t index[ROWS], shared[ROWS], slots[ROWS], keys[ROWS * KEYS], targets[ROWS];
    choice_view views[ROWS];
    int32_t places[ROWS], zeros[ROWS];
    block_links links[2 * ROWS / SPARSE_BLOCK]; /* more than are used, as for a short font */
} arrays;

/* The same arrays on the host, and on the device, where only their addresses may be taken. */
typedef struct {
    const compute_ops *ops;
    compute_stream *stream;
    arrays *host, *d;
    attention pattern;
} rig;

static const compute_ops *tested[8], *portable;

static void fill(float *values, int count, uint64_t seed) {
    random_stream random = {seed};
    for (int i = 0; i < count; i++)
        values[i] = from_bfloat(to_bfloat(random_normal(&random)));
}

static rig rig_create(const compute_ops *ops) {
    compute_stream *stream = ops->stream_create();
    arrays *h = memset(aligned_alloc(64, sizeof *h), 0, sizeof *h),
           *d = ops->allocate(stream, sizeof *d);
    random_stream random = {1};
    for (int i = 0; i < ROWS; i++) {
        int at = i % SEQUENCE;
        h->index[i] = at - (at < 5 ? 0 : at < SHARED ? 5 : at < 29 ? SHARED : at < 42 ? 29 : 42);
        h->places[i] = i;
        h->slots[i] = (at >= 29) + (at >= 42);
        h->shared[i] = i < SEQUENCE ? SHARED : 0;
        h->targets[i] = random_below(&random, CHOICE.classes + 8) - 8;
        for (int w = 0; w < 2; w++)
            h->views[i].centres[w] = random_below(&random, CHOICE.classes);
        for (int v = 0; v < CHOICE.classes; v++)
            h->views[i].bins[v] = (uint8_t)random_below(&random, CHOICE.bins);
    }
    for (int i = 0; i < ROWS * KEYS; i++)
        h->keys[i] = random_below(&random, TABLE_ROWS + 1) - 1;
    sparse_links_choose(h->links, COUNT_OF(h->links), WINDOW);
    fill(h->turns, ROWS * HEAD, 2);
    fill(h->x, SIZE, 3);
    fill(h->dy, SIZE, 4);
    fill(h->spare, SIZE, 5);
    h->dy[0] = 1; /* the gradient of a loss, which is y[0] */
    return (rig){ops, stream, h, d, {ROWS, WIDTH, HEAD, {d->index, 1}, SEQUENCE, {d->shared, 1}}};
}

static void rig_release(rig *r) {
    r->ops->stream_destroy(r->stream);
    free(r->host);
}

static void push(rig *r) {
    r->ops->upload(r->stream, r->d, r->host, sizeof(arrays));
    r->ops->narrow(r->stream, r->d->nx, r->d->x, SIZE);
    r->ops->narrow(r->stream, r->d->ndy, r->d->dy, SIZE);
}

static void pull(rig *r) {
    r->ops->download(r->stream, r->host, r->d, sizeof(arrays));
    assert_true(r->ops->finish(r->stream));
}

static void widen_both(rig *r, const number *y, const number *dx, int outputs) {
    r->ops->widen(r->stream, r->d->y, y, outputs);
    r->ops->widen(r->stream, r->d->dx, dx, SIZE);
}

static void case_embed(rig *r) {
    lookup shape = {{r->d->keys, KEYS}, KEYS, ROWS, WIDTH};
    r->ops->embed(r->stream, &shape, r->d->y, r->d->nx);
    r->ops->embed_backward(r->stream, &shape, r->d->dx, r->d->dy);
}

static void case_normalise(rig *r) {
    r->ops->normalise(r->stream, r->d->ny, r->d->spare, r->d->x, ROWS, 3 * WIDTH);
    r->ops->normalise_backward(r->stream, r->d->dx, r->d->ndx, r->d->ndy, r->d->ny, r->d->spare,
                               ROWS, 3 * WIDTH);
    widen_both(r, r->d->ny, r->d->ndx, SIZE);
}

static void activate(rig *r, activation kind) {
    r->ops->activate(r->stream, kind, r->d->ny, r->d->nx, SIZE);
    r->ops->activate_backward(r->stream, kind, r->d->ndy, r->d->nx, SIZE);
    widen_both(r, r->d->ny, r->d->ndy, SIZE);
}

static void case_squared_relu(rig *r) {
    activate(r, SQUARED_RELU);
}

static void case_gelu(rig *r) {
    activate(r, GELU);
}

static void case_dropout(rig *r) {
    r->ops->dropout(r->stream, r->d->nx, 0.25f, 9, SIZE);
    r->ops->dropout(r->stream, r->d->ndy, 0.25f, 9, SIZE);
    widen_both(r, r->d->nx, r->d->ndy, SIZE);
}

static void case_rotate(rig *r) {
    r->ops->rotate(r->stream, &r->pattern, r->d->nx, r->d->turns, 1);
    r->ops->rotate(r->stream, &r->pattern, r->d->ndy, r->d->turns, -1);
    widen_both(r, r->d->nx, r->d->ndy, SIZE);
}

static void case_attend(rig *r) {
    r->ops->attend(r->stream, &r->pattern, r->d->ny, r->d->nx);
    r->ops->attend_backward(r->stream, &r->pattern, r->d->ndx, r->d->ndy, r->d->nx);
    widen_both(r, r->d->ny, r->d->ndx, ROWS * WIDTH);
}

static void case_attend_sparsely(rig *r) {
    r->pattern =
        (attention){ROWS, WIDTH, HEAD, {r->d->places, 1}, ROWS, .sparse = {WINDOW, r->d->links}};
    case_attend(r);
}

static void case_wide_cross_entropy(rig *r) {
    r->ops->cross_entropy(r->stream, &(choice){WIDE_CLASSES}, r->d->y, r->d->ndx, r->d->x, NULL,
                          (int_column){r->d->keys, 1}, 1, WIDE_ROWS);
    r->ops->widen(r->stream, r->d->dx, r->d->ndx, (size_t)WIDE_ROWS * WIDE_CLASSES);
}

static void case_cross_entropy(rig *r) {
    r->ops->cross_entropy(r->stream, &CHOICE, r->d->y, r->d->ndx, r->d->x, r->d->views,
                          (int_column){r->d->targets, 1}, 1, ROWS);
    r->ops->widen(r->stream, r->d->dx, r->d->ndx, SIZE);
}

static void case_squared_error(rig *r) {
    enum { COUNT = 256 };

    r->ops->squared_error(r->stream, r->d->y, r->d->ndx, r->d->x, r->d->spare, r->d->spare + COUNT,
                          1, COUNT);
    r->ops->widen(r->stream, r->d->dx, r->d->ndx, COUNT);
}

/* Returns y . dy, whose gradient the case leaves in dx. */
static double run_case(rig *r, void (*op)(rig *)) {
    memset(r->host->y, 0, sizeof r->host->y);
    memset(r->host->dx, 0, sizeof r->host->dx);
    push(r);
    op(r);
    pull(r);
    double sum = 0;
    for (int i = 0; i < SIZE; i++)
        sum += (double)r->host->y[i] * r->host->dy[i];
    return sum;
}

static void assert_alike(const compute_ops *ops, const float *actual, const float *expected,
                         int count) {
    double error = 0, size = 0;
    for (int i = 0; i < count; i++) {
        error += pow(actual[i] - expected[i], 2);
        size += pow(expected[i], 2);
    }
    assert_near(sqrt(error / size), 0, ops->number_size == sizeof(float) ? 1e-5 : 1e-2);
}

static void test_case(void **state) {
    void (*op)(rig *) = *state;
    const float step = 0.01f;
    rig reference = rig_create(portable), moved = rig_create(portable);
    const arrays *expected = reference.host;
    run_case(&reference, op);
    float direction[SIZE], size = sqrtf(dot_product(expected->dx, expected->dx, SIZE));
    assert_true(size > 0);
    for (int probe = 0; probe < PROBES; probe++) {
        double ends[2];
        fill(direction, SIZE, 100 + probe);
        for (int end = 0; end < 2; end++) {
            memcpy(moved.host->x, expected->x, sizeof direction);
            add_scaled(moved.host->x, direction, end ? step : -step, SIZE);
            ends[end] = run_case(&moved, op);
        }
        assert_near((ends[1] - ends[0]) / (2 * step), dot_product(expected->dx, direction, SIZE),
                    0.005 * size);
    }
    for (const compute_ops **ops = tested; *ops; ops++) {
        rig fast = rig_create(*ops);
        run_case(&fast, op);
        assert_alike(*ops, fast.host->y, expected->y, SIZE);
        assert_alike(*ops, fast.host->dx, expected->dx, SIZE);
        rig_release(&fast);
    }
    rig_release(&reference);
    rig_release(&moved);
}

static void on_every_back_end(void **state) {
    void (*check)(rig *) = *state;
    for (const compute_ops **ops = tested; *ops; ops++) {
        rig r = rig_create(*ops);
        check(&r);
        rig_release(&r);
    }
}

static void multiply_slowly(const product *p, const float *a, const float *b, float *c) {
    for (int i = 0; i < p->m * p->n; i++) {
        int row = i / p->n, column = i % p->n;
        c[i] = p->output == ADD_TO_FLOATS ? 1 : 0;
        for (int k = 0; k < p->k; k++)
            c[i] += a[p->transpose_a ? k * p->m + row : row * p->k + k] *
                    b[p->transpose_b ? column * p->k + k : k * p->n + column];
    }
}

static void products_match_the_definition(rig *r) {
    arrays *h = r->host, *d = r->d;
    for (int form = 0; form < 18; form++) {
        bool packed = form >= 12;
        product p = {form >= 15 ? 1 : 32, 80,      48, !packed && form & 1,
                     packed || form & 2,  form % 3};
        void *c = p.output == TO_NUMBERS ? d->ny : d->y;
        for (int i = 0; i < SIZE; i++)
            h->y[i] = 1;
        push(r);
        if (packed)
            r->ops->multiply_packed(r->stream, &p, d->nx, r->ops->pack(r->stream, d->ndy, p.n, p.k),
                                    c);
        else
            r->ops->multiply(r->stream, &p, d->nx, d->ndy, c);
        if (p.output == TO_NUMBERS)
            r->ops->widen(r->stream, d->y, d->ny, (size_t)p.m * p.n);
        pull(r);
        multiply_slowly(&p, h->x, h->dy, h->spare);
        assert_alike(r->ops, h->y, h->spare, p.m * p.n);
    }
}

typedef bool (*attention_mask)(const arrays *h, size_t query, size_t key);

static bool seen_in_runs(const arrays *h, size_t query, size_t key) {
    size_t first = query / SEQUENCE * SEQUENCE;
    return key >= first && (key < first + h->shared[first] || key >= query - h->index[query]);
}

static bool seen_in_blocks(const arrays *h, size_t query, size_t key) {
    int own = (int)query / SPARSE_BLOCK, other = (int)key / SPARSE_BLOCK;
    return other == 0 || own - other < WINDOW || other == h->links[own].picks[0] ||
           other == h->links[own].picks[1];
}

/* Adds one query's output to y and its gradients to dx, straight from the definition. */
static void attend_slowly(const arrays *h, attention_mask seen, size_t i, size_t head, float *y,
                          float *dx) {
    const float scale = 1 / sqrtf(HEAD), *dy = h->dy + i * WIDTH + head;
    size_t query = 3 * i * WIDTH + head;
    float weights[ROWS], total = 0, *out = y + i * WIDTH + head;
    for (size_t j = 0, key = WIDTH + head; j <= i; j++, key += (size_t)3 * WIDTH)
        total += weights[j] =
            seen(h, i, j) ? expf(scale * dot_product(h->x + query, h->x + key, HEAD)) : 0;
    for (size_t j = 0; j <= i; j++)
        add_scaled(out, h->x + (3 * j + 2) * WIDTH + head, weights[j] /= total, HEAD);
    for (size_t j = 0, key = WIDTH + head; j <= i; j++, key += (size_t)3 * WIDTH) {
        float slope = scale * weights[j] *
                      (dot_product(dy, h->x + key + WIDTH, HEAD) - dot_product(dy, out, HEAD));
        add_scaled(dx + query, h->x + key, slope, HEAD);
        add_scaled(dx + key, h->x + query, slope, HEAD);
        add_scaled(dx + key + WIDTH, dy, weights[j], HEAD);
    }
}

static void compare_with_dense(rig *r, void (*op)(rig *), attention_mask seen) {
    arrays *h = r->host;
    run_case(r, op);
    float *y = memset(h->spare, 0, sizeof h->spare), *dx = memset(h->ndx, 0, sizeof h->ndx);
    for (size_t i = 0; i < ROWS; i++)
        for (size_t head = 0; head < WIDTH; head += HEAD)
            attend_slowly(h, seen, i, head, y, dx);
    assert_alike(r->ops, h->y, y, ROWS * WIDTH);
    assert_alike(r->ops, h->dx, dx, SIZE);
}

static void attention_matches_the_definition(rig *r) {
    compare_with_dense(r, case_attend, seen_in_runs);
}

static void sparse_attention_matches_masked_dense(rig *r) {
    const int32_t *picks = r->host->links[ROWS / SPARSE_BLOCK - 1].picks;
    assert_true(picks[0] > 0 && picks[1] > 0 && picks[0] != picks[1]);
    compare_with_dense(r, case_attend_sparsely, seen_in_blocks);
}

/* The first sequence again: its two references one by one, then its other runs in three slots. */
static void cached_attention_matches_whole_sequences(rig *r) {
    const int starts[] = {0, 5, SHARED, SEQUENCE};
    arrays *d = r->d;
    run_case(r, case_attend);
    attention_cache cache = {d->dx, d->dy, 0, 16, 32};
    for (int part = 0; part < 3; part++) {
        size_t first = cache.shared_rows = starts[part];
        attention rows = {starts[part + 1] - starts[part], WIDTH, HEAD, {d->index + first, 1}};
        cache.slot = (int_column){d->slots + first, 1};
        r->ops->attend_cached(r->stream, &rows, &cache, number_at(r->ops, d->ndx, first * WIDTH),
                              number_at(r->ops, d->nx, first * 3 * WIDTH));
        if (part < 2)
            r->ops->share(r->stream, &rows, &cache);
    }
    r->ops->widen(r->stream, d->spare, d->ndx, (size_t)SEQUENCE * WIDTH);
    pull(r);
    assert_alike(r->ops, r->host->spare, r->host->y, SEQUENCE * WIDTH);
}

static void cached_sparse_attention_matches_the_whole_sequence(rig *r) {
    arrays *d = r->d;
    run_case(r, case_attend_sparsely);
    attention_cache cache = {d->dx, d->dy, 0, 0, ROWS, {d->zeros, 1}};
    attention rows = r->pattern;
    for (size_t first = 0; first < ROWS; first += rows.rows) {
        rows.rows = first ? 1 : SPARSE_BLOCK;
        rows.index.first = d->places + first;
        r->ops->attend_cached(r->stream, &rows, &cache, number_at(r->ops, d->ndx, first * WIDTH),
                              number_at(r->ops, d->nx, first * 3 * WIDTH));
    }
    r->ops->widen(r->stream, d->spare, d->ndx, (size_t)ROWS * WIDTH);
    pull(r);
    assert_alike(r->ops, r->host->spare, r->host->y, ROWS * WIDTH);
}

static void log_probabilities_give_the_loss(rig *r) {
    const arrays *h = r->host;
    run_case(r, case_cross_entropy);
    r->ops->log_probabilities(r->stream, &CHOICE, r->d->spare, r->d->x, r->d->views, ROWS);
    pull(r);
    float loss = 0, mass = 0;
    for (int i = 0; i < ROWS; i++)
        loss -= h->targets[i] < 0 ? 0 : h->spare[i * CHOICE.classes + h->targets[i]];
    for (int i = 0; i < ROWS * CHOICE.classes; i++)
        mass += expf(h->spare[i]);
    assert_near(loss, h->y[0], 1e-2);
    assert_near(mass, ROWS, 1e-2);
}

static void optimiser_ops_match_their_definitions(rig *r) {
    arrays *h = r->host, *d = r->d;
    float squares = dot_product(h->x, h->x, SIZE), blended = 2 * h->x[0] - 3, g = 0.5f;
    float *mean = h->y, *square = h->dx, *total = h->ny;
    mean[0] = 0.3f;
    square[0] = 0.2f;
    total[0] = 1;
    push(r);
    r->ops->add_squares(r->stream, d->ny, d->x, SIZE);
    r->ops->blend(r->stream, d->x, 2, d->dy, -3, SIZE);
    r->ops->to_unit_length(r->stream, d->spare, SIZE);
    r->ops->adam(r->stream, &(adam_step){g, 0.9f, 0.99f, 2}, d->dy, d->y, d->dx, SIZE);
    pull(r);
    assert_near(total[0], 1 + squares, 2e-5 * squares); /* sums differ in order */
    assert_near(h->x[0], blended, 1e-6);
    assert_near(dot_product(h->spare, h->spare, SIZE), 1, 1e-4);
    assert_near(h->dy[0], (0.27 + 0.1 * g) / 0.19 / sqrt((0.198 + 0.01 * g * g) / 0.0199), 1e-4);
}

static void dropout_keeps_its_share(rig *r) {
    run_case(r, case_dropout);
    int kept = 0;
    for (int i = 0; i < SIZE; i++)
        kept += r->host->y[i] != 0;
    assert_near((double)kept / SIZE, 0.75, 0.02);
}

static void add_once_more(void *context) {
    rig *r = context;
    r->ops->blend(r->stream, r->d->y, 1, r->d->dy, 1, SIZE);
}

static void repeated_work_runs_each_time(rig *r) {
    push(r);
    for (int i = 0; i < 4; i++)
        r->ops->repeat(r->stream, r, add_once_more, r);
    pull(r);
    assert_near(r->host->y[0], 4, 0);
}

#define CASE(op)                                                                                   \
    { #op, test_case, NULL, NULL, (void *)(op) }
#define EVERYWHERE(check)                                                                          \
    { #check, on_every_back_end, NULL, NULL, (void *)(check) }

int main(int count, char **arguments) {
    for (int rank = 0; cpu_ops(rank); rank++)
        portable = tested[rank] = cpu_ops(rank);
    if (count > 1) {
        tested[0] = device_or_skip(arguments[1]);
        tested[1] = NULL;
    }
    const struct CMUnitTest tests[] = {
        CASE(case_embed),
        CASE(case_normalise),
        CASE(case_squared_relu),
        CASE(case_gelu),
        CASE(case_dropout),
        CASE(case_rotate),
        CASE(case_attend),
        CASE(case_attend_sparsely),
        CASE(case_cross_entropy),
        CASE(case_wide_cross_entropy),
        CASE(case_squared_error),
        EVERYWHERE(products_match_the_definition),
        EVERYWHERE(attention_matches_the_definition),
        EVERYWHERE(sparse_attention_matches_masked_dense),
        EVERYWHERE(cached_sparse_attention_matches_the_whole_sequence),
        EVERYWHERE(log_probabilities_give_the_loss),
        EVERYWHERE(optimiser_ops_match_their_definitions),
        EVERYWHERE(dropout_keeps_its_share),
        EVERYWHERE(cached_attention_matches_whole_sequences),
        EVERYWHERE(repeated_work_runs_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
