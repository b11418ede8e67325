#include "kit/claims/exempt.h"

#include "kit/claims/pattern.h"

#define SPACE "[ \\x{a0}\\x{202f}]"
#define YEAR "(?:1[5-9]|20)\\d\\d"
#define MONTH                                                                                                      \
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|" \
  "(?:Nov|Dec)(?:ember)?)\\.?"
#define DAY "[0-3]?\\d(?:st|nd|rd|th)?"

// "Figure 3", "eqs. (2)–(4)", "Sections 2.1 and 3".
#define LABEL                                                                                                         \
  "(?:\\b(?i:(?:figure|table|section|chapter|equation|panel|listing|algorithm|theorem|lemma|footnote|page|volume)s?|" \
  "appendix|(?:fig|eqn?|ref)s?\\.?|(?:tab|sec|ch|chap|pp?|vol|no)\\.)|\\b(?:Part|Step|Example|Exercise|Assignment)|§§?)"
#define ITEM "\\(?\\d++(?:\\.\\d++)*+(?:[a-z]\\b)?\\)?"
#define MORE_ITEMS "(?:(?:–|-{1,2}|, |,? and | to )" ITEM ")+(?=[.,:;)\\]]|\\s++(?:show|are|give|of|in)|$)"
#define LABELLED LABEL SPACE "*+" ITEM "(?:" MORE_ITEMS ")?"

// "Wang et al., 2005", "Luhar and Nepf (2011)", "(J. Fluid Mech. 541, 2005)".
#define CITATION                                                                                                 \
  "\\bet al\\.,?\\s\\(?" YEAR "[a-z]?\\b|\\b\\p{Lu}[\\p{L}’'.-]++(?:\\s\\d++)?(?:,\\s|\\s\\(|\\s)" YEAR "[a-z]?" \
  "(?=[);\\]]|,\\s+p|,\\s+\\p{Lu}[^()\\d\\n]{1,60}" YEAR ")"

#define DATE                                                                                                           \
  "\\b" YEAR "-[01]\\d-[0-3]\\d\\b|\\b(?:" DAY " )?" MONTH "(?: " DAY ",)? " YEAR "\\b|\\b" DAY " " MONTH "(?!\\p{L})" \
  "|\\b" YEAR " " MONTH " " DAY "\\b|\\b[0-2]?\\d:[0-5]\\d(?::[0-5]\\d)?" SPACE "(?:UTC?|GMT)\\b"                      \
  "|(?:\\b(?:[Ii]n|[Ss]ince)|©) " YEAR "(?=[.,;:)](?!\\d)|$)"

// "1907 Franklin Model D", "Spring Training, 2010." and "from 1991 to 2013.". A round range is more likely a count.
#define PROPER_NAME "\\p{Lu}\\p{Ll}{2,}+"
#define UNROUND_YEAR "(?:19\\d|20[0-3])[1-9]"
#define YEAR_IN_CONTEXT                                                                                   \
  "\\b" UNROUND_YEAR "(?= " PROPER_NAME " " PROPER_NAME ")|\\b" PROPER_NAME ",? " YEAR "[a-d](?=[.,;:)])" \
  "|\\b" PROPER_NAME ", " YEAR "(?=[.;](?!\\d)|$)"                                                        \
  "|\\b(?:from|between) (?=" UNROUND_YEAR "|\\d{4} \\w++ " UNROUND_YEAR ")" YEAR " (?:to|and) " YEAR      \
  "(?=[.,;:)](?!\\d)|$)"

#define PROGRAM                                                                                                    \
  "(?i:gnuplot|gcc|clang|debian|ubuntu|fedora|linux|macos|python|numpy|scipy|matlab|julia|fortran|gsl|glfw|cairo|" \
  "pandoc|quarto|opengl(?: es)?|webgl|glsl|mesa|cuda|chromium|firefox|fieldbook|version|release)|Node|Windows|IEEE|ISO|RFC"
#define VERSION "\\b(?:" PROGRAM ")" SPACE "\\d++(?:\\.\\d++)*+|\\b\\d++(?:\\.\\d++){2,}+"

#define LICENCE "\\b(?:CC[ -]BY(?:-[A-Z]{2})*|Apache|L?GPL|MPL)" SPACE "\\d(?:\\.\\d)?"

FB_PATTERN(name_with_number, FB_SEARCH, LABELLED "|" CITATION "|" DATE "|" YEAR_IN_CONTEXT "|" VERSION "|" LICENCE)

// Whatever follows one of these is no unit of it.
#define ADDRESS "\\b(?:[a-z]++://|www\\.|(?i:doi|arxiv):" SPACE "?|10\\.\\d{4,}/)\\S++|\\bIS[BS]N:? [\\dX-]++"
#define FILE_NAME \
  "(?<!\\S)\\S*?[\\w)]\\.(?:md|qmd|csv|dat|txt|json|svg|png|jpe?g|pdf|mp4|html|glsl|py|[ch])(?![\\w/.]\\w|\\w)"
#define MAILBOX "(?<!\\S)[^\\s@]++@\\w++\\.\\S++"

// "The 1400s" and "the mid-90s" are dates, but "after 1400s" is a time.
#define YEARS(digits) digits "0['’]?s\\b"
#define DECADE                                                                               \
  "\\b(?:(?i:early|mid|late)[ -]" YEARS("\\d{1,3}") "|[Tt]he " YEARS(                        \
      "(?:1\\d|20)\\d") ")"                                                                  \
                        "(?:(?:–|-|, |,? (?:and|or|to) )" YEARS("\\d{1,3}") ")*+|\\b" YEARS( \
                            "(?:1[5-9]|20)[1-9]") "|\\b\\d{1,3}0['’]s\\b"

// The conventional confidence level names an interval, and the denominator of "per 100,000" is part of a unit.
#define CONVENTION                                                                          \
  "(?<![\\d.,])\\b95" SPACE "?%" SPACE "(?:CIs?|CrI|(?:confidence|credible) intervals?)\\b" \
  "|\\bper 1(?:00|0*[, ]000)(?:0|[, ]000)*+(?![.,]?\\d)"

FB_PATTERN(address, FB_SEARCH, ADDRESS "|" FILE_NAME "|" MAILBOX "|" DECADE "|" CONVENTION)

FB_PATTERN(section_number, G_REGEX_ANCHORED, "\\d{1,2}(?:\\.\\d{1,2})*+(?:[.):]|(?= ++\\p{Lu}\\p{Ll}| ++A ))(?= )")
FB_PATTERN(bibliography_heading, G_REGEX_ANCHORED | G_REGEX_CASELESS,
           "[\\d. ]*+(?:references|bibliography|works cited|literature(?: cited)?|sources|further reading) *+$")
FB_PATTERN(numbered_citation, FB_SEARCH, "\\[[1-9]\\d{0,2}(?:(?:, ?|–|-)\\d{1,3})*+\\]")

static void exempt_matches(guint8 *exemptions, const GRegex *pattern, const char *prose, fb_exemption exemption) {
  g_autoptr(GArray) matches = fb_find_matches(pattern, prose, 0, strlen(prose));
  FB_EACH_IN(match, fb_match, matches) memset(exemptions + match->start, (int)exemption, match->end - match->start);
}

// Returns whether there is a bibliography.
static bool exempt_by_headings(guint8 *exemptions, const fb_notebook *notebook, const char *prose) {
  bool has_bibliography = false;
  unsigned bibliography_level = 0; // of its heading, while it lasts

  FB_EACH_IN(block, fb_block, notebook->blocks) {
    const char *text = prose + block->start;
    const size_t size = block->end - block->start;
    if (bibliography_level && !block->heading) memset(exemptions + block->start, FB_EXEMPT_IF_BARE, size);
    if (!block->heading) continue;

    fb_match number;
    if (fb_find_match(section_number(), text, 0, size, &number))
      memset(exemptions + block->start, FB_EXEMPT, number.end);

    if (block->heading <= bibliography_level) bibliography_level = 0;
    if (fb_find_match(bibliography_heading(), text, 0, size, NULL)) bibliography_level = block->heading;
    has_bibliography |= bibliography_level > 0;
  }
  return has_bibliography;
}

guint8 *fb_find_exemptions(const fb_notebook *notebook, const char *prose) {
  guint8 *exemptions = g_malloc0(notebook->plain->len + 1);

  // With no list to refer to, [2, 5] is more likely an interval.
  if (exempt_by_headings(exemptions, notebook, prose))
    exempt_matches(exemptions, numbered_citation(), prose, FB_EXEMPT_IF_BARE);

  exempt_matches(exemptions, name_with_number(), prose, FB_EXEMPT_IF_BARE);
  exempt_matches(exemptions, address(), prose, FB_EXEMPT);
  return exemptions;
}
