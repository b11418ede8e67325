# shellcheck shell=sh
# A LaTeX manuscript through the commands that users run.

copy_manuscript() { cp -r "$ROOT/tests/manuscript/paper" .; }

# assert_failure MESSAGE COMMAND...: the command finds a claim or figure that fails, and reports MESSAGE.
assert_failure() {
  message=$1
  shift
  status=0
  "$@" 2> findings || status=$?
  holds findings "$message"
  same "$status" 1
}

figures_draws_what_the_manuscript_shows() {
  copy_manuscript
  assert_failure 'paper/sections/results.tex:2:3: error: the image paper/figures/pendulum/swing.pdf is missing' pendulum verify
  pendulum figures --strict
  cmp paper/fieldbook.sty "$ROOT/kit/manuscript/fieldbook.sty"
  holds claims.lock 'paper/sections/results.tex'
  pdfinfo paper/figures/pendulum/swing.pdf > info
  holds info ' 243 x ' # 86 mm

  echo >> paper/figures/pendulum/swing.pdf
  assert_failure 'paper/figures/pendulum/swing.pdf is stale' pendulum verify paper/sections/results.tex
  rm paper/figures/pendulum/swing.pdf

  echo '% my own' > paper/fieldbook.sty
  sed -i 's,86mm\]{figures/pendulum,2in]{figures/pendulum/long,' paper/sections/results.tex
  pendulum figures --verify
  same "$(cat paper/fieldbook.sty)" '% my own'
  holds paper/figures/pendulum/long/manifest.json '"length": 4'

  echo 'my drawing' > paper/figures/pendulum/long/swing.pdf
  refused 'paper/figures/pendulum/long/swing.pdf' pendulum figures
  same "$(cat paper/figures/pendulum/long/swing.pdf)" 'my drawing'
}

fix_writes_latex_into_each_file() {
  mkdir paper
  printf '%s\n' '\documentclass{article}\usepackage[study=pendulum]{fieldbook}' '\begin{document}' \
    '\claim{period}{\qty{?.??}{\second}} % ?.?? s' '\input{part}' '\end{document}' > paper/main.tex
  # shellcheck disable=SC2016 # the dollars are TeX's
  printf '%s\n' '\claim{-period}{?.?~s}, $\claim{-seconds}{?\,\mathrm{ms}}$, \claim{seconds[value=1.5e-9]}{?~s}' \
    '\claim{period \pm seconds}{$? \pm ?$~s} \[ \claim{seconds[value=2.5e-9]}{?}\,\mathrm{s} \]' > paper/part.tex
  pendulum verify --fix --strict
  holds paper/main.tex '\claim{period}{\qty{2.01}{\second}} % ?.?? s'
  holds paper/part.tex '-2.0'
  holds paper/part.tex '{2.50\times10^{-9}}'
  same "$(tr -d '\n -~' < paper/part.tex)" ''
}

paper_writes_an_upload_with_nothing_private() {
  copy_manuscript
  mkdir common
  mv paper/references.bib common
  echo 'Shared text. % PRIVATE' > common/text.tex
  echo 'PRIVATE' > paper/notes.txt
  sed -i 's,{references},{../common/references},; s,^\\input{sections/results},&\\input{../common/text},' paper/main.tex
  pendulum paper paper/main.tex

  mkdir upload
  tar xf build/upload/paper/main.tar.gz -C upload
  same "$(cd upload && find . -type f | sort | tr '\n' ' ')" \
    './external/1-text.tex ./figures/pendulum/swing.pdf ./main.tex ./sections/results.tex '
  cat upload/main.tex upload/*/*.tex > sources
  for word in PRIVATE fieldbook '\claim' '\given' '\retracted'; do lacks sources "$word"; done
  holds sources '\sout{A longer rod swings faster.}'

  pdftotext build/upload/paper/main.pdf text
  holds text 'or 2.8 s on a 2 m rod'
  holds text 'Horologium Oscillatorium'
  same "$(cd paper && echo *)" 'fieldbook.sty figures main.tex notes.txt sections'
}

paper_stops_at_a_false_claim_or_an_error() {
  copy_manuscript
  sed -i 's/{4015}/{4020}/' paper/sections/results.tex
  assert_failure 'paper/sections/results.tex:11:10: error' pendulum paper paper/main.tex

  sed -i 's/{4020}/{4015}/; 1s/$/\\misspelt/' paper/sections/results.tex
  refused 'paper/sections/results.tex:1: TeX stopped: Undefined control sequence' pendulum paper paper/main.tex
  refused 'has no \documentclass' pendulum paper paper/sections/results.tex
  test ! -e build/upload
}

the_package_works_under_each_class() {
  copy_manuscript
  pendulum figures
  cd paper || exit
  for class in '{article}' '[reprint]{revtex4-2}' '[5p]{elsarticle}'; do
    sed "s/{article}/$class/; s/\[study/[draft,study/" main.tex > draft.tex
    rm -f draft.aux draft.out
    pdflatex -interaction=batchmode -halt-on-error draft
    pdftotext draft.pdf text
    holds text 'The chosen fraction is 21%'
  done
}

revtex_footnotes_reach_the_upload_through_bibtex() {
  copy_manuscript
  sed -i 's/{article}/[prb]{revtex4-2}/; s/\[study/[draft,study/; /bibliographystyle/d; s/~.cite{huygens}.}/.}\\cite{huygens}/' paper/main.tex
  pendulum paper paper/main.tex --out submission
  lacks submission/main/main.tex fieldbook
  pdftotext submission/main.pdf text
  holds text 'That is 2007 ms'
}

a_results_table_is_written_with_booktabs() {
  mkdir paper studies
  touch studies/pendulum.c # so that the YAML file extends the compiled study
  printf '%s\n' 'results:' '  periods:' '    columns:' '      - {formula: "period[length=1,4]", label: "Period τ_1", unit: ms}' \
    > studies/pendulum.yaml
  printf '%s\n' '\documentclass{article}\usepackage{booktabs}\usepackage[study=pendulum]{fieldbook}' \
    '\begin{document}\input{periods}' '\begin{verbatim}' '% results: absent' '\end{verbatim}' '\end{document}' > paper/main.tex
  echo '  % results: periods' > paper/periods.tex
  assert_failure 'paper/periods.tex:1:3: error: the results table periods is not written yet' pendulum verify

  pendulum figures --strict
  pendulum paper paper/main.tex
  pdftotext -layout build/upload/paper/main.pdf text
  holds text 'Period τ'
  holds paper/periods.tex '\midrule'

  sed -i 's/4[$] &/5$ \&/' paper/periods.tex
  assert_failure 'the results table periods is out of date: its line 6' pendulum verify
}
