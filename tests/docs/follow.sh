# Follows a page of the manual as its reader does.

# blocks PAGE LANGUAGE: prints the page's fenced blocks in that language.
blocks() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/p" "$ROOT/docs/$1" | grep -v '^```'; }

# follow PAGE: runs its sh blocks and applies its diff blocks, in order. A block in another language is saved if its
# fence names a file, as in ```c file=models/a.c. What the commands print is kept in `transcript`.
follow() {
  awk -f "$ROOT/tests/docs/script.awk" "$ROOT/docs/$1" > script
  sh -e script > transcript 2>&1 || fail "$1 went wrong: $(tail -n 20 transcript)"
}

# shown PAGE: each line of the page's text blocks was really printed.
shown() {
  blocks "$1" text > promised
  [ -s promised ]
  while IFS= read -r line; do holds transcript "$line"; done < promised
}
