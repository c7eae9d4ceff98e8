# The man page and the completion know every command and option that `--help` does.

$ commands=$(wyl --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); grep -cx -e build -e perft <<< "$commands"
2
$ options() { wyl help $1 | sed -n '/^Options:/,/^$/s/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p' | sort; }

$ groff -man -ww -Tascii -P-cbou -rLL=200n "$OUT/packaging/wyl.1" > page
$ for command in $commands; do
>     sed -n "/^   wyl $command\$/,/Example:/p" page > section
>     for option in $(options $command | grep -vx -e --help); do grep -q -e "$option" section || echo "$command $option"; done
>     wyl help $command | sed '1,/^Example:/d' | while read -r line; do grep -qF -e "$line" page || echo "$line"; done
> done
$ sed -n '/^   wyl perft$/,/chess 5/s/^ *//p' page | grep .
wyl perft
wyl perft DOMAIN DEPTH [POSITION] [--divide]
Prints the number of sequences of DEPTH legal moves, from POSITION or from the start. It uses one thread and no hashing.
--divide
first print the count after each first move
Example:
wyl perft chess 5

$ source "$OUT/packaging/wyl.bash"; complete -p wyl
complete -o filenames -F _wyl wyl
$ offer() { COMP_WORDS=(wyl "$@") COMP_CWORD=$#; _wyl wyl "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\n' "${COMPREPLY[@]}" | sort; }
$ diff <(offer help '') <(sort <<< "$commands")
$ for command in $commands; do diff <(offer $command --) <(options $command); done
$ touch 'checked games.pgn'; offer bui; offer scan chess/knight_; offer scan --also chess/knight_
build
chess/knight_fork
chess/knight_fork
$ offer build -o che; offer scan check | head -n 2
checked games.pgn
checked games.pgn
checkers
