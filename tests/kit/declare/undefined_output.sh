# shellcheck shell=sh
# A run that reports NaN for a result.

a_nan_result_is_undefined_and_is_not_skipped() {
  mkdir studies
  cat > studies/trial.yaml << 'EOF'
command: [sh, -c, '[ "$1" = 2 ] && echo x = nan || echo x = "$1"', sh, "{a}", "{seed}"]
parameters: {a: 1}
tables: {out: {file: "-", columns: x}}
measures: {x: {table: out}, y: first(out.x), z: out_mean * 2, out_mean: mean(out.x)}
figures: {sweep: {y: x, vary: "a=1,2,3"}}
EOF
  same "$(fieldbook measure trial x y z --vary a=1,2,3 | tr '\n' ' ')" 'a,x,y,z 1,1,1,2 2,nan,nan,nan 3,3,3,6 '
  fieldbook figures
  for name in x y z; do
    refused 'at a=2' fieldbook measure trial "= mean(${name}[a=1,2,3])"
  done
}
