#!/bin/sh
# usage: embed.sh [NAME=]FILE...
# Prints the C that defines `embedded_files` (see embedded.h) for these files.
set -eu
echo '#include "compiler/support/embedded.h"'
n=0
for file; do
    echo "static const unsigned char text_$((n += 1))[] = {"
    od -An -v -tu1 "${file#*=}" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const Source embedded_files[] = {'
n=0
for file; do
    echo "{\"${file%%=*}\", (const char *)text_$((n += 1)), sizeof text_$n - 1},"
done
echo '{NULL, NULL, 0}};'
