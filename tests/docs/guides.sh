# The manual's guides, followed in an empty folder, and what they say will then be so.
. "$ROOT/tests/docs/follow.sh"

an_existing_model_is_wrapped_and_another_programs_output_is_checked() {
  follow existing-model.md
  cd rod
  refused 'dt' build/rod run rod --set dt=1
  build/rod measure decay '= last(amount)' > amount
  holds amount 0.135335

  sed -i s/309.6/305.0/ results/cooling.csv
  never make verify 2> err
  holds err 'says 54 K'

  make verify FIX=1
  holds notebooks-md/cooling.md '[58 K]'
}

an_expensive_model_is_stepped_once() {
  unset FIELDBOOK_STORE
  follow expensive-model.md
  shown expensive-model.md

  same "$(wc -l < slow/periods.csv)" 31
  [ -n "$(find scratch -type f)" ]
}

a_paper_is_written_for_a_journal() {
  follow paper.md
  cd swing
  for ending in pdf docx tex arxiv.tar.gz; do [ -s build/paper/swing.$ending ]; done

  holds submission/swing.tex '\documentclass[twocolumn]{article}'
  [ -s submission/swing.pdf ]
}

a_latex_manuscript_is_verified_and_packed() {
  follow latex.md
  cd swing
  test -s build/upload/paper/main.tar.gz
  for name in swingPeriod swingRatio swingPeriodLengthTwo; do holds measures.tex "{\\$name}"; done
}
