# Prints the completion for fish.

function quoted(text) {
    gsub(/['\\]/, "\\\\&", text)
    return "'" text "'"
}

END {
    print "complete -c fontogen -s h -l help -d 'list the commands or options'"
    for (c = 1; c <= commands; c++) {
        printf "complete -c fontogen -n __fish_use_subcommand -f -a %s -d %s\n", name[c],
            quoted(summary[c])
        for (f = 1; f <= flags[c]; f++) {
            printf "complete -c fontogen -n '__fish_seen_subcommand_from %s'%s -l %s%s -d %s\n",
                name[c], letter[c, f] ? " -s " letter[c, f] : "", flag[c, f],
                value[c, f] == "" ? "" : " -r", quoted(help[c, f])
        }
    }
}
