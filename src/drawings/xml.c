#include "drawings/xml.h"

#include "base/file.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    element *root, *open, *closed; /* `closed` is the last child of `open` so far */
    int depth, count;
    bool out_of_memory;
} tree_builder;

static bool stopped(const tree_builder *tree) {
    return tree->out_of_memory || tree->depth > XML_MOST_DEPTH || tree->count > XML_MOST_ELEMENTS;
}

static void on_start(void *user, const char *name, const char **attributes) {
    tree_builder *tree = user;
    size_t size = sizeof(element) + strlen(name) + 2;
    for (const char **part = attributes; *part; part++)
        size += strlen(*part) + 1;
    element *added = calloc(1, size);
    tree->out_of_memory |= !added;
    tree->depth++;
    tree->count++;
    if (!added || stopped(tree)) {
        free(added);
        XML_StopParser(tree->parser, XML_FALSE);
        return;
    }
    char *end = stpcpy(added->name, name);
    for (const char **part = attributes; *part; part++)
        end = stpcpy(end + 1, *part);
    added->parent = tree->open;
    added->size = size;
    *(tree->closed ? &tree->closed->next : tree->open ? &tree->open->child : &tree->root) = added;
    tree->open = added;
    tree->closed = NULL;
}

static void on_end(void *user, const char *name) {
    tree_builder *tree = user;
    (void)name;
    if (stopped(tree))
        return;
    tree->out_of_memory |= tree->open->text.failed;
    tree->closed = tree->open;
    tree->open = tree->open->parent;
    tree->depth--;
}

static void on_text(void *user, const char *text, int size) {
    tree_builder *tree = user;
    if (!stopped(tree))
        buffer_append(&tree->open->text, text, size);
}

element *xml_parse(const buffer *contents, const char *name, fontogen_error *error) {
    if (contents->size > MEGABYTES(XML_LIMIT_MB)) {
        fail(error, FONTOGEN_BAD_FILE, "%s is over the limit of %d MB", name, XML_LIMIT_MB);
        return NULL;
    }
    tree_builder tree = {XML_ParserCreate(NULL)};
    if (!tree.parser) {
        fail_memory(error);
        return NULL;
    }
    XML_SetUserData(tree.parser, &tree);
    XML_SetElementHandler(tree.parser, on_start, on_end);
    XML_SetCharacterDataHandler(tree.parser, on_text);
    if (XML_Parse(tree.parser, buffer_text(contents), (int)contents->size, true) != XML_STATUS_OK ||
        stopped(&tree)) {
        if (tree.out_of_memory)
            fail_memory(error);
        else if (tree.depth > XML_MOST_DEPTH)
            fail(error, FONTOGEN_BAD_FILE, "%s is nested deeper than the limit of %d levels", name,
                 XML_MOST_DEPTH);
        else if (tree.count > XML_MOST_ELEMENTS)
            fail(error, FONTOGEN_BAD_FILE, "%s is over the limit of %d elements", name,
                 XML_MOST_ELEMENTS);
        else
            fail(error, FONTOGEN_BAD_FILE, "%s, line %lu: bad XML: %s", name,
                 (unsigned long)XML_GetCurrentLineNumber(tree.parser),
                 XML_ErrorString(XML_GetErrorCode(tree.parser)));
        xml_destroy(tree.root);
        tree.root = NULL;
    }
    XML_ParserFree(tree.parser);
    return tree.root;
}

void xml_destroy(element *root) {
    while (root) {
        element *next = root->next;
        xml_destroy(root->child);
        buffer_release(&root->text);
        free(root);
        root = next;
    }
}

bool xml_is(const element *tag, const char *name) {
    return tag && strcmp(tag->name, name) == 0;
}

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

const char *xml_attribute(const element *tag, const char *name) {
    for (const char *key = tag ? after(tag->name) : ""; *key; key = after(after(key)))
        if (strcmp(key, name) == 0)
            return after(key);
    return NULL;
}

const element *xml_child(const element *tag, const char *name) {
    const element *child = tag ? tag->child : NULL;
    while (child && !xml_is(child, name))
        child = child->next;
    return child;
}

const element *xml_following(const element *tag, const element *root) {
    if (tag->child)
        return tag->child;
    while (tag != root && !tag->next)
        tag = tag->parent;
    return tag == root ? NULL : tag->next;
}

/* Returns how many digits there were. */
static int take_digits(const char **text, double *value) {
    int count = 0;
    for (; **text >= '0' && **text <= '9'; count++)
        *value = *value * 10 + (*(*text)++ - '0');
    return count;
}

static double take_sign(const char **text) {
    return **text != '-' && **text != '+' ? 1 : *(*text)++ == '-' ? -1 : 1;
}

bool take_number(const char **text, double *number) {
    const char *at = *text + strspn(*text, " \t\r\n,");
    double sign = take_sign(&at), value = 0, exponent = 0;
    int whole = take_digits(&at, &value), decimals = 0;
    if (*at == '.') {
        at++;
        decimals = take_digits(&at, &value);
    }
    if (*at == 'e' || *at == 'E') {
        const char *power = at + 1;
        double direction = take_sign(&power);
        at = take_digits(&power, &exponent) ? power : at;
        exponent *= direction;
    }
    value *= sign * pow(10, exponent - decimals);
    if (whole + decimals == 0 || !isfinite(value))
        return false;
    *number = value;
    *text = at;
    return true;
}

double number_or(const char *text, double otherwise) {
    double number;
    return text && take_number(&text, &number) ? number : otherwise;
}
