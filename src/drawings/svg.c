/* Walking an SVG document, to list what it paints. */
#include "drawings/artwork.h"
#include "drawings/painting.h"
#include "drawings/svg_geometry.h"
#include "drawings/svg_style.h"

static const float INVISIBLE = 0.15f; /* a fainter coat is a template or a helper */
enum { MOST_WORK = 64 << 20, WORK_OF_AN_ELEMENT = 256 }; /* bytes of markup, counting each reuse */

/* What an element inherits. */
typedef struct {
    affine placing;
    point viewport;
    const char *fill, *stroke, *colour;
    float opacity, fill_opacity, stroke_opacity;
    fill_rule rule;
    stroke_pen pen;
    bool hidden, dashed;
    enum { BY_COLOUR, BY_OPACITY, BY_OUTLINE } opens; /* how a mask's parts open it */
    int mask, part_of, depth;
} brush;

typedef struct {
    const char *name;
    fontogen_error *error;
    json_t *rules, *ids; /* `ids` holds indices into `named` */
    buffer named;        /* of element pointers */
    painting art;
    int steps;
    size_t work;
} svg_reader;

static bool walk(svg_reader *reader, const element *tag, brush with, const element *user);

static bool refuse(const svg_reader *reader, const char *cause) {
    return fail(reader->error, FONTOGEN_BAD_FILE, "%s %s", reader->name, cause);
}

static bool equals(const char *text, const char *other) {
    return text && strcmp(text, other) == 0;
}

/* The element that "#id" or "url(#id)" names in this file, or NULL. */
static const element *referred(const svg_reader *reader, const char *link) {
    link += strncmp(link, "url(", 4) == 0 ? 4 + strspn(link + 4, " '\"") : 0;
    json_t *index =
        *link == '#' ? json_object_getn(reader->ids, link + 1, strcspn(link + 1, "'\")")) : NULL;
    return index && reader->named.data
               ? ((const element **)reader->named.data)[json_integer_value(index)]
               : NULL;
}

static bool index_document(svg_reader *reader, const element *root) {
    for (const element *tag = root; tag; tag = xml_following(tag, root)) {
        const char *id = xml_attribute(tag, "id");
        json_int_t index = (json_int_t)(reader->named.size / sizeof(void *));
        if (id && !json_object_get(reader->ids, id)) {
            buffer_append(&reader->named, &tag, sizeof(void *));
            json_object_set_new(reader->ids, id, json_integer(index));
        }
        if (equals(svg_name(tag), "style") &&
            !svg_read_sheet(reader->rules, buffer_text(&tag->text)))
            return refuse(
                reader,
                "has a style sheet that selects by more than one name, class or id; export it with inline styles");
    }
    return true;
}

static void inherit_pen(brush *with, const json_t *declared, const element *tag) {
    const char *cap = svg_property(declared, tag, "stroke-linecap"),
               *join = svg_property(declared, tag, "stroke-linejoin"),
               *dashes = svg_property(declared, tag, "stroke-dasharray");
    stroke_pen *pen = &with->pen;
    pen->width = (float)svg_length(svg_property(declared, tag, "stroke-width"),
                                   magnitude(with->viewport) / sqrt(2), pen->width);
    pen->mitre_limit =
        (float)number_or(svg_property(declared, tag, "stroke-miterlimit"), pen->mitre_limit);
    if (cap)
        pen->cap = equals(cap, "round") ? ROUND_CAP : equals(cap, "square") ? SQUARE_CAP : BUTT_CAP;
    if (join)
        pen->join = equals(join, "round")   ? ROUND_JOIN
                    : equals(join, "bevel") ? BEVEL_JOIN
                                            : MITRE_JOIN;
    if (dashes)
        with->dashed = strpbrk(dashes, "123456789") != NULL;
}

static void inherit(brush *with, const json_t *declared, const element *tag) {
    const char *fill = svg_property(declared, tag, "fill"),
               *stroke = svg_property(declared, tag, "stroke"),
               *colour = svg_property(declared, tag, "color"),
               *visibility = svg_property(declared, tag, "visibility"),
               *rule = svg_property(declared, tag,
                                    with->opens == BY_OUTLINE ? "clip-rule" : "fill-rule");
    with->fill = fill ? fill : with->fill;
    with->stroke = stroke ? stroke : with->stroke;
    with->colour = colour ? colour : with->colour;
    with->hidden = visibility ? !equals(visibility, "visible") : with->hidden;
    with->rule = !rule ? with->rule : equals(rule, "evenodd") ? EVEN_ODD : NON_ZERO;
    with->opacity *= (float)svg_length(svg_property(declared, tag, "opacity"), 1, 1);
    with->fill_opacity =
        (float)svg_length(svg_property(declared, tag, "fill-opacity"), 1, with->fill_opacity);
    with->stroke_opacity =
        (float)svg_length(svg_property(declared, tag, "stroke-opacity"), 1, with->stroke_opacity);
    inherit_pen(with, declared, tag);
}

static bool add_coat(svg_reader *reader, const buffer *path, const brush *with, bool stroked) {
    const char *paint = stroked ? with->stroke : with->fill;
    tone seen = svg_tone(equals(paint, "currentColor") ? with->colour : paint);
    seen.opacity *= with->opacity * (stroked ? with->stroke_opacity : with->fill_opacity);
    if (with->opens == BY_OUTLINE)
        seen.opacity = stroked ? 0 : 1;
    if (seen.opacity < INVISIBLE || (stroked && !(with->pen.width > 0)))
        return true;
    const element *server = *paint == 'u' ? referred(reader, paint) : NULL;
    if (server && equals(svg_name(server), "pattern"))
        return refuse(reader, "is painted with a pattern or a picture; use a plain colour");
    if (stroked && with->dashed)
        return refuse(reader, "has a dashed stroke; convert the stroke to a path");
    reader->steps += path_length(path);
    if (reader->steps > MOST_PAINTED_STEPS || reader->art.coats.size / sizeof(coat) == MOST_COATS)
        return fail(reader->error, FONTOGEN_BAD_FILE,
                    "%s is over the limit of %d shapes or %d segments", reader->name, MOST_COATS,
                    MOST_PAINTED_STEPS);
    coat *added = buffer_extend(&reader->art.coats, sizeof *added);
    if (!added)
        return fail_memory(reader->error);
    *added = (coat){.placing = with->placing,
                    .rule = with->rule,
                    .pen = stroked ? with->pen : (stroke_pen){0},
                    .lightness = with->opens == BY_COLOUR ? seen.lightness : 1,
                    .mask = with->mask,
                    .part_of = with->part_of};
    buffer_append(&added->path, path->data, path->size);
    return !added->path.failed || fail_memory(reader->error);
}

static bool in_reach(const buffer *path, const brush *with) {
    const float farthest = 1e9f;
    bool near = with->pen.width < farthest;
    for (int i = 0; i < path_length(path); i++)
        for (int k = 0; k < 4; k++)
            near &= magnitude(affine_apply(&with->placing, path_steps(path)[i].p[k])) < farthest;
    return near;
}

static bool is_line(const buffer *path) {
    return path_length(path) == 2 && path_steps(path)[1].verb == LINE_TO;
}

static bool add_shape(svg_reader *reader, const element *tag, const brush *with) {
    buffer path = {0};

    bool ok = svg_shape(tag, with->viewport, &path) || refuse(reader, "has malformed path data");
    ok = ok && (!path.failed || fail_memory(reader->error)) &&
         (in_reach(&path, with) || refuse(reader, "has coordinates too large to be a drawing"));
    if (ok && path_length(&path) > 1 && affine_scale(&with->placing) > 0)
        ok = (is_line(&path) || add_coat(reader, &path, with, false)) &&
             add_coat(reader, &path, with, true);
    buffer_release(&path);
    return ok;
}

static bool walk_children(svg_reader *reader, const element *tag, const brush *with) {
    for (const element *child = tag->child; child; child = child->next)
        if (!walk(reader, child, *with, NULL))
            return false;
    return true;
}

static brush plain_brush(affine placing, point viewport) {
    return (brush){placing, viewport, "black",       "none",          "black",           1,
                   1,       1,        .pen = {1, 4}, .mask = NO_MASK, .part_of = NO_MASK};
}

/* Lets what follows show only through the clip path or mask that `link` names. */
static bool add_mask(svg_reader *reader, const char *link, const element *user, brush *with) {
    const element *tag = link ? referred(reader, link) : NULL;
    if (!tag)
        return true;
    if (equals(xml_attribute(tag, "clipPathUnits"), "objectBoundingBox") ||
        equals(xml_attribute(tag, "maskContentUnits"), "objectBoundingBox"))
        return refuse(reader, "has a mask in units of its object; apply the mask in the editor");
    if (reader->art.masks.size / sizeof(int) == MOST_COATS)
        return refuse(reader, "has too many masks");
    brush inside = plain_brush(with->placing, with->viewport);
    inside.depth = with->depth;
    inside.part_of = (int)(reader->art.masks.size / sizeof(int));
    buffer_append(&reader->art.masks, &with->mask, sizeof(int));
    with->mask = inside.part_of;
    inside.opens = equals(svg_name(tag), "clipPath") ? BY_OUTLINE : BY_COLOUR;
    return walk(reader, tag, inside, user);
}

static bool walk_use(svg_reader *reader, const element *tag, brush with) {
    const char *link = xml_attribute(tag, "href");
    link = link ? link : xml_attribute(tag, "xlink:href");
    if (link && *link != '#')
        return refuse(reader, "uses a shape from another file, which is not opened; embed it");
    const element *used = link ? referred(reader, link) : NULL;
    return !used || walk(reader, used, with, tag);
}

/* `sizer` is the element itself, or the one that uses it. */
static void enter_viewport(brush *with, const element *tag, const element *sizer) {
    point whole = with->viewport;
    with->viewport = (point){(float)svg_length(xml_attribute(sizer, "width"), whole.x, whole.x),
                             (float)svg_length(xml_attribute(sizer, "height"), whole.y, whole.y)};
    with->placing = affine_after(with->placing, svg_viewport(tag, &with->viewport));
}

static bool has_words(svg_reader *reader, const element *root) {
    bool found = false;
    for (const element *tag = root; tag; tag = xml_following(tag, root)) {
        found |= strspn(buffer_text(&tag->text), " \t\r\n") < tag->text.size;
        reader->work += WORK_OF_AN_ELEMENT + tag->text.size;
    }
    return found;
}

static bool draw(svg_reader *reader, const element *tag, brush *with, const element *user) {
    const char *name = svg_name(tag);
    bool nested = equals(name, "svg") && tag->parent, shown = !with->hidden && with->opacity > 0;
    if (nested || equals(name, "use")) {
        point at = {(float)svg_length(xml_attribute(tag, "x"), with->viewport.x, 0),
                    (float)svg_length(xml_attribute(tag, "y"), with->viewport.y, 0)};
        with->placing = affine_after(with->placing, affine_scaling(1, at));
    }
    if (nested || (user && equals(name, "symbol")))
        enter_viewport(with, tag, nested ? tag : user);
    if (equals(name, "use"))
        return walk_use(reader, tag, *with);
    if (equals(name, "text") || equals(name, "flowRoot"))
        return !shown || !has_words(reader, tag) ||
               refuse(reader, "has live text; convert the text to paths (outlines) in the editor");
    if (equals(name, "image"))
        return !shown || refuse(reader, "shows a picture, which is not opened; hide it, or give "
                                        "the picture itself as the input");
    if (equals(name, "svg") || equals(name, "g") || equals(name, "a") || equals(name, "switch") ||
        (user && (equals(name, "symbol") || equals(name, "clipPath") || equals(name, "mask"))))
        return walk_children(reader, tag, with);
    return !shown || add_shape(reader, tag, with);
}

/* `user` is the element that refers to this one, if it was not reached as a child. */
static bool walk(svg_reader *reader, const element *tag, brush with, const element *user) {
    if (++with.depth > XML_MOST_DEPTH)
        return fail(reader->error, FONTOGEN_BAD_FILE,
                    "%s refers to its own parts deeper than the limit of %d levels", reader->name,
                    XML_MOST_DEPTH);
    if ((reader->work += WORK_OF_AN_ELEMENT + tag->size) > MOST_WORK)
        return refuse(reader, "has too many elements, counting those that it reuses");
    json_t *declared = svg_declarations(reader->rules, tag);
    affine own;
    bool ok = declared ? svg_transform(svg_property(declared, tag, "transform"), &own) ||
                             refuse(reader, "has a malformed transform")
                       : fail_memory(reader->error);
    if (ok && !equals(svg_property(declared, tag, "display"), "none")) {
        with.placing = affine_after(with.placing, own);
        if (equals(svg_property(declared, tag, "mask-type"), "alpha"))
            with.opens = BY_OPACITY;
        inherit(&with, declared, tag);
        if (equals(svg_property(declared, tag, "vector-effect"), "non-scaling-stroke"))
            with.pen.width /= affine_scale(&with.placing);
        ok = add_mask(reader, svg_property(declared, tag, "clip-path"), tag, &with) &&
             add_mask(reader, svg_property(declared, tag, "mask"), tag, &with) &&
             draw(reader, tag, &with, user);
    }
    json_decref(declared);
    return ok;
}

static bool read_document(svg_reader *reader, const element *root) {
    if (!equals(svg_name(root), "svg"))
        return refuse(reader, "is XML, but not SVG");
    if (!index_document(reader, root))
        return false;
    if (!reader->rules || !reader->ids || reader->named.failed)
        return fail_memory(reader->error);
    brush with = plain_brush((affine){1, 0, 0, -1, 0, 0}, (point){0, 0});
    enter_viewport(&with, root, root);
    reader->art.canvas = with.viewport.y > 0 ? times(with.viewport, affine_scale(&with.placing))
                                             : (point){INFINITY, INFINITY};
    return walk(reader, root, with, NULL) &&
           (!reader->art.masks.failed || fail_memory(reader->error));
}

bool svg_read(const buffer *contents, const char *name, char32_t character, buffer *artworks,
              fontogen_error *error) {
    element *root = xml_parse(contents, name, error);
    svg_reader reader = {name, error, json_object(), json_object()};
    artwork *read = buffer_extend(artworks, sizeof *read);
    bool ok = root && (read || fail_memory(error)) && read_document(&reader, root) &&
              painting_ink(&reader.art, name, &read->path, error) &&
              (read->path.size || refuse(&reader, "is an empty drawing: it has no visible shape"));
    if (ok) /* drawings on artboards of one height are taken to share their guides */
        *read = (artwork){character, read->path,
                          isfinite(reader.art.canvas.y) ? reader.art.canvas.y : 0, NAN};
    painting_release(&reader.art);
    buffer_release(&reader.named);
    json_decref(reader.rules);
    json_decref(reader.ids);
    xml_destroy(root);
    return ok;
}
