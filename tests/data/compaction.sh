#!/usr/bin/env bash
# The descriptions of built-in endgames load, and have the instances of their concepts.
set -euo pipefail

# described CONCEPT SCOPE...
described() {
    wyl compact "chess/$1" -o "$1.wyl"
    wyl generate "$1.wyl:$1_compact" "${@:2}" | sort >described
    wyl generate "chess/$1" "${@:2}" | sort | cmp - described
}

described kpk_win --material KPvK
[[ $(wc -l <described) == $((124960 + 97604)) ]] # as Syzygy's table gives

described krkn_lost_2 --material KRvKN
(($(wc -l <krkn_lost_2.wyl) <= 400))
