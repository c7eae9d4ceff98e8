#!/usr/bin/env bash
# Optimised headers give the label of every row of the chess truth table, singly and in blocks.
set -euo pipefail
for concept in knight_fork skewer mate_in_1 mate_within_2; do
    wyl compile chess/$concept -o $concept.h
done
zstd -dc "$1/truth/chess.tsv.zst" | tail -n +2 >truth
cut -f 2- truth | sed 's/0/false/g; s/1/true/g' >expected
[[ -s expected ]]

for compiler in 'g++ -x c++ -O3 -march=native' 'clang -std=c99 -O2'; do
    echo "$compiler"
    $compiler -Wall -Wextra -Werror -I. "$ROOT/tests/programs/answers.c" -o answers
    cut -f 1 truth | ./answers | cmp - expected
done
