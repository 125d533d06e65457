#include "formats/font_reader.h"

#include "base/file.h"
#include "formats/opentype/tables.h"

#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

enum { MAX_AXES = 32 };

/* Where instances lie along each axis, from 0 to 1. Static faces cover the middle weights. */
static const struct {
    float weight, width, slant;
} INSTANCES[] = {{0.05f, NAN, NAN}, {0.5f, NAN, NAN}, {0.95f, NAN, NAN}, {0.25f, 0, NAN},
                 {0.8f, 0.1f, 0},   {0.3f, 1, 0},     {0.85f, 1, NAN}};
enum { WEIGHT_INSTANCES = 3 };

bool font_reader_adopt(font_reader *reader, buffer *contents, const char *name,
                       fontogen_error *error) {
    *reader = (font_reader){.contents = *contents};
    *contents = (buffer){0};
    bool ok = false;
    if (reader->contents.failed || FT_Init_FreeType(&reader->library) != 0)
        fail_memory(error);
    else if (FT_New_Memory_Face(reader->library, reader->contents.data,
                                (FT_Long)reader->contents.size, 0, &reader->font) != 0 ||
             !FT_IS_SFNT(reader->font) || !FT_IS_SCALABLE(reader->font))
        fail(error, FONTOGEN_BAD_FILE, "%s is damaged, or not a TTF, OTF, WOFF or WOFF2 font",
             name);
    else
        ok = true;
    if (!ok)
        font_reader_close(reader);
    return ok;
}

bool font_reader_open(font_reader *reader, const char *path, fontogen_error *error) {
    buffer contents = {0};
    bool ok = file_read(path, MEGABYTES(FONT_LIMIT_MB), &contents, error) &&
              font_reader_adopt(reader, &contents, path, error);
    buffer_release(&contents);
    return ok;
}

void font_reader_close(font_reader *reader) {
    if (reader->library)
        FT_Done_FreeType(reader->library);
    buffer_release(&reader->contents);
    *reader = (font_reader){0};
}

static float axis_position(FT_ULong tag, int instance) {
    return tag == FT_MAKE_TAG('w', 'g', 'h', 't')   ? INSTANCES[instance].weight
           : tag == FT_MAKE_TAG('w', 'd', 't', 'h') ? INSTANCES[instance].width
           : tag == FT_MAKE_TAG('s', 'l', 'n', 't') ? INSTANCES[instance].slant
                                                    : NAN;
}

int font_reader_instance_count(const font_reader *reader) {
    FT_MM_Var *axes;
    if (!FT_HAS_MULTIPLE_MASTERS(reader->font) || FT_Get_MM_Var(reader->font, &axes) != 0)
        return 1;
    int count = 1;
    for (unsigned i = 0; i < axes->num_axis; i++)
        if (!isnan(axis_position(axes->axis[i].tag, 0)))
            count = max_int(count, WEIGHT_INSTANCES);
        else if (!isnan(axis_position(axes->axis[i].tag, WEIGHT_INSTANCES + 1)))
            count = COUNT_OF(INSTANCES);
    FT_Done_MM_Var(reader->library, axes);
    return count;
}

void font_reader_choose_instance(font_reader *reader, int instance) {
    FT_MM_Var *axes;
    if (!FT_HAS_MULTIPLE_MASTERS(reader->font) || FT_Get_MM_Var(reader->font, &axes) != 0)
        return;
    FT_Fixed coordinates[MAX_AXES];
    int count = min_int((int)axes->num_axis, MAX_AXES);
    for (int i = 0; i < count; i++) {
        const FT_Var_Axis *axis = &axes->axis[i];
        double position = axis_position(axis->tag, instance);
        double range = (double)(axis->maximum - axis->minimum);
        coordinates[i] = isnan(position) ? axis->def : axis->minimum + (FT_Fixed)(position * range);
    }
    FT_Set_Var_Design_Coordinates(reader->font, count, coordinates);
    FT_Done_MM_Var(reader->library, axes);
}

static void load_table(const font_reader *reader, FT_ULong tag, buffer *table) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(reader->font, tag, 0, NULL, &size) != 0)
        return;
    void *room = buffer_extend(table, size);
    if (room && FT_Load_Sfnt_Table(reader->font, tag, 0, room, &size) != 0)
        buffer_release(table);
}

void font_reader_name(const font_reader *reader, int id, buffer *text) {
    buffer table = {0};
    load_table(reader, FT_MAKE_TAG('n', 'a', 'm', 'e'), &table);
    read_name((byte_span){table.data, table.size}, id, text);
    text->failed |= table.failed;
    buffer_release(&table);
}

/* FreeType 2.12 unpacks a WOFF2 with a wrong last entry in loca, which it never reads itself. */
static void mend_last_offset(sfnt *tables) {
    buffer *loca = sfnt_edit(tables, "loca");
    size_t end = sfnt_find(tables, "glyf").size;
    bool wide = get16(sfnt_find(tables, "head"), HEAD_OFFSET_FORMAT);
    if (loca->size < 4)
        return;
    if (wide)
        set16(loca, loca->size - 4, (int)(end >> 16));
    set16(loca, loca->size - 2, (int)(wide ? end : end / 2));
}

void font_reader_tables(const font_reader *reader, sfnt *tables) {
    FT_ULong tag, size;
    for (FT_UInt i = 0; FT_Sfnt_Table_Info(reader->font, i, &tag, &size) == 0; i++) {
        char name[] = {(char)(tag >> 24), (char)(tag >> 16), (char)(tag >> 8), (char)tag};
        if (tag)
            load_table(reader, tag, sfnt_replace(tables, name));
    }
    if (memcmp(reader->contents.data, "wOF2", TAG_SIZE) == 0)
        mend_last_offset(tables);
}
