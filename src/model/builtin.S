/* The built-in model: the file that BUILTIN_MODEL names, as read-only data. */
    .section .rodata
    .balign 64
    .global builtin_model, builtin_model_end
    .hidden builtin_model, builtin_model_end
builtin_model:
    .incbin BUILTIN_MODEL
builtin_model_end:

    /* The licence of its fonts, as a C string. */
    .global open_font_licence
    .hidden open_font_licence
open_font_licence:
    .incbin OPEN_FONT_LICENCE
    .byte 0

    .section .note.GNU-stack, "", %progbits
