# Reads the help of the program that the variable `fontogen` names, so that the manual and the
# completions say nothing of their own. The file that follows this one prints them, at END.
#   commands, name[c], summary[c], usage[c], about[c], flags[c]
#   flag[c, f], letter[c, f], value[c, f] ("" for a switch), help[c, f]

function read_flag(c, line,    f) {
    f = ++flags[c]
    letter[c, f] = line ~ /^  -[a-z], / ? substr(line, 4, 1) : ""
    sub(/^  (-[a-z], )?--/, "", line)
    match(line, /^[^ ]+ /)
    flag[c, f] = substr(line, 1, RLENGTH - 1)
    line = substr(line, RLENGTH + 1)
    match(line, /^[^ ]*/)
    value[c, f] = substr(line, 1, RLENGTH)
    line = substr(line, RLENGTH + 1)
    sub(/^ +/, "", line)
    help[c, f] = line
}

function read_command(c,    call, line) {
    call = fontogen " " name[c] " --help"
    while ((call | getline line) > 0) {
        if (sub(/^Usage: /, "", line))
            usage[c] = line
        else if (line ~ /^  -/)
            read_flag(c, line)
        else if (line != "")
            about[c] = about[c] (about[c] == "" ? "" : " ") line
    }
    close(call)
}

BEGIN {
    (fontogen " --version") | getline version
    while (((fontogen " --help") | getline line) > 0) {
        if (match(line, /^  [a-z]+  +/)) {
            summary[++commands] = substr(line, RLENGTH + 1)
            split(line, words, " ")
            name[commands] = words[1]
            read_command(commands)
        }
    }
    if (!commands) {
        print fontogen " lists no commands" >"/dev/stderr"
        exit 1
    }
}
