#include "tests/fuzz/latex_target.h"

#include "kit/claims/uncovered.h"
#include "kit/manuscript/strip.h"

const char latex_seed[] =
    "\\documentclass[reprint]{revtex4-2}\\usepackage[study=lab,textwidth=9cm]{url,fieldbook}\\graphicspath{{a}}\n"
    "\\newcommand{\\u}[2][s]{#2\\,#1}\\def\\be#1{\\begin{equation}#1}\\let\\c=\\cite\\MakeShortVerb{\\|}\n"
    "\\newenvironment{e}[1]{\\[}{\\]}\\title{é}\\begin{document} % c\n\n"
    "\\section*[a]{\\claim{lag \\pm 1}{\\qty[b]{2}{\\ms}}}\\footnote{\\given{\\u{3}}} |$| \\verb+%+ \\c{x}\\vskip 2cm\n"
    "\\be x \\\\[1mm]\\end{equation}$\\text{$a$}\\mu$m \\iffalse a\\else\\retracted{a<b}{c--d}\\fi\\x[k=1]{2cm}\n"
    "\\begin{tabular}{ll}a&\\multicolumn{1}{c}{T (s)}\\\\\\hline b&1\\end{tabular}\\begin{comment}\\end{comment}\n"
    "\\includegraphics[width=.5\\linewidth]{f}\\input{g}\\bibliography{h}\\end{document} z";

static void check_positions(const fb_notebook *notebook) {
  const size_t size = strlen(notebook->text);
  g_assert_true(g_utf8_validate(notebook->plain->str, (gssize)notebook->plain->len, NULL));
  g_assert_cmpuint(notebook->offsets->len, ==, notebook->plain->len);
  FB_EACH_IN(offset, guint32, notebook->offsets) g_assert_cmpuint(*offset, <=, size);
  FB_EACH_IN(flaw, fb_flaw, notebook->flaws) g_assert_cmpuint(flaw->offset, <=, size);

  FB_EACH_IN(claim, fb_claim, notebook->claims) {
    const fb_block *block = fb_notebook_block(notebook, claim->block);
    g_assert_true(block->start <= claim->start && claim->start <= claim->end && claim->end <= block->end);
    g_assert_true(notebook->text[claim->offset] == '\\');
  }
}

// Everything that is found has its position in the file, and all that is written is UTF-8.
void feed_latex(const char *text) {
  const bool may_leave_directory = strchr(text, '/') || strstr(text, "..");
  if (may_leave_directory || !g_utf8_validate(text, -1, NULL)) return;

  g_autoptr(fb_manuscript) manuscript = fb_manuscript_parse("a.tex", text);
  fb_tex_file *file = manuscript->files->pdata[0];
  check_positions(file->notebook);

  g_autoptr(GHashTable) moved_files = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree char *stripped =
      fb_strip_file(manuscript, file, (fb_strip_options){.bibliography = "", .moved_files = moved_files});
  g_assert_true(g_utf8_validate(stripped, -1, NULL));

  fb_review review = fb_review_of(g_steal_pointer(&file->notebook));
  fb_find_uncovered(&review, NULL, true);
  fb_review_place(&review);
  fb_review_clear(&review);
}
