# Turns the UCI set krkopt.data into lines of a position, a tab, and the moves to mate, or 17 for a draw.
BEGIN {
    FS = ","
    split("zero one two three four five six seven eight nine ten eleven twelve thirteen " \
          "fourteen fifteen sixteen draw", words, " ")
    for (i in words) moves[words[i]] = i - 1
}
NR > 1 {
    sub(/\r/, "")
    split("", at); at[$1 $2] = "K"; at[$3 $4] = "R"; at[$5 $6] = "k"
    text = ""
    for (rank = 8; rank >= 1; rank--) {
        gap = 0
        for (file = 1; file <= 8; file++) {
            piece = at[substr("abcdefgh", file, 1) rank]
            if (piece == "") { gap++ } else { text = text (gap ? gap : "") piece; gap = 0 }
        }
        text = text (gap ? gap : "") (rank > 1 ? "/" : " b - -")
    }
    print text "\t" moves[$7]
}
