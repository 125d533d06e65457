#include "drawings/picture_file.h"

#include <libexif/exif-data.h>
#include <png.h>
#include <stdlib.h>
#include <turbojpeg.h>

enum { WORKING_PIXELS = 4000000, WHITE = 255 };

/* Grey bytes, top row first. */
typedef struct {
    int width, height;
    uint8_t *pixels;
    int orientation; /* as EXIF numbers it: 1 is upright */
} scan;

static bool is_png(const buffer *contents) {
    return contents->size >= 8 && png_sig_cmp(contents->data, 0, 8) == 0;
}

bool is_picture(const buffer *contents) {
    return is_png(contents) || strncmp(buffer_text(contents), "\xff\xd8\xff", 3) == 0;
}

static bool make_room(scan *read, double width, double height, int channels, const char *name,
                      fontogen_error *error) {
    if (width * height > MOST_MEGAPIXELS * 1e6)
        return fail(error, FONTOGEN_BAD_FILE,
                    "%s is %.0f by %.0f pixels, over the limit of %d megapixels", name, width,
                    height, MOST_MEGAPIXELS);
    *read = (scan){(int)width, (int)height, calloc((size_t)(width * height) + 1, channels), 1};
    return read->pixels || fail_memory(error);
}

/* Ink of one tone is its own shape. Where the opaque part has two, it is a card with ink on it,
 * and the card's tone goes on past its edge. */
static void flatten_alpha(uint8_t *pixels, size_t count) {
    size_t opaque[2] = {0, 0};
    double sums[2] = {0, 0};
    for (size_t i = 0; i < count; i++)
        if (pixels[2 * i + 1] > WHITE / 2) {
            opaque[pixels[2 * i] > WHITE / 2]++;
            sums[pixels[2 * i] > WHITE / 2] += pixels[2 * i];
        }
    size_t covered = opaque[0] + opaque[1], most = opaque[1] > opaque[0];
    bool card = covered == count || (covered > count * 6 / 10 && opaque[!most] > covered / 200);
    int paper = card ? (int)(sums[most] / (double)opaque[most]) : WHITE;
    for (size_t i = 0; i < count; i++) {
        int alpha = pixels[2 * i + 1], tone = card ? pixels[2 * i] : 0;
        pixels[i] = (uint8_t)((alpha * tone + (WHITE - alpha) * paper) / WHITE);
    }
}

static bool decode_png(const buffer *contents, const char *name, scan *read,
                       fontogen_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool ok = png_image_begin_read_from_memory(&image, contents->data, contents->size);
    if (ok && !make_room(read, image.width, image.height, 2, name, error)) {
        png_image_free(&image);
        return false;
    }
    image.format = PNG_FORMAT_GA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!ok || !png_image_finish_read(&image, NULL, read->pixels, 0, NULL))
        return fail(error, FONTOGEN_BAD_FILE, "%s is a damaged PNG: %s", name, image.message);
    flatten_alpha(read->pixels, (size_t)read->width * read->height);
    return true;
}

static int exif_orientation(const buffer *contents) {
    ExifData *data = exif_data_new_from_data(contents->data, (unsigned)contents->size);
    ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int orientation =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 1;
    if (data)
        exif_data_unref(data);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

/* Many phones' files draw a harmless warning. One that ends early has lost part of its picture. */
static bool succeeded(tjhandle jpeg, int result) {
    return result == 0 ||
           (tjGetErrorCode(jpeg) == TJERR_WARNING && !strstr(tjGetErrorStr2(jpeg), "remature end"));
}

static bool decode_jpeg(const buffer *contents, const char *name, scan *read,
                        fontogen_error *error) {
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg)
        return fail_memory(error);
    int width = 0, height = 0, sampling, colours;
    bool sound = succeeded(jpeg, tjDecompressHeader3(jpeg, contents->data, contents->size, &width,
                                                     &height, &sampling, &colours)) &&
                 width > 0;
    bool ok = !sound || make_room(read, width, height, 1, name, error);
    if (ok && (!sound ||
               !succeeded(jpeg, tjDecompress2(jpeg, contents->data, contents->size, read->pixels,
                                              width, 0, height, TJPF_GRAY, TJFLAG_LIMITSCANS))))
        ok = fail(error, FONTOGEN_BAD_FILE, "cannot read the JPEG %s: %s", name,
                  tjGetErrorStr2(jpeg));
    read->orientation = ok ? exif_orientation(contents) : 1;
    tjDestroy(jpeg);
    return ok;
}

/* Averages squares of pixels, and turns the picture upright. */
static bitmap reduce(const scan *read) {
    int side = (int)ceil(sqrt((double)read->width * read->height / WORKING_PIXELS));
    side = min_int(side, min_int(read->width, read->height));
    if (side < 1)
        return (bitmap){0};
    int width = read->width / side, height = read->height / side, turn = read->orientation - 1;
    bool swapped = turn >= 4, leftwards = turn % 4 == 1 || turn % 4 == 2, upwards = turn % 4 >= 2;
    bitmap result = swapped ? bitmap_create(height, width) : bitmap_create(width, height);
    for (int i = 0; i < bitmap_size(&result); i++) {
        int x = i % width, y = i / width, sum = 0;
        for (int k = 0; k < side * side; k++)
            sum += read->pixels[(size_t)(y * side + k / side) * read->width + (size_t)x * side +
                                k % side];
        int across = swapped ? y : x, down = swapped ? x : y;
        bitmap_row(&result, upwards ? down
                                    : result.height - 1 -
                                          down)[leftwards ? result.width - 1 - across : across] =
            (float)sum / (float)(WHITE * side * side);
    }
    return result;
}

bool picture_decode(const buffer *contents, const char *name, bitmap *lightness,
                    fontogen_error *error) {
    scan read = {0};
    bool ok = (is_png(contents) ? decode_png : decode_jpeg)(contents, name, &read, error);
    *lightness = ok ? reduce(&read) : (bitmap){0};
    free(read.pixels);
    return ok && (lightness->values || fail_memory(error));
}
