# Prints the completion for zsh.

# For use inside single quotes, in a specification of _arguments or _describe.
function escaped(text) {
    gsub(/[\]\[:\\]/, "\\\\&", text)
    gsub(/'/, "'\"'\"'", text)
    return text
}

function print_flag(spelling, c, f) {
    printf " \\\n        '*%s[%s]%s'", spelling, escaped(help[c, f]),
        value[c, f] == "" ? "" : ":" escaped(value[c, f]) ":_files"
}

END {
    print "#compdef fontogen\n\nif ((CURRENT == 2)); then\n    local -a subcommands=("
    for (c = 1; c <= commands; c++)
        printf "        '%s:%s'\n", name[c], escaped(summary[c])
    print "    )\n    _describe command subcommands\n    return\nfi\n"
    print "shift words\n((CURRENT--))\ncase $words[1] in"
    for (c = 1; c <= commands; c++) {
        printf "%s)\n    _arguments '*:input:_files' '--help[list the options]'", name[c]
        for (f = 1; f <= flags[c]; f++) {
            print_flag("--" flag[c, f], c, f)
            if (letter[c, f])
                print_flag("-" letter[c, f], c, f)
        }
        print "\n    ;;"
    }
    print "esac"
}
