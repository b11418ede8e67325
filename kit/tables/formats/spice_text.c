// The tables that circuit simulators print: LTspice's text export, and ngspice's .print. A trace's name implies its
// unit.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/body.h"
#include "kit/tables/import/conversion.h"
#include "kit/tables/import/lines.h"

static const char *get_trace_unit(const char *name) {
  if (g_str_equal(name, "time")) return "s";
  if (g_str_equal(name, "frequency") || g_str_equal(name, "Freq.")) return "Hz";
  return fb_get_trace_unit(name);
}

static GArray *read_trace_headings(fb_lines *lines) {
  GArray *headings = fb_headings_new();
  fb_split_words(lines, lines->text->str, "");
  for (size_t i = 0; i < lines->words->len; i++) {
    const char *name = lines->words->pdata[i];
    fb_add_heading(headings, g_str_equal(name, "Freq.") ? "frequency" : name, get_trace_unit(name));
  }
  return headings;
}

// LTspice.

static bool read_ltspice(fb_import *import, fb_rest file) {
  g_auto(fb_lines) lines = fb_lines_open(file);
  fb_read_line(&lines);
  g_autoptr(GArray) headings = read_trace_headings(&lines);
  if (!fb_bind_columns(import, headings, 1)) return false;

  if (fb_contains_near_start(lines.rest, "Step Information:"))
    return fb_import_fail(import, 2, "the export holds several runs of a .step sweep; export one step to a file");
  if (fb_contains_near_start(lines.rest, "dB,"))
    return fb_import_fail(import, 2, "the export holds complex values in polar form, which are not supported");
  return fb_read_body(import, &(fb_layout){.body = lines.rest, .separator = '\t', .width = headings->len});
}

// In "time\tV(mV)" the parentheses hold a unit, so there is no signature where any could.
static bool is_ltspice(fb_rest file) {
  if (!fb_starts_with(file, "time\t") && !fb_starts_with(file, "Freq.\t")) return false;

  g_auto(fb_lines) lines = fb_lines_open(file);
  fb_read_line(&lines);
  if (strchr(lines.text->str, ' ')) return false;

  fb_split_words(&lines, lines.text->str, "");
  for (size_t i = 1; i < lines.words->len; i++) {
    const char *name = lines.words->pdata[i];
    const char *opening = strchr(name, '(');
    if (!opening || !strchr("VI", *name)) return false;

    fb_conversion conversion;
    g_autofree char *argument = fb_unit_in_cell(opening);
    const bool has_unit =
        argument && (strpbrk(argument, "/^") || fb_units_convert(argument, *name == 'V' ? "V" : "A", &conversion));
    if (has_unit) return false;
  }
  return lines.words->len > 1;
}

const fb_format fb_ltspice_format = {.matches = is_ltspice, .read = read_ltspice};

// ngspice repeats the headings on each page, and numbers the rows. It prints further columns as further tables.

static bool read_print(fb_import *import, fb_rest file) {
  g_auto(fb_lines) lines = fb_lines_open(file);
  g_autoptr(GArray) headings = fb_headings_new();
  size_t header_line = 0;
  bool is_bound = false;
  size_t next_index = 0;

  while (fb_read_line(&lines)) {
    if (g_str_has_prefix(lines.text->str, "Index ")) {
      g_array_unref(headings);
      headings = read_trace_headings(&lines);
      header_line = lines.rest.line;
      is_bound = fb_count_matched_columns(import, headings) == import->table->width;
      if (is_bound && !fb_bind_columns(import, headings, header_line)) return false;
    }

    const char *after_index = lines.text->str + strspn(lines.text->str, G_CSET_DIGITS);
    if (!is_bound || *after_index != '\t') continue;
    if (fb_split_words(&lines, lines.text->str, "") != headings->len)
      return fb_import_fail(import, lines.rest.line,
                            "%u values under a header of %u; print complex values with mag() and ph()",
                            lines.words->len, headings->len);
    if (g_ascii_strtoull(lines.text->str, nullptr, 10) != next_index++)
      return fb_import_fail(import, lines.rest.line, "a second table has the declared columns; print one analysis");

    if (!fb_store_words(import, lines.words, lines.rest.line)) return false;
    fb_append_row(import);
  }
  return next_index || fb_bind_columns(import, headings, header_line);
}

static bool is_print(fb_rest file) { return fb_contains_near_start(file, "--------\nIndex   "); }

const fb_format fb_spice_print_format = {.matches = is_print, .read = read_print};
