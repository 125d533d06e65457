# shellcheck shell=bash
# What the tests of the command share. Sourcing it enters an empty folder; $1 is the command.
fontogen=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$folder" || exit

# refuses CAUSE ARGUMENT...: one line that names the cause, a failing status, and no file changed.
refuses() {
    local cause=$1 before message status=0
    shift
    before=$(find . -type f -exec cksum {} +)
    message=$("$fontogen" "$@" 2>&1) || status=$?
    if ((status != 1 && status != 2)) || [[ $message != *"$cause"* || $message == *$'\n'* ||
        $before != "$(find . -type f -exec cksum {} +)" ]]; then
        echo "fontogen ${*:1:6}: wanted a clean refusal for '$cause', got $status: $message" >&2
        exit 1
    fi
}
