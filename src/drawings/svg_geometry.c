#include "drawings/svg_geometry.h"

#include <ctype.h>

static const char SEPARATORS[] = " \t\r\n,";

const char *svg_name(const element *tag) {
    return tag->name + (strncmp(tag->name, "svg:", 4) == 0 ? 4 : 0);
}

double svg_length(const char *text, double whole, double otherwise) {
    static const struct {
        const char *name;
        double pixels;
    } UNITS[] = {{"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96},
                 {"pt", 96.0 / 72}, {"pc", 16},        {"em", 16}};
    double length;
    if (!text || !take_number(&text, &length))
        return otherwise;
    for (int u = 0; u < COUNT_OF(UNITS); u++)
        if (strncmp(text, UNITS[u].name, 2) == 0)
            return length * UNITS[u].pixels;
    return *text == '%' ? length * whole / 100 : length;
}

static affine translation(double x, double y) {
    return (affine){1, 0, 0, 1, x, y};
}

static affine rotation(double degrees) {
    return affine_rotation(degrees * M_PI / 180);
}

static bool named_transform(const char *name, const double v[6], int count, affine *result) {
    double slope = tan(v[0] * M_PI / 180);
    const struct {
        const char *name;
        int fewest;
        affine by;
    } kinds[] = {{"matrix", 6, {v[0], v[1], v[2], v[3], v[4], v[5]}},
                 {"translate", 1, translation(v[0], v[1])},
                 {"scale", 1, {v[0], 0, 0, v[count > 1], 0, 0}},
                 {"rotate", 1,
                  affine_after(translation(v[1], v[2]),
                               affine_after(rotation(v[0]), translation(-v[1], -v[2])))},
                 {"skewX", 1, {1, 0, slope, 1, 0, 0}},
                 {"skewY", 1, {1, slope, 0, 1, 0, 0}}};
    for (int k = 0; k < COUNT_OF(kinds); k++)
        if (strlen(kinds[k].name) == strcspn(name, " \t\r\n(") &&
            strncmp(name, kinds[k].name, strlen(kinds[k].name)) == 0) {
            *result = kinds[k].by;
            return count >= kinds[k].fewest;
        }
    return false;
}

bool svg_transform(const char *list, affine *result) {
    *result = NO_CHANGE;
    while (list && *(list += strspn(list, SEPARATORS)) && strcmp(list, "none") != 0) {
        const char *name = list;
        if (!(list = strchr(list, '(')))
            return false;
        double values[6] = {0};
        int count = 0;
        for (list++; count < COUNT_OF(values) && take_number(&list, &values[count]); count++)
            list += strspn(list, "pxdeg"); /* the units that CSS adds */
        list += strspn(list, SEPARATORS);
        affine next;
        if (*list++ != ')' || !named_transform(name, values, count, &next))
            return false;
        *result = affine_after(*result, next);
    }
    return true;
}

affine svg_viewport(const element *tag, point *size) {
    const char *text = xml_attribute(tag, "viewBox");
    const char *fit = xml_attribute(tag, "preserveAspectRatio");
    double view[4] = {0};
    for (int i = 0; text && i < 4; i++)
        take_number(&text, &view[i]);
    if (view[2] <= 0 || view[3] <= 0)
        return NO_CHANGE;
    point port = size->x > 0 && size->y > 0 ? *size : (point){(float)view[2], (float)view[3]};
    double across = port.x / view[2], down = port.y / view[3];
    fit = fit ? fit : "";
    if (!strstr(fit, "none"))
        across = down = strstr(fit, "slice") ? fmax(across, down) : fmin(across, down);
    double left = strstr(fit, "xMin") ? 0 : strstr(fit, "xMax") ? 1 : 0.5;
    double top = strstr(fit, "YMin") ? 0 : strstr(fit, "YMax") ? 1 : 0.5;
    *size = (point){(float)view[2], (float)view[3]};
    return (affine){across,
                    0,
                    0,
                    down,
                    left * (port.x - across * view[2]) - across * view[0],
                    top * (port.y - down * view[3]) - down * view[1]};
}

/* An arc of the unit circle under `ellipse`, as cubics of a quarter turn at most. */
static void add_ellipse_arc(buffer *path, const affine *ellipse, float start, float sweep) {
    int pieces = max_int((int)ceilf(fabsf(sweep) / (PI / 2) - 1e-3f), 1);
    float turn = sweep / (float)pieces, handle = 4.f / 3 * tanf(turn / 4);
    for (int i = 0; i < pieces; i++) {
        point from = at_angle(start + turn * (float)i),
              to = at_angle(start + turn * (float)(i + 1));
        path_add(path, CUBIC_TO,
                 (point[]){affine_apply(ellipse, minus(from, times(to_the_right(from), handle))),
                           affine_apply(ellipse, plus(to, times(to_the_right(to), handle))),
                           affine_apply(ellipse, to)});
    }
}

/* `v` holds the radii, the rotation, and the flags for a large arc and a positive sweep. */
static void add_arc(buffer *path, point from, const double *v, point to) {
    affine ellipse = affine_after(rotation(v[2]), (affine){fabs(v[0]), 0, 0, fabs(v[1]), 0, 0});
    affine back = affine_inverse(ellipse);
    point half = affine_apply(&back, times(minus(to, from), 0.5f));
    float reach = magnitude(half), growth = greater(reach, 1);
    if (!isfinite(reach) || reach == 0) {
        path_add(path, LINE_TO, &to);
        return;
    }
    half = times(half, 1 / growth);
    float rise = sqrtf(greater(1 - dot(half, half), 0));
    point centre = times(to_the_right(unit(half)), v[3] == v[4] ? rise : -rise);
    point middle = between(from, to, 0.5f);
    ellipse = affine_after(affine_after(translation(middle.x, middle.y), ellipse),
                           affine_scaling(growth, times(centre, growth)));
    float sweep = 2 * atan2f(magnitude(half), v[3] ? -rise : rise);
    add_ellipse_arc(path, &ellipse, angle_of(times(plus(half, centre), -1)), v[4] ? sweep : -sweep);
    if (!path->failed)
        path_steps(path)[path_length(path) - 1].p[CUBIC_TO] = to;
}

/* An arc's flags are single digits, which need nothing between them. */
static bool take_arguments(const char **data, char letter, double v[7]) {
    static const char LETTERS[] = "ZHVMLTSQCA";
    static const int COUNTS[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const char *known = letter ? strchr(LETTERS, letter) : NULL;
    for (int i = 0; known && i < COUNTS[known - LETTERS]; i++) {
        *data += strspn(*data, SEPARATORS);
        if (letter == 'A' && (i == 3 || i == 4) && (**data == '0' || **data == '1'))
            v[i] = *(*data)++ - '0';
        else if (!take_number(data, &v[i]))
            return false;
    }
    return known != NULL;
}

static void add_command(buffer *path, char letter, const double v[7], bool relative, point *start) {
    path_step last = path->size ? path_steps(path)[path_length(path) - 1] : (path_step){0};
    point here = step_end(&last), origin = relative ? here : (point){0, 0}, p[3];
    for (size_t i = 0; i < 3; i++)
        p[i] = plus(origin, (point){(float)v[2 * i], (float)v[2 * i + 1]});
    path_verb smooth = letter == 'S' ? CUBIC_TO : QUADRATIC_TO;
    point mirrored = last.verb == smooth ? between(last.p[smooth - 1], here, 2) : here;
    if (letter == 'M')
        path_add(path, MOVE_TO, memcpy(start, p, sizeof *p));
    else if (letter == 'Z')
        path_add(path, LINE_TO, start);
    else if (letter == 'H')
        path_add(path, LINE_TO, &(point){p[0].x, here.y});
    else if (letter == 'V')
        path_add(path, LINE_TO, &(point){here.x, origin.y + (float)v[0]});
    else if (letter == 'S' || letter == 'T')
        path_add(path, smooth, (point[]){mirrored, p[0], p[1]});
    else if (letter == 'A')
        add_arc(path, here, v, plus(origin, (point){(float)v[5], (float)v[6]}));
    else
        path_add(path, letter == 'L' ? LINE_TO : letter == 'Q' ? QUADRATIC_TO : CUBIC_TO, p);
}

/* `letter` is the command that numbers at the start belong to. */
static bool add_path_data(buffer *path, const char *data, char letter) {
    point start = {0, 0};
    for (bool closed = false; data && *(data += strspn(data, SEPARATORS));) {
        if (isalpha((unsigned char)*data))
            letter = *data++;
        else if (closed)
            return false;
        char capital = (char)(letter & ~0x20);
        double values[7] = {0};
        if (!take_arguments(&data, capital, values) || (!path->size && capital != 'M'))
            return path->failed;
        if (closed && capital != 'M')
            path_add(path, MOVE_TO, &start);
        add_command(path, capital, values, letter != capital, &start);
        closed = capital == 'Z';
        if (capital == 'M')
            letter = letter == 'M' ? 'L' : 'l';
    }
    return true;
}

static point lengths(const element *tag, const char *x, const char *y, point viewport) {
    return (point){(float)svg_length(xml_attribute(tag, x), viewport.x, 0),
                   (float)svg_length(xml_attribute(tag, y), viewport.y, 0)};
}

/* Either radius stands for both. */
static point radii(const element *tag, point viewport) {
    return lengths(tag, xml_attribute(tag, "rx") ? "rx" : "ry",
                   xml_attribute(tag, "ry") ? "ry" : "rx", viewport);
}

static void add_rounded_box(buffer *path, point corner, point size, point radius) {
    if (size.x <= 0 || size.y <= 0)
        return;
    bool round = radius.x > 0 && radius.y > 0;
    radius = times((point){lesser(radius.x, size.x / 2), lesser(radius.y, size.y / 2)}, round);
    for (int i = 0; i <= 4; i++) {
        bool right = i % 4 == 0 || i == 3, below = i % 4 < 2;
        affine ellipse = {radius.x,
                          0,
                          0,
                          radius.y,
                          corner.x + (right ? size.x - radius.x : radius.x),
                          corner.y + (below ? size.y - radius.y : radius.y)};
        float angle = PI / 2 * (float)(i % 4);
        path_add(path, i ? LINE_TO : MOVE_TO, (point[]){affine_apply(&ellipse, at_angle(angle))});
        if (round && i < 4)
            add_ellipse_arc(path, &ellipse, angle, PI / 2);
    }
}

bool svg_shape(const element *tag, point viewport, buffer *path) {
    const char *name = svg_name(tag);
    bool circle = strcmp(name, "circle") == 0, closed = strcmp(name, "polygon") == 0;
    if (strcmp(name, "path") == 0)
        return add_path_data(path, xml_attribute(tag, "d"), 0);
    if (closed || strcmp(name, "polyline") == 0) {
        if (!add_path_data(path, xml_attribute(tag, "points"), 'M'))
            return false;
        if (closed && path->size)
            path_add(path, LINE_TO, (point[]){path_steps(path)->p[0]});
    } else if (strcmp(name, "line") == 0) {
        path_add(path, MOVE_TO, (point[]){lengths(tag, "x1", "y1", viewport)});
        path_add(path, LINE_TO, (point[]){lengths(tag, "x2", "y2", viewport)});
    } else if (strcmp(name, "rect") == 0) {
        add_rounded_box(path, lengths(tag, "x", "y", viewport),
                        lengths(tag, "width", "height", viewport), radii(tag, viewport));
    } else if (circle || strcmp(name, "ellipse") == 0) {
        point radius = circle ? lengths(tag, "r", "r", viewport) : radii(tag, viewport);
        add_rounded_box(path, minus(lengths(tag, "cx", "cy", viewport), radius), times(radius, 2),
                        radius);
    }
    return true;
}
