/* The built-in model: the file that BUILTIN_MODEL names, as read-only data. */
    .section .rodata
    .balign 64
    .global builtin_model, builtin_model_end
    .hidden builtin_model, builtin_model_end
builtin_model:
    .incbin BUILTIN_MODEL
builtin_model_end:

    .section .note.GNU-stack, "", %progbits
