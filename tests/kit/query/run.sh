# Run files, through the command line.

# The stored form of version 1, which every later release must read. It has a BOM, a CRLF and a tab.
write_version_1_file() {
  printf '\357\273\277{"format": "fieldbook-run", "version": 1, "study": "pendulum",\r\n\t'
  cat <<'END'
"seed": 2, "duration": 1.5,
"parameters": {"Length": 2, "dynamics": "ON", "title": "ü"},
"camera": {"zoom": 1, "shot": 0.0},
"inputs": [
  {"tick": 90, "release": "brake"},
  {"tick": 10, "action": "kick"},
  {"tick": 20, "pointer": [1, 0.5], "pressed": true},
  {"tick": 40, "pointer": null},
  {"tick": 60, "set": "length", "value": 3},
  {"tick": 80, "action": "brake"}
]}
END
}

a_version_1_file_opens_whole() {
  write_version_1_file > 'é run.json'
  pendulum run 'é run.json' --save again.json > ending
  printf 'ticks 180\nhash b578f7c2c432db16\n' | diff - ending
  holds again.json '"release": 0.1'

  pendulum run again.json > replayed 2> warnings
  diff ending replayed
  same "$(cat warnings)" ''

  sed 's/"pendulum"/" Pendulum "/' again.json > spaced.json
  pendulum run spaced.json | diff - ending

  sed 's/"seed": 2/"seed": 3/' again.json > edited.json
  pendulum run edited.json 2> warnings
  holds warnings 'the model has changed'

  # A control overrides the changes that were made to its parameters.
  pendulum run 'é run.json' --control long --save long.json
  lacks long.json '"set"'
}
