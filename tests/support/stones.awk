# Prints `count` seeded positions of a placing game, on a board of `side` by `side` squares, with
# `least` to `most` stones dropped at random. Some are invalid, since a side has won already.
BEGIN {
    seed = 1
    for (n = 0; n < count; n++) {
        delete at
        stones = least + n % (most - least + 1)
        for (i = 0; i < stones; i++) {
            do square = (seed = seed * 16807 % 2147483647) % (side * side); while (square in at)
            at[square] = i % 2 ? "o" : "x"
        }
        text = ""
        for (i = 0; i < side * side; i++) text = text (i && i % side == 0 ? "/" : "") (i in at ? at[i] : ".")
        while (match(text, /\.+/)) sub(/\.+/, RLENGTH, text)
        print text, stones % 2 ? "o" : "x"
    }
}
