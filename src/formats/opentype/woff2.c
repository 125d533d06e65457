#include "formats/opentype/woff2.h"

#include "formats/opentype/tables.h"

#include <brotli/encode.h>

enum { HEADER_SIZE = 48, SFNT_HEADER_SIZE = 12, SFNT_ENTRY_SIZE = 16 };
enum { QUALITY = 6, WINDOW_BITS = 18 }; /* 11 takes 30 times as long, to save a tenth */

/* The tags that the directory gives by number; the next number means that the tag follows. */
static const char KNOWN_TAGS[] =
    "cmapheadhheahmtxmaxpnameOS/2postcvt fpgmglyflocaprepCFF VORGEBDTEBLCgasphdmxkernLTSHPCLTVDMX"
    "vheavmtxBASEGDEFGPOSGSUBEBSCJSTFMATHCBDTCBLCCOLRCPALSVG sbixacntavarbdatblocbslncvarfdscfeat"
    "fmtxfvargvarhstyjustlcarmortmorxopbdproptrakZapfSilfGlatGlocFeatSill";

static void put_entry(buffer *directory, const sfnt_table *table) {
    enum { UNTRANSFORMED_OUTLINES = 3 << 6 };
    const char *known = KNOWN_TAGS;
    while (*known && memcmp(known, table->tag, TAG_SIZE) != 0)
        known += TAG_SIZE;
    bool outlines = strcmp(table->tag, "glyf") == 0 || strcmp(table->tag, "loca") == 0;
    put8(directory, (int)(known - KNOWN_TAGS) / TAG_SIZE | (outlines ? UNTRANSFORMED_OUTLINES : 0));
    if (!*known)
        buffer_append(directory, table->tag, TAG_SIZE);
    for (int shift = 28; shift >= 0; shift -= 7)
        if (table->data.size >> shift)
            put8(directory, (int)(table->data.size >> shift & 0x7F) | (shift ? 0x80 : 0));
}

static int by_tag(const void *a, const void *b) {
    return memcmp(((const sfnt_table *)a)->tag, ((const sfnt_table *)b)->tag, TAG_SIZE);
}

static void compress(const buffer *plain, buffer *packed) {
    size_t size = BrotliEncoderMaxCompressedSize(plain->size);
    uint8_t *room = buffer_extend(packed, size);
    packed->failed |= plain->failed || !room ||
                      !BrotliEncoderCompress(QUALITY, WINDOW_BITS, BROTLI_MODE_FONT, plain->size,
                                             plain->data, &size, room);
    packed->size = packed->failed ? 0 : size;
}

void woff2_write(const sfnt *tables, buffer *file) {
    enum { REPACKED = 1 << 11 };
    sfnt sorted;
    sfnt_copy(&sorted, tables);
    sfnt_remove(&sorted, "DSIG");
    set16(sfnt_edit(&sorted, "head"), HEAD_FLAGS,
          get16(sfnt_find(tables, "head"), HEAD_FLAGS) | REPACKED);
    qsort(sorted.tables, sorted.count, sizeof *sorted.tables, by_tag);
    buffer directory = {.failed = sorted.excess.failed}, plain = {0}, packed = {0};
    int count = 0;
    size_t unpacked_size = SFNT_HEADER_SIZE;
    for (sfnt_table *t = sorted.tables; t < sorted.tables + sorted.count; t++) {
        if (t->data.size) {
            put_entry(&directory, t);
            unpacked_size += SFNT_ENTRY_SIZE + t->data.size + -t->data.size % 4;
            count++;
        }
        put_part(&plain, &t->data);
    }
    compress(&plain, &packed);
    size_t size = HEADER_SIZE + directory.size + packed.size;
    buffer_append(file, has_truetype_outlines(tables) ? "wOF2\0\1\0\0" : "wOF2OTTO", 8);
    put32(file, size + -size % 4);
    PUT16(file, count, 0);
    put32(file, unpacked_size);
    put32(file, packed.size);
    PUT16(file, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0); /* the version; no metadata or private data */
    put_part(file, &directory);
    put_part(file, &packed);
    buffer_extend(file, -size % 4);
    buffer_release(&plain);
}
