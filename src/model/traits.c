#include "model/traits.h"

#include "model/words.h"

const trait TRAITS[TRAIT_COUNT] = {
    {SCOPE_KINDS, "sans|grotesque|neogrotesque"},
    {SCOPE_KINDS, "serif|roman|didone|slab|antiqua|clarendon"},
    {SCOPE_KINDS, "slab|clarendon|egyptian"},
    {SCOPE_KINDS, "script|cursive|copperplate"},
    {SCOPE_KINDS, "handwriting|handwritten|hand|handprinted|handprint|marker|print"},
    {SCOPE_KINDS, "brush|painted"},
    {SCOPE_KINDS, "marker|felt|comic|cartoon"},
    {SCOPE_KINDS, "calligraphic|calligraphy|chancery"},
    {SCOPE_KINDS, "formal|copperplate|roundhand"},
    {SCOPE_KINDS, "blackletter|fraktur|textura|rotunda|schwabacher"},
    {SCOPE_KINDS, "pixel|bitmap|pixelated"},
    {SCOPE_DETAILS, "stencil|stenciled|stencilled"},
    {SCOPE_KINDS, "techno|futuristic|computer"},
    {SCOPE_KINDS, "squarish|square|squared|superellipse|boxy|rectangular"},
    {SCOPE_DETAILS, "octagonal|chamfered|faceted|angular"},
    {SCOPE_KINDS, "rounded"},
    {SCOPE_DETAILS, "rounded terminal|round terminal|rounded end|round end|rounded tip"},
    {SCOPE_KINDS, "geometric"},
    {SCOPE_KINDS, "humanist"},
    {SCOPE_KINDS, "grotesque|neogrotesque|gothic"},
    {SCOPE_KINDS, "oldstyle|garalde|venetian"},
    {SCOPE_KINDS, "transitional|scotch"},
    {SCOPE_KINDS, "didone|modern serif|fat face"},
    {SCOPE_KINDS, "flared|glyphic|semiserif|wedge|incised"},
    {SCOPE_MOODS, "western|tuscan|saloon|wild west|reverse contrast|cowboy|rodeo"},
    {SCOPE_MOODS, "deco"},
    {SCOPE_MOODS, "typewriter"},
    {SCOPE_MOODS, "medieval|uncial|celtic"},
    {SCOPE_KINDS, "display|decorative|wacky"},
    {SCOPE_DETAILS, "outline|outlined|hollow|inline|multiline|shadow|shaded|striped"},
    {SCOPE_DETAILS, "rough|distressed|ragged|eroded|grunge|textured|wobbly"},
    {SCOPE_DETAILS, "connected|joined"},
    {SCOPE_DETAILS, "bouncy|bouncing|uneven baseline|irregular"},
    {SCOPE_DETAILS, "swash|curly|curled capital|looped capital|flourished|flourishe"},
    {SCOPE_DETAILS, "ball terminal|teardrop terminal"},
    {SCOPE_DETAILS, "double storey g|two storey g|double story g|two story g"},
    {SCOPE_DETAILS, "spurless"},
    {SCOPE_DETAILS, "blobby|bubble|balloon|puffy|psychedelic"},
    {SCOPE_DETAILS, "segmented|dot matrix|dotted|modular"},
    {SCOPE_DETAILS, "all cap|small cap|unicase|mostly capital|mostly cap"},
};

int trait_named(const char *name) {
    size_t length = strlen(name);
    for (int t = 0; t < TRAIT_COUNT; t++)
        if (strcspn(TRAITS[t].phrases, "|") == length &&
            strncmp(TRAITS[t].phrases, name, length) == 0)
            return t;
    return -1;
}

int trait_of_word(const char *word) {
    for (int t = TRAIT_COUNT - 1; t >= 0; t--)
        if (word_among(word, TRAITS[t].phrases))
            return t;
    return -1;
}

bool is_handwritten(const style *look) {
    return has_trait(look, "script") || has_trait(look, "handwriting") ||
           has_trait(look, "brush") || has_trait(look, "marker");
}

bool is_in_pieces(const style *look) {
    return has_trait(look, "stencil") || has_trait(look, "pixel");
}
