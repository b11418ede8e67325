# What tests that are written as shell functions share.
set -e

fail() {
  echo "$*" >&2
  exit 1
}

# set -e takes no notice of a command after "!".
# A command that is missing or cannot be started is no failure of the product.
never() {
  never_status=0
  "$@" || never_status=$?
  case $never_status in 0 | 126 | 127) fail "should have failed, but ended with status $never_status: $*" ;; esac
}

same() { [ "$1" = "$2" ] || fail "expected '$2', but got '$1'"; }

# holds FILE WORDS
holds() { grep -qaF -e "$2" "$1" || fail "expected '$2' in $1: $(head -c 500 "$1")"; }
lacks() {
  [ -r "$1" ] || fail "expected the file $1"
  if grep -qaF -e "$2" "$1"; then fail "expected no '$2' in $1: $(grep -aF -e "$2" "$1" | head -c 500)"; fi
}

# refused WORDS COMMAND...: the command fails as for bad input, and says so in these words.
refused() {
  words=$1
  shift
  status=0
  "$@" 2> refusal || status=$?
  holds refusal "$words"
  never grep -a Sanitizer refusal
  same "$status" 2
  rm refusal
}

# fake PROGRAM SCRIPT: puts a stand-in first on the path. It can call the real one as $real.
fake() {
  mkdir -p bin
  rm -f "bin/$1"
  hash -r
  printf '#!/bin/sh\nreal=%s\n%s\n' "$(command -v "$1")" "$2" > "bin/$1"
  chmod +x "bin/$1"
  PATH=$PWD/bin:$PATH
}
