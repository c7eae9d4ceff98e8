# Folders, archives, compression and UTF-16, in any nesting. Each member has a format of its own.
$ printf '[Event "a"]\n[White "Zoë ♘"]\n\n1. f3 e5 2. g4 *\n' >one.pgn && echo '4k3/8/8/8/8/8/8/4K3 w' >two.fen
$ mkdir -p club/{2024/spring,__MACOSX,.git} && cp one.pgn club && cp one.pgn club/.git && gzip <one.pgn >club/2024/one.pgn.gz
$ xz <two.fen >club/2024/spring/été.fen.xz && printf '\0\5\26\7' | tee club/__MACOSX/._one.pgn club/._one.pgn >club/.DS_Store
$ printf '\x89PNG\r\n\x1a\n\0\0' >club/board.png
$ printf '# Games\n\ne4 is the usual first move.\nThe columns are id, moves, rating\nA position looks like this:\n\n    %s\n' "$(cat two.fen)" >club/README.md
$ wyl positions chess -c club
club/README.md: warning: skipped: it is not a file of games or positions of chess
club/board.png: warning: skipped: it is a PNG image, which wyl does not read
9
$ zip -qr club.zip club && tar --sort=name -cf - ./club | zstd >club.tar.zst && tar -cjf all.tbz club.zip club.tar.zst
$ for file in club.zip club.tar.zst all.tbz; do wyl positions chess -c $file 2>/dev/null; wyl positions chess -c <$file 2>/dev/null; done | xargs
9 9 9 9 18 18
$ cat club.tar.zst club.tar.zst | wyl positions chess -c 2>/dev/null
18

# A match and an error name their member, and count its lines and games.
$ wyl scan chess/mate_in_1 club.tar.zst 2>/dev/null | cut -d , -f 1
club.tar.zst/club/2024/one.pgn.gz:4: game 1 (Zoë ♘ - ?)
club.tar.zst/club/one.pgn:4: game 1 (Zoë ♘ - ?)
$ wyl scan chess/mate_in_1 club.tar.zst --format pgn 2>/dev/null | grep -c Event
2
$ echo '1. e4 * 1. e5 *' >é.pgn && LC_ALL=C.UTF-8 zip -q bad.zip one.pgn é.pgn && tar -cf bad.tar bad.zip && wyl positions chess -c bad.tar
bad.tar/bad.zip/é.pgn:1: error: game 2, ply 1: illegal move "e5"
7
[2]
$ cp é.pgn $'\e[31m.pgn' && tar -cf escape.tar $'\e[31m.pgn' && wyl positions chess -c escape.tar
escape.tar/?[31m.pgn:1: error: game 2, ply 1: illegal move "e5"
3
[2]

# Damage is an error, wherever it lies. A zip archive is read on after a bad member.
$ tar -cf two.tar one.pgn two.fen && for size in 530 1024 1100; do head -c $size two.tar | wyl positions chess -c 2>&1 | cut -d : -f 1-3; done
(standard input)/one.pgn: error: the tar data is damaged
0
(standard input): error: the tar data is truncated
4
(standard input): error: the tar data is damaged
4
$ zstd <two.tar | head -c -2 | wyl positions chess -c 2>&1 | grep -o 'error.*'
error: the zstd data is truncated
$ zip -q0 sum.zip one.pgn two.fen && sed 's/f3 e5/f3 e6/' sum.zip | wyl positions chess -c 2>&1 | cut -d : -f 1,3,4
(standard input)/one.pgn: the zip data is damaged: ZIP bad CRC
1
$ cp one.pgn deep && for i in {1..16}; do gzip <deep >deeper && mv deeper deep; done
$ wyl positions chess -c deep; gzip <deep | wyl positions chess -c
4
(standard input): error: archives and compression are nested more than 16 deep
0
[2]

# Links to folders are not followed, so they cannot lead in a circle. Nor is the output read.
$ mkdir links && ln -s . links/here && ln -s loop links/loop && ln -s ../one.pgn links/game && mkfifo links/pipe
$ wyl positions chess links >links/out; wc -l <links/out
links/here: warning: skipped: it is a link to a folder
links/loop: warning: skipped: it is a link that leads nowhere
links/out: warning: skipped: it is the output of this command
links/pipe: warning: skipped: it is not a regular file
4

# An input with no position is never silent.
$ mkdir nothing && echo '# only a comment' >comment && echo FEN,Moves >header && echo '[]' >list
$ wyl positions chess -c nothing comment header list
nothing: warning: it holds no file to read, and so no position
comment: warning: it holds no position
header: warning: it holds no position
list: warning: it holds no position
0

# What is not read gets one message.
$ printf 'Dear all,\nsee you on Monday.\nBring a clock.\n' >letter && printf '<!DOCTYPE html>\n<p>1. e4\n' >page
$ printf '7z\xbc\xaf\x27\x1c' >seven && echo '<Types/>' >'[Content_Types].xml' && zip -q -nw sheet.xlsx '[Content_Types].xml'
$ wyl positions chess -c letter page seven sheet.xlsx club/board.png
letter: error: this text is not PGN, JSON, a table with a FEN, Moves or PGN column, or positions of chess, which look like rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
page: error: this is a web page (html), which wyl does not read
seven: error: this is a 7z archive, which wyl does not read
sheet.xlsx: error: this is an Office document, which wyl does not read
club/board.png: error: this is a PNG image, which wyl does not read
0
[2]

# UTF-16 in either byte order.
$ for order in LE BE; do printf '\xef\xbb\xbf' | cat - one.pgn | iconv -f UTF-8 -t UTF-16$order >$order.pgn
>     gzip <$order.pgn | wyl scan chess/mate_in_1 | cut -d , -f 1; done
(standard input):4: game 1 (Zoë ♘ - ?)
(standard input):4: game 1 (Zoë ♘ - ?)
$ head -c -1 LE.pgn | wyl positions chess -c; { cat LE.pgn; printf '\0\xdc'; } | wyl positions chess -c
(standard input): error: the UTF-16 text is truncated
0
(standard input):5: error: the UTF-16 text is damaged
4
[2]

# However the bytes arrive, the result is the same.
$ cat >drip.py <<'END'
> import fcntl, os, struct, sys, termios
> try:
>     for byte in sys.stdin.buffer.read():
>         os.write(1, bytes([byte]))
>         for _ in range(2000):
>             if not struct.unpack("i", fcntl.ioctl(1, termios.FIONREAD, bytes(4)))[0]:
>                 break
>             os.sched_yield()
> except BrokenPipeError:
>     pass
> END
$ { printf 'Club night\n\n'; cat one.pgn; } >titled && printf 'Ours\nid;fen\n"a\nb";%s\n' "$(cat two.fen)" >table
$ printf '[\n {\n  "moves"\n : "e4 e5"\n }\n]\n' >pretty
$ for file in titled table pretty letter BE.pgn "$ROOT"/tests/{inputs,reports}/*.{pgn,epd} "$ROOT"/tests/reports/*.{csv,*json*,zip,gz}; do
>     python3 drip.py <"$file" | wyl positions chess >slow 2>&1; wyl positions chess <"$file" 2>&1 | cmp - slow || echo "$file"
> done

# On a pipe that is held open, each line is answered before the next is waited for.
$ converse() {
>     coproc { "${@:2}" 2>/dev/null; }
>     local to=${COPROC[1]} line answer
>     printf "$1" >&$to
>     while read -r line; do echo "$line" >&$to; read -t 20 -r answer <&"${COPROC[0]}"; echo "$answer"; done
>     exec {to}>&-; wait
> }
$ printf '%s\n' nonsense 'more nonsense' W:W14:B2 B:W10:B2 | converse '' wyl test checkers/trap
error
error
false
true
$ printf '%s\n' W:W14:B2 B:W10:B2 | converse '# two\n' wyl positions checkers
W:W14:B2
B:W10:B2
$ printf '%s\n' 1,W:W14:B2 2,B:W10:B2 | converse 'id,FEN\n' wyl test checkers/trap
false
true
$ printf '{"fen": "%s"}\n' W:W14:B2 B:W10:B2 | converse '' wyl test checkers/trap
false
true
$ printf '[FEN "%s"] *\n' W:W14:B2 B:W10:B2 | converse '' wyl positions checkers
W:W14:B2
B:W10:B2
