#include "formats/pictures/canvas.h"

#include FT_OUTLINE_H
#include <png.h>

enum { SUBPIXELS = 64 };

bool canvas_grow(canvas *picture, int height) {
    if (height > picture->height &&
        buffer_extend(&picture->ink, (size_t)(height - picture->height) * picture->width))
        picture->height = height;
    return !picture->ink.failed;
}

/* FreeType's rows run up, so the top one is -1. */
static void on_spans(int y, int count, const FT_Span *spans, void *user) {
    canvas *picture = user;
    uint8_t *row = picture->ink.data + (size_t)(-1 - y) * picture->width;
    for (const FT_Span *span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = (uint8_t)min_int(row[x] + span->coverage, UINT8_MAX);
}

void canvas_draw(canvas *picture, FT_Face font, int index, float scale, point origin) {
    if (FT_Load_Glyph(font, index, FT_LOAD_NO_SCALE) != 0)
        return;
    FT_Outline *shape = &font->glyph->outline;
    for (int i = 0; i < shape->n_points; i++) {
        FT_Vector *p = &shape->points[i];
        *p = (FT_Vector){lround(((double)p->x * scale + origin.x) * SUBPIXELS),
                         lround(((double)p->y * scale - origin.y) * SUBPIXELS)};
    }
    FT_Raster_Params raster = {.flags =
                                   FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                               .gray_spans = on_spans,
                               .user = picture,
                               .clip_box = {0, -picture->height, picture->width, 0}};
    FT_Outline_Render(font->glyph->library, shape, &raster);
}

static uint8_t mix(int paper, int ink, int coverage) {
    return (uint8_t)(paper + (ink - paper) * coverage / UINT8_MAX);
}

void canvas_png(const canvas *picture, colour ink, colour paper, buffer *png) {
    bool grey = memcmp(&ink, &BLACK, sizeof ink) == 0 && memcmp(&paper, &WHITE, sizeof paper) == 0;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = grey ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    colour blends[UINT8_MAX + 1];
    for (int c = 0; c <= UINT8_MAX; c++)
        blends[c] = (colour){mix(paper.red, ink.red, c), mix(paper.green, ink.green, c),
                             mix(paper.blue, ink.blue, c), mix(paper.alpha, ink.alpha, c)};
    buffer room = {.failed = picture->ink.failed};
    void *pixels = buffer_extend(&room, picture->ink.size * (grey ? 1 : sizeof(colour)));
    for (size_t i = 0; pixels && i < picture->ink.size; i++)
        if (grey)
            room.data[i] = blends[picture->ink.data[i]].red;
        else
            ((colour *)pixels)[i] = blends[picture->ink.data[i]];
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    size_t start = png->size;
    void *file = pixels ? buffer_extend(png, size) : NULL;
    png->failed |= !file || !png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL);
    png->size = png->failed ? start : start + size;
    buffer_release(&room);
}
