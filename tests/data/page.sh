#!/usr/bin/env bash
# A page of over a thousand matches works in headless Chromium.
set -euo pipefail
export WYL_CC=tcc
printf '[White "</script><img src=x>"]\n[Black "M\xefra"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 *\n' >odd.pgn
wyl scan chess/mate_in_1 odd.pgn "$1/games/lichess.pgn.zst"{,} --format html >page.html
{ echo '<script>' && cat "$ROOT/tests/programs/page.js" && echo '</script>'; } >>page.html

options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$PWD/profile")
((EUID != 0)) || options+=(--no-sandbox)
"${CHROMIUM:-chromium}" "${options[@]}" --dump-dom "file://$PWD/page.html" >drawn.html
grep -m 1 -o '<title>.*</title>' drawn.html | tee /dev/stderr | grep -qx '<title>passed</title>'
