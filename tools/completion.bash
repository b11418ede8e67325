# Bash completion for fieldbook. Commands, options and their values come from the program's own --help and `list`,
# so `complete -o default -F _fieldbook NAME` serves your own program too. Where it has nothing, bash offers files.
# The helpers read _fieldbook's variables: program, command, and arguments (those that are not options).

_fieldbook_ask() { "$program" "$@" 2> /dev/null; }

_fieldbook_studies() { _fieldbook_ask list | awk '{ print $1 }'; }

# The names in some sections of `list STUDY`, such as 'series|tables'. With no study typed, those of every study.
_fieldbook_names() {
  local study
  for study in ${arguments[0]:-$(_fieldbook_studies)}; do
    _fieldbook_ask list "$study" | awk -v wanted="^($1)\$" '/^[a-z]+$/ { on = $0 ~ wanted } on && /^  / { print $1 }'
  done | sort -u
}

# One a line, as --help gives them: "--json", "--renderer=gl|cairo", "-o=FILE".
_fieldbook_options() {
  _fieldbook_ask "$command" --help | awk '
    /^  -[a-z], / { value = $2; sub(/^[^=]*/, "", value); print substr($1, 1, 2) value; print $2; next }
    /^  --/ { print $1 }'
}

# What stands for an option's value in --help. A flag has nothing.
_fieldbook_placeholder() {
  local option
  for option in "${options[@]}"; do
    [[ $option == "$1="* ]] && echo "${option#*=}"
  done
}

_fieldbook_values() {
  local placeholder=$(_fieldbook_placeholder "$1")
  case $1:$placeholder in
  --control:* | *:CONTROL) _fieldbook_names controls ;;
  *:STUDY) _fieldbook_studies ;;
  *:FIGURE) _fieldbook_names figures ;;
  *:MEASURE*) _fieldbook_names measures ;;
  *:NAME=*) _fieldbook_names parameters | sed 's/$/=/' ;;
  *:[[:lower:]]*'|'*) echo "${placeholder//|/ }" ;;
  esac
}

_fieldbook_arguments() {
  if ((${#arguments[@]} == 0)); then
    _fieldbook_ask "$command" --help | grep -qE '^Usage: .* \[?(RUN|STUDY)\b' && _fieldbook_studies
  elif [[ $command == measure ]]; then
    _fieldbook_names measures
  elif [[ $command == export ]]; then
    _fieldbook_names 'series|tables'
  fi
}

# Fills `arguments`, and sets `pending` to an option whose value comes next. Bash makes words of "=" and ":".
_fieldbook_read_line() {
  local typed joined=
  for typed in "${COMP_WORDS[@]:2:COMP_CWORD-2}"; do
    if [[ $typed == [=:] ]]; then
      joined=yes
    elif [[ $pending || $joined ]]; then
      pending= joined=
    elif [[ $typed != -* ]]; then
      arguments+=("$typed")
    elif [[ $(_fieldbook_placeholder "$typed") ]]; then
      pending=$typed
    fi
  done
  [[ $pending || ! $joined ]] # fails within a value, as after "--set length="
}

_fieldbook() {
  local program=${COMP_WORDS[0]/#\~\//$HOME/} command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]}
  local options=() arguments=() pending= words=
  COMPREPLY=()

  if ((COMP_CWORD == 1)); then
    words="--help --version $(_fieldbook_ask --help | awk '/^  [a-z]/ { print $1 }')"
  else
    mapfile -t options < <(_fieldbook_options)
    _fieldbook_read_line || return 0

    if [[ $pending ]]; then
      word=${word#=}
      words=$(_fieldbook_values "$pending")
    elif [[ $word == -* ]]; then
      words="--help ${options[*]%%=*}"
    else
      words=$(_fieldbook_arguments)
    fi
  fi

  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2> /dev/null
  return 0
}

complete -o default -F _fieldbook fieldbook
