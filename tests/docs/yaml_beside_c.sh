# shellcheck shell=sh
# A YAML file beside a C study, in a compiled project.

yaml_figures_beside_a_c_study_are_cached_apart() {
  unset FIELDBOOK_STORE
  fieldbook new paper
  cd paper || exit
  printf 'measures: {rate: 1 / period}\nfigures:\n  one: {y: angle}\n  two: {y: rate, vary: "length=1,2"}\n' > studies/paper.yaml
  make figures
  holds notebooks-md/figures/paper/one.svg 'angle (rad)'
  holds notebooks-md/figures/paper/two.svg 'rate (1/s)'

  sed -i 's|1 / period|1 / period^2|' studies/paper.yaml
  build/paper-study figures
  holds notebooks-md/figures/paper/two.svg 'rate (1/s²)'
  refused 'this program was not built from' fieldbook list
}
