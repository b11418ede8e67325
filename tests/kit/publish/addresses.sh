#!/bin/sh
# addresses.sh SITE: fails unless every address on the site's top pages is one of its files.
set -eu
cd "$1"

addresses() { grep -ohE '(src|srcset|href|poster)="[^"#]+' ./*.html | cut -d'"' -f2 | grep -vE '^(data|https|mailto):'; }

[ "$(addresses | wc -l)" -gt 10 ]
addresses | xargs ls
