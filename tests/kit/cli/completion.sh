# Completion in bash.

# offered WORD...: what is offered for the last word of that line, which is split as bash splits it.
offered() {
  bash -c '. "$ROOT/tools/completion.bash"
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _fieldbook
    echo "${COMPREPLY[*]}"' bash "$@"
}

commands_and_options_come_from_the_help() {
  same "$(offered fieldbook pa)" paper
  same "$(offered fieldbook paper --no)" '--no-appendix --no-docx'
  same "$(offered fieldbook render grass --o)" --output
  same "$(offered fieldbook figures --on '')" 'here slurm'
  same "$(offered fieldbook figures --format = p)" 'png pdf'
  same "$(offered fieldbook figures --format =)" 'svg png pdf'
  same "$(offered fieldbook bench --only s)" 'steps seeks'
}

names_come_from_the_study() {
  same "$(offered fieldbook watch ri)" 'rings ripple'
  same "$(offered pendulum view --paused --seed 2 '')" pendulum
  same "$(offered pendulum view pendulum --compare lo)" long
  same "$(offered pendulum verify --control lo)" long
  same "$(offered pendulum run pendulum --set len)" length=
  same "$(offered pendulum figures pendulum --only sw)" swing
  same "$(offered pendulum measure --vary length = 1 : 2 : 3 pendulum amp)" amplitude
  same "$(offered pendulum export pendulum ang)" angle
}

files_and_free_values_are_left_to_bash() {
  same "$(offered pendulum verify '')" ''
  same "$(offered pendulum new '')" ''
  same "$(offered pendulum render -o '')" ''
  same "$(offered pendulum measure pendulum --set length = a)" ''
}
