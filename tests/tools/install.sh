# tools/install, on small stages of the tests' own, and the headers that the real one holds.
PREFIX="$PWD/pre fix"

# write FILE TEXT
write() {
  mkdir -p "$(dirname "$1")"
  echo "$2" > "$1"
}

install_from() { "$ROOT/tools/install" "$PREFIX" "$1"; }
uninstall() { "$ROOT/tools/install" "$PREFIX"; }
everything() { (cd "$PREFIX" && find . -mindepth 1 -printf '%P %s %T@\n' | sort); }
files() { (cd "$PREFIX" && find . ! -type d -printf '%P\n' | LC_ALL=C sort | tr '\n' ' '); }

two_releases() {
  for release in old new; do
    write $release/bin/fieldbook "$release program"
    write $release/share/fieldbook/notebooks-md/grass.md "$release notebook"
    write $release/include/fieldbook/$release/kit.h header
  done
}

# changes_nothing WORDS: the new release is refused in these words.
changes_nothing() {
  before=$(everything)
  never install_from new 2> refusal
  holds refusal "$1"
  same "$(everything)" "$before"
}

an_upgrade_and_an_uninstall_leave_just_what_is_the_users() {
  two_releases
  write "$PREFIX/share/fieldbook/notes.md" mine
  install_from old
  write "$PREFIX/include/fieldbook/mine.h" mine

  install_from new
  same "$(cat "$PREFIX/bin/fieldbook")" 'new program'
  [ -e "$PREFIX/include/fieldbook/new/kit.h" ]
  [ ! -e "$PREFIX/include/fieldbook/old" ]

  echo edited >> "$PREFIX/share/fieldbook/notebooks-md/grass.md"
  uninstall > out
  holds out 'grass.md, which has been changed'
  same "$(files)" 'include/fieldbook/mine.h share/fieldbook/notebooks-md/grass.md share/fieldbook/notes.md '
}

nothing_changes_if_anything_is_in_the_way() {
  two_releases
  write "$PREFIX/bin/fieldbook" 'a script of my own'
  changes_nothing "bin/fieldbook is not fieldbook's"

  rm "$PREFIX/bin/fieldbook"
  ln -s nowhere "$PREFIX/bin/fieldbook"
  changes_nothing "bin/fieldbook is not fieldbook's"

  rm "$PREFIX/bin/fieldbook"
  write "$PREFIX/share/fieldbook" 'a file where a folder should be'
  changes_nothing 'share/fieldbook is not a folder'

  rm "$PREFIX/share/fieldbook"
  write "$PREFIX/lib/fieldbook/installed" 'another list'
  changes_nothing "is not fieldbook's list"

  rm "$PREFIX/lib/fieldbook/installed"
  install_from old
  echo edited >> "$PREFIX/share/fieldbook/notebooks-md/grass.md"
  changes_nothing 'grass.md is not fieldbook'"'"'s, or has been changed'
}

a_clone_in_the_place_of_the_notebooks_stays_whole() {
  two_releases
  clone=$PREFIX/share/fieldbook
  write "$clone/.git/HEAD" main
  write "$clone/Makefile" rules
  write "$clone/notebooks-md/grass.md" 'new notebook'

  install_from new
  install_from new
  uninstall
  same "$(files)" 'share/fieldbook/.git/HEAD share/fieldbook/Makefile share/fieldbook/notebooks-md/grass.md '
}

every_installed_header_compiles_alone_and_needs_no_glib() {
  public=$(make -s -C "$ROOT" --eval 'public: ; @echo $(PUBLIC)' public)
  here=$PWD
  (cd "$ROOT" && cp --parents $public "$here")
  [ -e kit/plot/chart.h ]
  [ ! -e kit/plot/output.h ]

  # maths_generic.h is a part of maths.h, which includes it once for each width.
  for header in $(find kit -name '*.h' ! -name maths_generic.h); do
    echo "#include \"$header\"" | cc -std=gnu23 -Wall -Werror -I. $(pkg-config --cflags cairo) -fsyntax-only -x c -
  done
  never grep -rE '#include <(glib|gio|jansson|epoxy|gsl)' kit
}

setup_installs_what_each_goal_needs_and_no_more() {
  groups() { make -n -C "$ROOT" setup "$@" 2> /dev/null | sed -n 's/ *$//; s/.*packages install //p'; }
  same "$(groups figures)" 'build run'
  same "$(groups article)" 'build run article web'
  same "$(groups paper)" 'build run article paper'
  same "$(groups test-pages)" 'build run article browser check check-models check-publishing deb paper web'
}
