// A diff as text for a terminal, and as Markdown for a reply to a referee.
#include "kit/audit/diff.h"

#include "kit/formula/quantity.h"

enum { VALUE_DIGITS = 12 }; // more than a lock holds

static const char *const headings[] = {"Changed verdicts", "Changed values", "Added claims", "Removed claims"};

static char *format_value(const fb_locked_value *value) {
  if (isnan(value->value)) return g_strdup("");

  const double last = !isnan(value->margin) ? value->margin : value->max;
  if (isnan(last) || (isnan(value->margin) && last == value->value))
    return fb_with_unit(value->value, VALUE_DIGITS, value->unit);

  g_autofree char *end = fb_with_unit(last, VALUE_DIGITS, value->unit);
  return g_strconcat(fb_rounded(value->value, VALUE_DIGITS).text, isnan(value->margin) ? " to " : " ± ", end, NULL);
}

// "0.1917 s", or with the verdict "0.1917 s (holds)", or for a comparison "holds".
static char *format_state(const fb_lock_record *record, bool with_verdict) {
  if (!record) return g_strdup("");

  const char *verdict = record->holds ? "holds" : "fails";
  if (record->retracted) verdict = record->holds ? "retracted" : "retracted, but true";
  g_autofree char *value = format_value(&record->measured);
  if (!*value) return g_strdup(verdict);
  return with_verdict || !record->holds ? g_strdup_printf("%s (%s)", value, verdict) : g_steal_pointer(&value);
}

// "+7.3%", or "" where no ratio is defined.
static char *format_relative_change(const fb_claim_change *change) {
  if (!change->old || !change->new) return g_strdup("");

  const fb_locked_value *old = &change->old->measured;
  const fb_locked_value *new = &change->new->measured;
  const double percent = 100 * (new->value - old->value) / fabs(old->value);
  if (!isfinite(percent) || percent == 0 || !isnan(old->max) || !g_str_equal(old->unit, new->unit)) return g_strdup("");
  return g_strdup_printf("%s%s%%", percent > 0 ? "+" : "", fb_rounded(percent, 2).text);
}

static void append_totals(GString *text, fb_diff diff) {
  size_t counts[FB_COUNT(headings)] = {0};
  FB_EACH_IN(change, fb_claim_change, diff.claims) counts[change->kind]++;

  if (!diff.claims->len && !diff.figures->len) {
    g_string_append(text, "no claim or figure has changed.\n");
    return;
  }
  g_string_append_printf(
      text, "%zu verdict%s and %zu value%s changed, %zu claim%s added, %zu removed, %u figure%s changed.\n",
      counts[FB_DIFF_VERDICT], counts[FB_DIFF_VERDICT] == 1 ? "" : "s", counts[FB_DIFF_VALUE],
      counts[FB_DIFF_VALUE] == 1 ? "" : "s", counts[FB_DIFF_ADDED], counts[FB_DIFF_ADDED] == 1 ? "" : "s",
      counts[FB_DIFF_REMOVED], diff.figures->len, diff.figures->len == 1 ? "" : "s");
}

static bool starts_section(fb_diff diff, const fb_claim_change *change) {
  return (const void *)change == diff.claims->data || change[-1].kind != change->kind;
}

static void append_change(GString *text, const fb_claim_change *change) {
  const fb_lock_record *record = change->record;
  g_autofree char *old = format_state(change->old, change->kind == FB_DIFF_VERDICT);
  g_autofree char *new = format_state(change->new, change->kind == FB_DIFF_VERDICT);
  g_autofree char *relative = format_relative_change(change);
  const bool is_paired = change->old && change->new;

  g_string_append_printf(text, "  %s: \"%s\" = %s\n      %s%s%s", record->file, record->text, record->formula, old,
                         is_paired ? " -> " : "", new);
  if (*relative) g_string_append_printf(text, ", %s", relative);
  if (is_paired && !g_str_equal(change->old->text, record->text))
    g_string_append_printf(text, "; the text was \"%s\"", change->old->text);
  g_string_append_c(text, '\n');
}

char *fb_format_diff(fb_diff diff) {
  GString *text = g_string_new(NULL);
  FB_EACH_IN(change, fb_claim_change, diff.claims) {
    if (starts_section(diff, change))
      g_string_append_printf(text, "%s%s\n", text->len ? "\n" : "", headings[change->kind]);
    append_change(text, change);
  }

  if (diff.figures->len) g_string_append_printf(text, "%sChanged figures\n", text->len ? "\n" : "");
  FB_EACH_IN(figure, fb_figure_change, diff.figures)
    g_string_append_printf(text, "  %s: %s\n", figure->path, figure->change);

  g_string_append_printf(text, "%sSince %s: ", text->len ? "\n" : "", diff.revision);
  append_totals(text, diff);
  return g_string_free(text, FALSE);
}

// Markdown.

static void append_escaped(GString *text, const char *raw) {
  for (const char *at = raw; *at; at++) {
    if (strchr("\\`*_[]<>|~$&@^#", *at)) g_string_append_c(text, '\\');
    g_string_append_c(text, *at == '\n' ? ' ' : *at);
  }
}

static void append_row(GString *text, const char *const *cells) {
  for (; *cells; cells++) {
    g_string_append(text, "| ");
    append_escaped(text, *cells);
    g_string_append_c(text, ' ');
  }
  g_string_append(text, "|\n");
}

static void append_table_row(GString *text, const fb_claim_change *change) {
  const fb_lock_record *record = change->record;
  g_autofree char *old = format_state(change->old, change->kind == FB_DIFF_VERDICT);
  g_autofree char *new = format_state(change->new, change->kind == FB_DIFF_VERDICT);
  g_autofree char *relative = format_relative_change(change);
  g_autofree char *file = g_path_get_basename(record->file);
  if (!change->old || !change->new) {
    append_row(text, (const char *const[]){file, record->text, record->formula, change->new ? new : old, NULL});
    return;
  }

  const bool is_reworded = !g_str_equal(change->old->text, record->text);
  g_autofree char *words = g_strconcat(change->old->text, is_reworded ? " → " : NULL, record->text, NULL);
  append_row(text, (const char *const[]){file, words, record->formula, old, new, relative, NULL});
}

char *fb_format_diff_markdown(fb_diff diff) {
  static const char paired_header[] =
      "| File | Text | Formula | Before | After | Change |\n| --- | --- | --- | --- | --- | ---: |\n";
  static const char single_header[] = "| File | Text | Formula | Value |\n| --- | --- | --- | --- |\n";
  GString *text = g_string_new("## Changes in the results\n\nSince ");
  append_escaped(text, diff.revision);
  g_string_append(text, ": ");
  append_totals(text, diff);

  FB_EACH_IN(change, fb_claim_change, diff.claims) {
    if (starts_section(diff, change))
      g_string_append_printf(text, "\n### %s\n\n%s", headings[change->kind],
                             change->old && change->new ? paired_header : single_header);
    append_table_row(text, change);
  }

  if (diff.figures->len) g_string_append(text, "\n### Changed figures\n\n| Figure | Change |\n| --- | --- |\n");
  FB_EACH_IN(figure, fb_figure_change, diff.figures)
    append_row(text, (const char *const[]){figure->path, figure->change, NULL});
  return g_string_free(text, FALSE);
}
