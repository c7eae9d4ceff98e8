# Every relative link in the manual leads to an existing file and heading, and the README lists every page.

$ pages=$(cd "$ROOT"; find docs -name '*.md'); grep -c -e guides/add-a-game -e reference/language <<< "$pages"
2
$ (cd "$ROOT"; tests/lint/links README.md CHANGELOG.md $pages)
$ for page in $pages; do grep -qF "]($page)" "$ROOT/README.md" || echo "$page"; done

# The checker finds broken links, and ignores code blocks.
$ printf '%s\n' '# A `first` page' '[a](#a-first-page) [b](b.md) [c](a.md#code)' '```' '# Code' '[d](d.md)' '```' > a.md
$ "$ROOT/tests/lint/links" a.md
a.md:2: no such file: b.md
a.md:2: no such heading: a.md#code
[1]
