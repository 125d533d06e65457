#include "corpus/table.h"

#include "base/text.h"

#include <csv.h>
#include <string.h>
#include <utf8proc.h>

typedef struct {
    json_t *header, *cells, *rows;
    size_t line, ragged_line;
    bool blank, failed;
} table_parser;

static void on_cell(void *text, size_t size, void *user) {
    table_parser *parser = user;
    parser->blank &= size == 0;
    parser->failed |=
        json_array_append_new(parser->cells, json_stringn(size ? text : "", size)) != 0;
}

static void add_row(table_parser *parser) {
    json_t *row = json_object();
    for (size_t i = 0; i < json_array_size(parser->cells); i++) {
        json_t *cell = json_array_get(parser->cells, i);
        const char *name = json_string_value(json_array_get(parser->header, i));
        if (name)
            parser->failed |= json_object_set(row, name, cell) != 0;
        else if (json_string_length(cell) && !parser->ragged_line)
            parser->ragged_line = parser->line;
    }
    parser->failed |= json_array_append_new(parser->rows, row) != 0;
}

static void add_header(table_parser *parser) {
    for (size_t i = 0; i < json_array_size(parser->cells); i++) {
        const char *name = json_string_value(json_array_get(parser->cells, i));
        char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)name);
        parser->failed |= json_array_append_new(parser->header, json_string(folded)) != 0;
        free(folded);
    }
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    table_parser *parser = user;
    parser->line++;
    if (!parser->blank)
        (json_array_size(parser->header) ? add_row : add_header)(parser);
    json_array_clear(parser->cells);
    parser->blank = true;
}

static bool check_columns(const table_parser *parser, const char *path, const char *const *required,
                          fontogen_error *error) {
    for (; *required; required++) {
        int count = 0;
        for (size_t i = 0; i < json_array_size(parser->header); i++)
            count += strcmp(json_string_value(json_array_get(parser->header, i)), *required) == 0;
        if (count != 1)
            return fail(
                error, FONTOGEN_BAD_FILE,
                "%s needs one column \"%s\", named in its first row, with commas between columns",
                path, *required);
    }
    return !parser->ragged_line ||
           fail(error, FONTOGEN_BAD_FILE,
                "%s: row %zu has more cells than the header; quote text that holds commas", path,
                parser->ragged_line);
}

json_t *table_read(const char *path, const char *const *required, fontogen_error *error) {
    buffer text = {0};
    table_parser parser = {json_array(), json_array(), json_array(), 0, 0, true, false};
    struct csv_parser csv;
    csv_init(&csv, CSV_STRICT | CSV_STRICT_FINI);
    bool ok = text_read(path, &text, error);
    if (ok && (csv_parse(&csv, text.data, text.size, on_cell, on_row, &parser) != text.size ||
               csv_fini(&csv, on_cell, on_row, &parser) != 0))
        ok = fail(error, FONTOGEN_BAD_FILE,
                  "%s: row %zu has a stray quote, or one that is never closed", path,
                  parser.line + 1);
    ok = ok && (!parser.failed || fail_memory(error)) &&
         check_columns(&parser, path, required, error);
    json_t *rows = ok ? json_incref(parser.rows) : NULL;
    csv_free(&csv);
    buffer_release(&text);
    json_decref(parser.header);
    json_decref(parser.cells);
    json_decref(parser.rows);
    return rows;
}
