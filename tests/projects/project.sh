# Builds the small projects in this folder as a user's are built, against the kit under test.

project_flags='-O2 -g1'
link_flags=
case $FIELDBOOK_BUILD in
*sanitized*)
  project_flags='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'
  link_flags="'$ROOT/tests/keep_loaded.c'"
  ;;
esac

# start_project NAME: copies it into the present folder, and builds build/NAME.
start_project() {
  cp -r "$ROOT/tests/projects/$1/." .
  empty_project "$1"
  build
}

empty_project() {
  mkdir -p studies
  cat > Makefile <<END
PROGRAM := $1
CFLAGS := $project_flags
LDFLAGS := $link_flags
FB_INCLUDE := $ROOT
FB_LIBRARY := $FIELDBOOK_BUILD/libfieldbook.a
include $ROOT/kit/rules.mk
END
  PATH=$PWD/build:$PATH
}

build() { make -s all > /dev/null; }

# edit PART: changes the number that is marked for it, each time to a new one, and builds.
edit() {
  edits=$((${edits:-0} + 1))
  sed -i -E "s|= [0-9.]+; // EDIT $1\$|= 1.5${edits}1; // EDIT $1|" studies/*.c
  build
}

# steps COMMAND...: runs it, and prints how many times the walk's runs passed a multiple of 50 ticks.
steps() {
  : > steps.log
  "$@" > out 2> err || [ $? = 1 ] || fail "$* failed: $(cat err)"
  never grep -a Sanitizer err
  wc -l < steps.log
}
