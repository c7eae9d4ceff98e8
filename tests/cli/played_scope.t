# A scope has no played moves, so what works on one refuses a concept about them.

$ echo 'use chess concept checked material KRvK played any holds in_check' > checked.wyl
$ wyl generate checked.wyl
wyl: error: 'checked' is about played moves, but a scope holds only positions
[2]
$ wyl compact checked.wyl
wyl: error: 'checked' is about played moves, but a scope holds only positions
[2]
$ wyl compile checked.wyl --material KRvK -o checked.h
wyl: error: 'checked' is about played moves, but a scope holds only positions
[2]
$ wyl compile checked.wyl -o checked.h
