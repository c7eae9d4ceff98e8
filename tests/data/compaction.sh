#!/usr/bin/env bash
# The description of kpk_win loads, and has the counts that Syzygy's table gives.
set -euo pipefail
wyl compact chess/kpk_win -o kpk.wyl
wyl generate kpk.wyl:kpk_win_compact --material KPvK | sort >described
wyl generate chess/kpk_win --material KPvK | sort | cmp - described
[[ $(wc -l <described) == $((124960 + 97604)) ]]
