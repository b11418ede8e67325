// Overfull boxes in TeX's log, as remarks at the notebook's lines.
#include "kit/publish/paper_tex.h"

// In points. Past the maximum, the gap between two columns, text can overprint or leave the page.
static constexpr double MIN_VISIBLE_EXCESS = 2;
static constexpr double MAX_TOLERATED_EXCESS = 10;
enum { CONTEXT_LINE_COUNT = 6 };

// A box that a class's own running heads overfill has no line number, and is not the notebook's.
static const char overflow_pattern[] =
    "^(?|Overfull \\\\hbox \\(([\\d.]+)pt too (wide)\\) (in paragraph|in alignment|detected) at lines? (\\d+)"
    "|Overfull \\\\vbox \\(([\\d.]+)pt too (high)\\)()(?: detected at line (\\d+))?"
    "|LaTeX Warning: Float too large for page by ([\\d.]+)pt()() on input line (\\d+))";

// The longest phrase in lines `first` to `last` of the LaTeX that the notebook has too. The caller frees it.
static char *find_shared_phrase(const fb_document *document, const char *tex, size_t first, size_t last) {
  g_auto(GStrv) lines = g_strsplit(tex, "\n", -1);
  char *longest = g_strdup("");
  for (size_t line = MAX(first, 1); line <= MIN(last, g_strv_length(lines)); line++) {
    g_auto(GStrv) phrases = g_regex_split_simple("\\\\[A-Za-z]*|[^A-Za-z0-9 ,.\\\\]+", lines[line - 1], G_REGEX_RAW, 0);
    for (char **phrase = phrases; *phrase; phrase++) {
      if (strlen(g_strstrip(*phrase)) <= strlen(longest) || !strstr(document->review->notebook->text, *phrase))
        continue;
      g_free(longest);
      longest = g_strdup(*phrase);
    }
  }
  return longest;
}

static void report_overflow(fb_document *document, const char *tex, const GMatchInfo *match) {
  g_auto(GStrv) groups = g_match_info_fetch_all(match);
  const guint group_count = g_strv_length(groups);
  const double excess = g_ascii_strtod(groups[1], NULL);
  const size_t line = group_count > 4 ? g_ascii_strtoull(groups[4], NULL, 10) : 0;
  const bool is_wide = g_str_equal(groups[2], "wide");
  if (excess < (is_wide ? MIN_VISIBLE_EXCESS : MAX_TOLERATED_EXCESS)) return;

  const char *equation =
      is_wide && g_str_equal(groups[3], "detected") ? fb_tex_find_equation(document, tex, line) : NULL;
  g_autofree char *phrase = is_wide ? find_shared_phrase(document, tex, line, line + 1)
                                    : find_shared_phrase(document, tex, line - MIN(line, CONTEXT_LINE_COUNT), line);
  const char *subject = equation ? "this equation" : is_wide ? "this text or table" : "a figure, table or table row";
  const char *remedy = equation ? "break it into rows with \\\\" : "shorten it or split it";

  (excess > MAX_TOLERATED_EXCESS ? fb_document_problem : fb_document_notice)(
      document, equation ? equation : phrase, "in the PDF, %s is %.0f pt too %s; %s", subject, excess,
      is_wide ? "wide for the line" : "tall for the page", remedy);
}

bool fb_tex_report_overflows(fb_document *document, const char *tex, const char *log) {
  g_autoptr(GRegex) regex = g_regex_new(overflow_pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, log, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
    report_overflow(document, tex, match);
  return fb_document_is_sound(document);
}
