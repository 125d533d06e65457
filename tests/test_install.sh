#!/usr/bin/env bash
# An installed copy, moved elsewhere, as programs and shells use it. Usage: test_install.sh FONTOGEN
set -euo pipefail
examples=$(realpath "$(dirname "$0")/../examples")
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"
build=$(dirname "$fontogen")

cmake --install "$build" --prefix staged --strip >/dev/null
mv staged prefix
libraries=$(dirname "$(find "$PWD/prefix" -name libfontogen.a)")
installed=$PWD/prefix/bin/fontogen
export PKG_CONFIG_PATH=$libraries/pkgconfig

# Both libraries export what the headers declare, and nothing else.
exports() { nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort; }
echo '#include <fontogen.h>' | cc -E -Iprefix/include - | grep -oP '\bfontogen_\w+(?=\()' | sort -u >declared
exports -D "$libraries/libfontogen.so" | diff declared -
exports -g "$libraries/libfontogen.a" | diff declared -

# Each way of linking gives the command's font.
[[ $("$installed" --version) == "fontogen $(pkg-config --modversion fontogen)" ]]
"$installed" generate "bold, sans" --seed 7 --glyphs Ho -o expected.ttf
read -ra shared < <(pkg-config --cflags --libs fontogen)
read -ra static < <(pkg-config --cflags --libs --static fontogen)
cc "$examples/generate.c" -o shared "${shared[@]}"
cc "$examples/generate.c" -o static "${static[@]/#-lfontogen/-l:libfontogen.a}"
cc "$examples/generate.c" -o small -Iprefix/include -L"$build/tests" -lgenerate_only -Wl,-rpath,"$build/tests"
cmake -S "$examples" -B cmake -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
cmake --build cmake >/dev/null
for program in ./shared ./static ./small cmake/generate cmake/generate_static "$examples/generate.py"; do
    LD_LIBRARY_PATH=$libraries "$program" "bold, sans" 7 made.ttf Ho
    cmp expected.ttf made.ttf
    rm made.ttf
done
[[ $(ldd static cmake/generate_static) != *libfontogen* ]]
[[ $(LD_LIBRARY_PATH=$libraries "$examples/generate.py" sans 7 made.ttf Ж 2>&1) == *U+0416* ]]

# A plug-in is looked for beside the libraries. The emulation stands in for a GPU, whose absence
# would be another error.
cp "$build/tests/emulated/libfontogen_cuda.so" "$libraries"
LD_DEBUG=files "$installed" generate sans -o out.ttf --device cuda --top-p 2 2>loaded || true
grep -q "calling init: $PWD/prefix/.*libfontogen_cuda.so" loaded

# The manual and the completions follow the help.
share=prefix/share
groff -man -Tascii -P-cbou -ww -rLL=200n "$share/man/man1/fontogen.1" >manual 2>warnings
[[ ! -s warnings ]]
grep -A1 -e '--checkpoint-every N' manual | grep -q 'steps between validations'
# shellcheck disable=SC2016
[[ $(bash -c 'source "$0"; COMP_WORDS=(fontogen generate --top) COMP_CWORD=2; _fontogen fontogen --top
    echo "${COMPREPLY[*]}"' "$share/bash-completion/completions/fontogen.bash") == "--top-k --top-p" ]]
[[ $(zsh -fc '_arguments() { print -l -- "$@" }; words=(fontogen train) CURRENT=3
    source "$0"' "$share/zsh/site-functions/_fontogen") == *"--from["*"]:MODEL:_files"* ]]
[[ $(HOME=$PWD fish -Nc "source $share/fish/vendor_completions.d/fontogen.fish
    complete -C 'fontogen render --transp'") == --transparent* ]]
