# Prints the completion for bash, which falls back on file names where it offers nothing.

END {
    print "_fontogen() {\n    local word=$2 offered=\n    if ((COMP_CWORD == 1)); then"
    printf "        offered='--help --version"
    for (c = 1; c <= commands; c++)
        printf " %s", name[c]
    print "'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in"
    for (c = 1; c <= commands; c++) {
        printf "        %s) offered='--help", name[c]
        for (f = 1; f <= flags[c]; f++)
            printf " --%s", flag[c, f]
        print "' ;;"
    }
    print "        esac\n    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$offered\" -- \"$word\")\n}"
    print "complete -o default -F _fontogen fontogen"
}
