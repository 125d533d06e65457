# Prints fontogen(1).

function roff(text) {
    gsub(/\\/, "&e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function print_command(c,    f) {
    printf ".SS %s\n%s\n.PP\n%s\n", name[c], roff(usage[c]), roff(about[c])
    for (f = 1; f <= flags[c]; f++) {
        printf ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n",
            roff((letter[c, f] ? "-" letter[c, f] ", " : "") "--" flag[c, f]),
            roff(value[c, f]), roff(help[c, f])
    }
}

END {
    printf ".TH FONTOGEN 1 \"\" \"%s\" \"User Commands\"\n.nh\n.ad l\n", version
    print ".SH NAME\nfontogen \\- describe a font in words, get a font file"
    print ".SH SYNOPSIS\n\\fBfontogen\\fR \\fICOMMAND\\fR ...\n.SH DESCRIPTION"
    for (c = 1; c <= commands; c++)
        printf ".TP 10\n.B %s\n%s\n", name[c], roff(summary[c])
    print ".SH COMMANDS"
    for (c = 1; c <= commands; c++)
        print_command(c)
    print ".SH EXIT STATUS\n0 on success, 2 for a bad argument, and 1 for any other failure."
    print ".SH EXAMPLES\n" roff("fontogen generate \"bold, sans\" -o bold-sans.ttf --preview")
    print ".SH SEE ALSO\nThe full manual is in share/doc/fontogen, under the prefix of this page."
}
