#include "complete/sources.h"

#include "base/file.h"
#include "base/text.h"
#include "complete/exemplars.h"
#include "complete/subset.h"
#include "drawings/artwork.h"
#include "drawings/picture_file.h"
#include "drawings/ufo.h"
#include "formats/opentype/graft.h"
#include "formats/opentype/tables.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <utf8proc.h>

enum { LONGEST_TEXT = 10000 };

typedef struct {
    size_t path; /* its place in the sources' paths, for a file on disk */
    const fontogen_file *in_memory;
} listed_drawing;

typedef struct {
    sources *read;
    const fontogen_completion *given;
    fontogen_error *error;
    const char *font_path;
    bool whole_features;
    bool outdated;   /* the input is a UFO 2, which is written anew as UFO 3 */
    buffer drawings; /* of listed_drawing */
    buffer artworks;
} gatherer;

void tell(const fontogen_completion *given, const char *format, ...) {
    char message[sizeof((fontogen_error *)0)->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (given->note)
        given->note(message, given->user);
}

static bool is_drawing(const char *path) {
    return has_suffix(path, ".svg") || has_suffix(path, ".png") || has_suffix(path, ".jpg") ||
           has_suffix(path, ".jpeg");
}

static int is_drawing_entry(const struct dirent *entry) {
    return entry->d_name[0] != '.' && is_drawing(entry->d_name);
}

static bool list_drawing(gatherer *work, const char *folder, const char *name) {
    APPEND_ITEM(listed_drawing, &work->drawings, work->read->paths.size, NULL);
    buffer_print(&work->read->paths, "%s%s%s%c", folder, *folder ? "/" : "", name, 0);
    return ITEM_COUNT(listed_drawing, &work->drawings) <= FONTOGEN_MAX_INPUTS ||
           fail(work->error, FONTOGEN_BAD_ARGUMENT, "there are over %d drawings",
                FONTOGEN_MAX_INPUTS);
}

static bool list_folder(gatherer *work, const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_drawing_entry, alphasort);
    bool ok = count > 0 || fail(work->error, FONTOGEN_BAD_FILE,
                                "the folder %s is no UFO, and has no SVG, PNG or JPEG file", path);
    for (int i = 0; i < count; free(entries[i++]))
        ok = ok && list_drawing(work, path, entries[i]->d_name);
    free(entries);
    return ok;
}

static bool take_font(gatherer *work, fontogen_font *opened) {
    sources *read = work->read;
    if (!(read->file = opened) || !font_typeface(read->file, &read->font, work->error))
        return false;
    byte_span names = sfnt_find(&read->file->tables, "name");
    buffer copyright = {0}, licence = {0};
    read_name(names, NAME_COPYRIGHT, &copyright);
    read_name(names, NAME_LICENCE, &licence);
    read_name(names, NAME_LICENCE_URL, &read->licence_url);
    read->font.identity.earlier_copyright = buffer_text(&copyright);
    read->font.identity.earlier_licence = buffer_text(&licence);
    typeface_own_strings(&read->font);
    read->font.strings.failed |= copyright.failed || licence.failed;
    buffer_release(&copyright);
    buffer_release(&licence);
    return true;
}

static bool read_ufo(gatherer *work, const char *path) {
    sources *read = work->read;
    if (!ufo_folder_read(&read->ufo, path, work->error) ||
        !ufo_read(&read->ufo, &read->font, &work->whole_features, work->error))
        return false;
    json_t *info = ufo_plist(&read->ufo, "fontinfo.plist", work->error);
    const char *url = json_string_value(json_object_get(info, "openTypeNameLicenseURL"));
    buffer_print(&read->licence_url, "%s", url ? url : "");
    json_decref(info);
    json_t *meta = ufo_plist(&read->ufo, "metainfo.plist", work->error);
    work->outdated = json_integer_value(json_object_get(meta, "formatVersion")) < 3;
    json_decref(meta);
    return meta != NULL;
}

static bool claim_font(gatherer *work, const char *name) {
    static const char *const OTHER_ARTWORK[] = {".heic", ".heif", ".avif", ".webp", ".tif", ".tiff",
                                                ".gif",  ".bmp",  ".psd",  ".pdf",  ".ai",  ".eps"};
    for (int i = 0; i < COUNT_OF(OTHER_ARTWORK); i++)
        if (has_suffix(name, OTHER_ARTWORK[i]))
            return fail(work->error, FONTOGEN_BAD_FILE,
                        "%s is of a kind that cannot be read; export it as JPEG, PNG or SVG", name);
    if (work->font_path)
        return fail(
            work->error, FONTOGEN_BAD_ARGUMENT,
            "give one font at most, not both %s and %s; drawings must end in .svg, .png or .jpg",
            work->font_path, name);
    work->font_path = name;
    return true;
}

static bool take_input(gatherer *work, const char *path) {
    char mark[PATH_SIZE];
    struct stat status;
    if (!path)
        return fail(work->error, FONTOGEN_BAD_ARGUMENT, "an input is NULL");
    bool folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (!path_format(mark, work->error, "%s/glyphs/contents.plist", path))
        return false;
    if (folder && !file_exists(mark))
        return list_folder(work, path);
    if (!folder && is_drawing(path))
        return list_drawing(work, "", path);
    buffer_print(&work->read->paths, "%s%c", path, 0);
    return claim_font(work, path) &&
           (folder ? read_ufo(work, path) : take_font(work, fontogen_font_open(path, work->error)));
}

static bool take_file(gatherer *work, const fontogen_file *file) {
    if (!file->name || (!file->data && file->size))
        return fail(work->error, FONTOGEN_BAD_ARGUMENT, "an input's name or data is NULL");
    if (!is_drawing(file->name))
        return claim_font(work, file->name) &&
               take_font(work, fontogen_font_read(file, work->error));
    APPEND_ITEM(listed_drawing, &work->drawings, 0, file);
    return file->size <= MEGABYTES(PICTURE_LIMIT_MB) ||
           fail(work->error, FONTOGEN_BAD_FILE, "%s is over the limit of %d MB", file->name,
                PICTURE_LIMIT_MB);
}

/* `text` is what the drawing shows, or NULL if its name is to say. */
static bool read_drawing(gatherer *work, const listed_drawing *listed, const char *text) {
    const fontogen_file *file = listed->in_memory;
    const char *path = file ? file->name : buffer_text(&work->read->paths) + listed->path;
    buffer contents = {0}, named = {0};
    if (file)
        buffer_append(&contents, file->data, file->size);
    if (!text)
        text_append(&named, character_of_file(path));
    text = text ? text : buffer_text(&named);
    const char *rest = text;
    char32_t character = text_next(&rest);
    bool ok =
        (file ? !contents.failed || fail_memory(work->error)
              : file_read(path, MEGABYTES(PICTURE_LIMIT_MB), &contents, work->error)) &&
        (character || fail(work->error, FONTOGEN_BAD_ARGUMENT,
                           "cannot tell what %s shows: name it by its character or glyph name, "
                           "such as A.svg or comma.png, or give the text",
                           path));
    if (ok && is_picture(&contents))
        ok = picture_read(&contents, path, text, &work->artworks, work->error);
    else if (ok && !has_suffix(path, ".svg"))
        ok = fail(work->error, FONTOGEN_BAD_FILE, "%s is not a PNG or JPEG picture", path);
    else if (ok && *rest)
        ok =
            fail(work->error, FONTOGEN_BAD_ARGUMENT,
                 "%s is one glyph, but the text has several letters; export a word as a PNG", path);
    else if (ok)
        ok = svg_read(&contents, path, character, &work->artworks, work->error);
    buffer_release(&contents);
    buffer_release(&named);
    return ok;
}

/* One drawing shows the whole text. Several show a word each, or else a character each. */
static bool read_drawings(gatherer *work, const char *text) {
    static const char SPACES[] = " \t\r\n";
    int words = 0, letters = 0;
    for (const char *c = text ? text : ""; *c; c++) {
        letters += !strchr(SPACES, *c) && (*c & 0xC0) != 0x80;
        words += !strchr(SPACES, *c) && strchr(SPACES, c[1]);
    }
    int count = ITEM_COUNT(listed_drawing, &work->drawings);
    if (text && (!letters || (count != 1 && count != words && count != letters)))
        return fail(work->error, FONTOGEN_BAD_ARGUMENT,
                    "the text has %d letters, which does not suit %d drawings", letters, count);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const char *start = text ? text + strspn(text, SPACES) : "", *end = start;
        if (count == words || count == 1)
            end += count == words ? strcspn(start, SPACES) : strlen(start);
        else
            text_next(&end);
        char *part = text ? strndup(start, end - start) : NULL;
        ok = (part || !text || fail_memory(work->error)) &&
             read_drawing(work, (const listed_drawing *)work->drawings.data + i, part);
        text = text ? end : NULL;
        free(part);
    }
    return ok;
}

/* The result is no longer the input with additions, so it is written afresh. */
static void let_go(sources *read) {
    fontogen_font_destroy(read->file);
    read->file = NULL;
    ufo_folder_release(&read->ufo);
}

/* The font's glyph for the character stays, unencoded. */
static void displace(sources *read, char32_t character) {
    APPEND_ITEM(int, &read->displaced, typeface_find(&read->font, character));
    unmap_character(&read->font, character);
}

static bool displace_all(sources *read, const char *characters, fontogen_error *error) {
    repertoire asked, all;
    if (!repertoire_read(&asked, characters, error) || !repertoire_read(&all, NULL, error))
        return false;
    for (const char32_t *c = all.characters; *c; c++) {
        char32_t base = spelling_of(*c).base, dotted = base == U'ı'   ? 'i'
                                                       : base == U'ȷ' ? 'j'
                                                                      : base;
        if (find_inked(&read->font, *c) >= 0 &&
            (is_among(*c, asked.characters) || is_among(base, asked.characters) ||
             is_among(dotted, asked.characters))) {
            displace(read, *c);
            read->redrawn.characters[read->redrawn.count++] = *c;
        }
    }
    return true;
}

static void add_artworks(gatherer *work) {
    typeface *font = &work->read->font;
    if (!work->font_path) {
        *font = (typeface){.units_per_em = UNITS_PER_EM, .cap_height = FONT_SCALE * CAP_HEIGHT};
        typeface_own_strings(font);
        typeface_add_glyph(font, ".notdef", 0);
    }
    letter_frame frame = implied_frame(font);
    int cap_height = nearest_int(frame.cap_height);
    font->cap_height = cap_height ? cap_height : typeface_per_mille(font, FONT_SCALE * CAP_HEIGHT);
    FOR_EACH (const artwork, drawn, &work->artworks)
        displace(work->read, drawn->character);
    work->read->first_unspaced = typeface_glyph_count(font);
    work->read->gap = artworks_place(&work->artworks, font);
    font->cap_height += nearest_int(frame.baseline);
    for (int g = work->read->first_unspaced; g < typeface_glyph_count(font); g++)
        FOR_EACH (path_point, p, &typeface_glyph(font, g)->points)
            p->at.y += frame.baseline;
}

static bool compose(const char *what, const char *text, char **composed, fontogen_error *error) {
    return !text ||
           (text_check(what, text, LONGEST_TEXT, error) &&
            ((*composed = (char *)utf8proc_NFC((const uint8_t *)text)) || fail_memory(error)));
}

static void settle_origin(gatherer *work) {
    sources *read = work->read;
    const sfnt *tables = read->file && !work->given->keep ? &read->file->tables : NULL;
    if (tables && is_variable(tables)) {
        bool stays = has_truetype_outlines(tables) && can_graft(tables);
        tell(work->given, "%s is a variable font; %s", work->font_path,
             stays ? "the new glyphs match its default instance, and do not vary"
                   : "the result is its default instance, with its kerning and simpler features");
        if (!stays)
            let_go(read);
    }
    if (work->given->keep || work->outdated)
        let_go(read);
    if (!work->given->keep && !work->whole_features)
        tell(work->given, "of the input's features.fea, %s only plain substitutions and ligatures",
             work->outdated ? "the result has" : "formats other than .ufo get");
}

bool sources_read(sources *read, const fontogen_completion *given, fontogen_error *error) {
    *read = (sources){0};
    gatherer work = {read, given, error, .whole_features = true};
    char *text = NULL, *keep = NULL;
    int on_disk = given->inputs ? max_int(given->input_count, 0) : 0;
    int in_memory = given->files ? max_int(given->file_count, 0) : 0;
    bool ok = check_range("the number of inputs", (double)on_disk + in_memory, 1,
                          FONTOGEN_MAX_INPUTS, error) &&
              compose("the text", given->text, &text, error) &&
              compose("the list of glyphs to keep", given->keep, &keep, error);
    for (int i = 0; ok && i < on_disk + in_memory; i++)
        ok = i < on_disk ? take_input(&work, given->inputs[i])
                         : take_file(&work, &given->files[i - on_disk]);
    ok = ok && (!(work.drawings.failed || read->paths.failed) || fail_memory(error)) &&
         read_drawings(&work, text) && (!given->redraw || displace_all(read, given->redraw, error));
    if (ok) {
        add_artworks(&work);
        if (keep && read->file && has_truetype_outlines(&read->file->tables)) {
            sfnt_copy(&read->donor, &read->file->tables);
            typeface_mappings(&read->font, &read->donor_mappings);
        }

        ok = !keep || keep_characters(&read->font, keep, &read->first_unspaced, error);
    }
    if (ok)
        settle_origin(&work);
    free(text);
    free(keep);
    buffer_release(&work.drawings);
    artworks_release(&work.artworks);
    return ok && (!typeface_failed(&read->font) || fail_memory(error));
}

void sources_release(sources *read) {
    let_go(read);
    typeface_release(&read->font);
    buffer_release(&read->licence_url);
    buffer_release(&read->paths);
    buffer_release(&read->displaced);
    sfnt_release(&read->donor);
    buffer_release(&read->donor_mappings);
}
