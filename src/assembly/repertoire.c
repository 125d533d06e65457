#include "assembly/repertoire.h"

#include "base/text.h"

#include <stdio.h>
#include <utf8proc.h>

enum { LONGEST_LIST = 100000 };

const mark_kind MARKS[MARK_COUNT] = {
    {GRAVE, '`', ANCHOR_TOP},
    {ACUTE, U'´', ANCHOR_TOP},
    {CIRCUMFLEX, U'ˆ', ANCHOR_TOP},
    {TILDE, U'˜', ANCHOR_TOP},
    {MACRON, U'¯', ANCHOR_TOP},
    {BREVE, U'˘', ANCHOR_TOP},
    {DOT_ABOVE, U'˙', ANCHOR_TOP},
    {DIERESIS, U'¨', ANCHOR_TOP},
    {RING, U'˚', ANCHOR_TOP},
    {DOUBLE_ACUTE, U'˝', ANCHOR_TOP},
    {CARON, U'ˇ', ANCHOR_TOP},
    {COMMA_BELOW, COMMA_BELOW, ANCHOR_BOTTOM},
    {CEDILLA, U'¸', ANCHOR_BOTTOM},
    {OGONEK, U'˛', ANCHOR_OGONEK},
    {TURNED_COMMA, COMMA_BELOW, ANCHOR_TOP},
    {SIDE_CARON, COMMA_BELOW, ANCHOR_TOP},
};

const char32_t ACCENTED_LETTERS[] = U"ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüýÿ"
                                    U"ĀāĂăĄąĆćĊċČčĎďĒēĖėĘęĚěĞğĠġĢģĪīĮįİĶķĹĺĻļĽľŃńŅņŇňŐő"
                                    U"ŔŕŘřŚśŞşŠšŤťŪūŮůŰűŲųŴŵŶŷŸŹźŻżŽžȘșȚțẀẁẂẃẄẅỲỳ";

/* Each character is followed by its name and a space. */
static const char32_t NAMES[] =
    U" space !exclam \"quotedbl #numbersign $dollar %percent &ampersand 'quotesingle (parenleft "
    U")parenright *asterisk +plus ,comma -hyphen .period /slash 0zero 1one 2two 3three 4four "
    U"5five 6six 7seven 8eight 9nine :colon ;semicolon <less =equal >greater ?question @at "
    U"[bracketleft \\backslash ]bracketright ^asciicircum _underscore `grave {braceleft |bar "
    U"}braceright ~asciitilde ¡exclamdown ¢cent £sterling ¥yen §section ¨dieresis ©copyright "
    U"ªordfeminine «guillemotleft ®registered ¯macron °degree ´acute ¶paragraph ·periodcentered "
    U"¸cedilla ºordmasculine »guillemotright ¿questiondown ÆAE ÐEth ×multiply ØOslash ÞThorn "
    U"ßgermandbls æae ðeth ÷divide øoslash þthorn ĐDcroat đdcroat ĦHbar ħhbar ıdotlessi ŁLslash "
    U"łlslash ŒOE œoe ˆcircumflex ˇcaron ˘breve ˙dotaccent ˚ring ˛ogonek ˜tilde ˝hungarumlaut "
    U"\u0300gravecomb \u0301acutecomb \u0303tildecomb –endash —emdash ‘quoteleft ’quoteright "
    U"‚quotesinglbase “quotedblleft ”quotedblright „quotedblbase •bullet …ellipsis "
    U"‹guilsinglleft ›guilsinglright €Euro ™trademark −minus ";

bool is_among(char32_t character, const char32_t *characters) {
    while (*characters && *characters != character)
        characters++;
    return *characters != 0;
}

const mark_kind *mark_of(char32_t character) {
    for (const mark_kind *mark = MARKS; mark < MARKS + MARK_COUNT; mark++)
        if (mark->combining == character)
            return mark;
    return NULL;
}

static spelling decomposed(char32_t character) {
    utf8proc_int32_t parts[2] = {(utf8proc_int32_t)character, 0};
    if (is_among(character, ACCENTED_LETTERS))
        utf8proc_decompose_char(parts[0], parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return (spelling){(char32_t)parts[0], (char32_t)parts[1]};
}

spelling spelling_of(char32_t character) {
    spelling parts = decomposed(character);
    if (parts.mark == CEDILLA && !is_among(parts.base, U"CcSs"))
        parts.mark = parts.base == 'g' ? TURNED_COMMA : COMMA_BELOW;
    else if (parts.mark == CARON && is_among(parts.base, U"Ldlt"))
        parts.mark = SIDE_CARON;
    else if (parts.base == 'i' && parts.mark && parts.mark != OGONEK)
        parts.base = U'ı';
    return parts;
}

char32_t capital_of(char32_t character) {
    return character == U'ȷ'   ? 'J'
           : character == U'ß' ? U'ẞ'
                               : (char32_t)utf8proc_toupper((utf8proc_int32_t)character);
}

bool is_small(char32_t character) {
    return utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_LL;
}

bool is_letter(char32_t character) {
    return is_small(character) ||
           utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_LU;
}

static void add_character(repertoire *read, char32_t character) {
    if (!is_among(character, read->characters))
        read->characters[read->count++] = character;
}

static repertoire latin_core(void) {
    repertoire all = {3, {' ', NO_BREAK_SPACE, U'Đ'}};
    for (int g = 0; g < GLYPH_COUNT; g++)
        add_character(&all, CHARSET[g]);
    for (const mark_kind *mark = MARKS; mark->combining != TURNED_COMMA; mark++)
        add_character(&all, mark->combining);
    for (const char32_t *letter = ACCENTED_LETTERS; *letter; letter++)
        add_character(&all, *letter);
    return all;
}

bool repertoire_read(repertoire *read, const char *text, fontogen_error *error) {
    repertoire all = *read = latin_core();
    if (!text)
        return true;
    if (!text_check("the list of glyphs", text, LONGEST_LIST, error))
        return false;
    *read = (repertoire){2, {' ', NO_BREAK_SPACE}};
    char32_t character;
    for (const char *start = text; (character = text_next(&text)); start = text)
        if (is_among(character, all.characters))
            add_character(read, character);
        else if (character > ' ')
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "cannot draw \"%.*s\" (U+%04X), which is not in Latin Core",
                        (int)(text - start), start, (unsigned)character);
    return read->count > 2 ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "the list of glyphs has no character to draw");
}

static bool copy_listed_name(char32_t character, char *name) {
    const char32_t *entry = NAMES;
    while (*entry && *entry != character)
        for (entry++; *entry++ != ' ';)
            ;
    if (!*entry)
        return false;
    while (*++entry != ' ')
        *name++ = (char)*entry;
    *name = 0;
    return true;
}

void name_character(char32_t character, char name[GLYPH_NAME_SIZE]) {
    spelling parts = decomposed(character);
    bool comma = is_among(spelling_of(character).mark, U"\u0312\u0326");
    if (parts.base < 0x80 && is_among(capital_of(parts.base), U"ABCDEFGHIJKLMNOPQRSTUVWXYZ") &&
        !comma) {
        snprintf(name, GLYPH_NAME_SIZE, "%c", (char)parts.base);
        if (parts.mark)
            copy_listed_name(mark_of(parts.mark)->source, name + 1);
    } else if (!copy_listed_name(character, name)) {
        snprintf(name, GLYPH_NAME_SIZE, "uni%04X", (unsigned)character);
    }
}
