# The checks of the tools' versions, the compilation database, and the WebAssembly build of a user's project.

create_project() {
  fieldbook new swing > /dev/null
  cd swing || exit
}

# fake_compiler OPTION VERSION: a compiler that accepts only OPTION, and prints VERSION.
fake_compiler() { fake fake-cc "[ \$1 = $1 ] && echo $2"; }

an_old_or_missing_compiler_is_refused_before_anything_is_compiled() {
  create_project
  fake_compiler -dumpfullversion 12.2.0
  refused 'needs GCC 16 or clang 22, or later, but the C compiler (CC=fake-cc) is GCC 12' make -s CC=fake-cc
  refused 'apt-get install clang-22' make -s setup CC=fake-cc
  fake_compiler -dumpversion 19.1.7
  refused 'is version 19.1.7' make -s CC=fake-cc
  refused 'does not run' make -s CC=no-such-compiler
  [ ! -e build/obj ]

  make -s clean CC=no-such-compiler
  make -s check-compiler CC=clang-22
  fake_compiler -dumpfullversion 17.1.0
  make -s check-compiler CC=fake-cc
}

an_old_node_is_refused_only_where_it_is_needed() {
  create_project
  fake node 'echo v18.19.0'
  refused 'needs Node.js 26 or later, but the node on PATH is v18.19.0' make -s -j1 setup article
  make -s setup
}

a_project_names_the_fieldbook_that_it_needs() {
  create_project
  holds Makefile "FB_MIN_VERSION := $(fieldbook --version | cut -d ' ' -f 2)"
  refused 'needs fieldbook 0.100.0 or later' make -s FB_MIN_VERSION=0.100.0

  # A colleague has neither the author's directory nor, at first, an installation.
  sed -i "s,wildcard /.*/kit/setup,wildcard /no/such/kit/setup," Makefile
  fake fieldbook true
  refused 'or later on PATH. Install its Debian package' make -s figures

  mkdir -p 'my prefix/bin' 'my prefix/include'
  cp bin/fieldbook 'my prefix/bin'
  ln -s "$ROOT" 'my prefix/include/fieldbook'
  PATH="$PWD/my prefix/bin:$PATH" make -s check-compiler
}

# Runs each command of the compilation database in its directory.
run_compile_commands() {
  node -e 'for (const { directory, command } of require("./build/compile_commands.json"))
    child_process.execSync(command + " -fsyntax-only", { cwd: directory })'
}

the_compilation_database_compiles_each_source() {
  create_project
  printf '%s\n' 'static_assert(sizeof LABEL == sizeof "a \\ b");' > models/label.c
  printf '%s\n' "CPPFLAGS = -DLABEL='\"a \\\\ b\"'" >> Makefile
  make -s build/compile_commands.json
  holds build/compile_commands.json '"file": "models/label.c"'
  run_compile_commands

  cd .. && mv swing moved && cd moved || exit
  make -s build/compile_commands.json
  run_compile_commands
}

# write_study NAME EXPRESSION: a study with a scene, whose state is the value of EXPRESSION.
write_study() {
  cat > "studies/$1.c" << TEXT
#include "plain.h"
extern double native_value;
double get_native_value(void), get_linux_value(void);
static void start(const fb_step *step) { *(double *)step->state = $2; }
static const fb_model model = {.state_size = sizeof(double), .start = start};
PLAIN_STUDY($1, &model);
TEXT
}

a_native_study_is_reported_and_a_broken_kit_fails_the_build() {
  mkdir -p project/studies project/models fieldbook
  cp -r "$ROOT/kit" fieldbook
  cd project || exit
  printf '%s\n' 'PROGRAM := demo' 'EXTRA_OBJECTS := libnative.a' "FB_INCLUDE := $(dirname "$PWD")/fieldbook" \
    "FB_LIBRARY := $FIELDBOOK_BUILD/libfieldbook.a" "include \$(FB_INCLUDE)/kit/rules.mk" > Makefile
  cp "$ROOT/tests/pages/project/studies/plain.h" studies
  echo 'double native_value = 2; double get_native_value(void) { return 3; }' | cc -x c -c - -o native.o
  ar rcs libnative.a native.o
  printf '#include <sys/epoll.h>\ndouble get_linux_value(void);\ndouble get_linux_value(void) { return EPOLLIN; }\n' \
    > models/linux.c
  write_study portable 1
  write_study variable native_value
  write_study function 'get_native_value()'
  write_study header 'get_linux_value()'

  refused 'The WebAssembly toolchain (no-such-compiler) is missing' make -s -k web WASM_CC=no-such-compiler
  [ ! -e build/web/.current ]
  make -s web WASM_CC=no-such-compiler LIVE=no 2> notes
  holds notes 'portable is not live on its page: LIVE=no'

  # The second build has nothing to do, and reports the same.
  for _ in first second; do
    make -s web 2> notes
    holds notes 'variable is not live on its page: its model calls native_value'
    holds notes 'function is not live on its page: its model calls get_native_value'
    holds notes "header is not live on its page: it does not compile for the page: models/linux.c:1:10: fatal error"
    same "$(echo build/web/*.js)" 'build/web/live.js build/web/portable.js'
  done

  echo 'void absent(void); __attribute__((export_name("f"))) void f(void) { absent(); }' > ../fieldbook/kit/sim/extra.c
  refused 'undefined symbol: absent' make -s web
  echo '#error not portable' > ../fieldbook/kit/sim/extra.c
  refused 'extra.c:1:2: error: not portable' make -s web
}
