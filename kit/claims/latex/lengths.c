// TeX's lengths, which lay out the page and state no quantity.
#include "kit/claims/latex/reader.h"

#include <math.h>

#define NUMBER "(?:\\d++[.,]?+\\d*+|[.,]\\d++)"
#define UNIT "(?:pt|cm|mm|in|ex|em|bp|pc|sp|dd|mu)"
#define REGISTER "\\\\[A-Za-z@]*(?:width|height|skip|sep|indent|size|length|margin|@)(?![A-Za-z])"
#define DIMENSION "[-+ ]*+(?:" NUMBER " *+(?:(?:true *+)?" UNIT "|fil{1,3}|" REGISTER ")|" REGISTER ") *+"
#define STRETCH "(?:(?:plus|minus)" DIMENSION ")*+"

// What follows \vskip, \hbox, \hrule or \penalty.
FB_PATTERN(primitive_operands, FB_SYNTAX,
           " *+(?:(?:to|spread|width|height|depth)?" DIMENSION "(?:(?:width|height|depth|plus|minus)" DIMENSION
           ")*+|[-'\"`]?\\d++ ?)")

FB_PATTERN(row_spacing, FB_SYNTAX, "\\[(?:" DIMENSION STRETCH "|[-\\d.]*+\\\\[A-Za-z]++)\\]")

// "\parskip=2 mm", "\tolerance=500" and "\tabcolsep 3pt". With no equals sign, "\item 2 mm" must stay a quantity.
FB_PATTERN(assignment, FB_SYNTAX,
           "= *+(?:" DIMENSION STRETCH "|-?\\d++(?![.\\d])(?! *+[a-z%]))|-?" NUMBER "(?:(?:pt|ex|em|bp|pc)\\b|" REGISTER
           ") *+" STRETCH)

// A length as programmers type it, with no space before its unit, or a list of settings.
#define LAYOUT_LENGTH " *+-?" NUMBER "(?:(?:true)?" UNIT "|" REGISTER ") *+" STRETCH
#define SETTINGS " *+(?:[a-z][a-z -]*+, *+)*+[a-z][a-z -]{2,}+="
FB_PATTERN(layout_argument, FB_SYNTAX, "\\{(?:" LAYOUT_LENGTH "|" SETTINGS LAYOUT_LENGTH "(?:,[^{}]*+)?)\\}")
FB_PATTERN(layout_option, FB_SYNTAX, "(?:" LAYOUT_LENGTH "|[htbpHcl!]++|\\d++)\\z|" SETTINGS)

void fb_tex_skip_dimension(fb_tex_reader *self) { fb_tex_skip_pattern(self, primitive_operands()); }

// The "[2mm]" after a row or a rule. Other brackets there start the next row.
void fb_tex_skip_row_spacing(fb_tex_reader *self) {
  fb_tex_skip_spaces(self);
  if (fb_tex_is_character(fb_tex_peek_token(self), '[')) fb_tex_skip_pattern(self, row_spacing());
}

void fb_tex_skip_assignment(fb_tex_reader *self) {
  const fb_tex_token next = fb_tex_peek_token(self);
  if (next.kind == FB_TEX_CHARACTER && strchr("=-.0123456789", *next.text)) fb_tex_skip_pattern(self, assignment());
}

// An option that is no setting is read as text.
static bool read_unknown_option(fb_tex_reader *self) {
  const size_t offset = fb_tex_peek_token(self).offset;
  g_autoptr(GArray) option = fb_tex_take_delimited(self, '[', ']');
  if (!option) return false;

  g_autofree char *text = fb_tex_join_tokens(option);
  if (fb_find_match(layout_option(), text, 0, strlen(text), NULL)) return true;

  fb_tex_emit_text(self, "[", offset);
  fb_tex_read_tokens(self, option, fb_tex_get_mode(self));
  fb_tex_emit_text(self, "]", offset);
  return true;
}

// Skips the lengths and settings among the arguments of an unknown command or environment. At an argument of text it
// opens the group, whose closing brace calls this again.
void fb_tex_skip_layout_arguments(fb_tex_reader *self) {
  while (true) {
    if (read_unknown_option(self)) continue;
    if (fb_tex_peek_token(self).kind != FB_TEX_OPEN) return;
    if (!fb_tex_skip_pattern(self, layout_argument())) break;
  }

  const fb_tex_token brace = fb_tex_next_token(self);
  if (brace.kind != FB_TEX_OPEN) return;
  fb_tex_read_group(self, brace);
  fb_tex_get_frame(self)->follows_unknown_command = true;
}

double fb_tex_parse_length(const char *text, fb_tex_mode mode) {
  constexpr double MM_PER_INCH = 25.4;
  const struct {
    const char *name;
    double millimetres;
  } units[] = {{"mm", 1},
               {"cm", 10},
               {"in", MM_PER_INCH},
               {"pt", MM_PER_INCH / 72.27},
               {"bp", MM_PER_INCH / 72},
               {"pc", 12 * MM_PER_INCH / 72.27},
               {"\\linewidth", mode.line_width},
               {"\\columnwidth", mode.line_width},
               {"\\hsize", mode.line_width},
               {"\\textwidth", mode.text_width}};

  char *end;
  const double number = g_ascii_strtod(text, &end);
  const double factor = end == text ? 1 : number;
  g_autofree char *unit = g_strstrip(g_strdup(end));
  for (size_t i = 0; i < FB_COUNT(units); i++)
    if (g_str_equal(unit, units[i].name) && factor > 0 && isfinite(factor)) return factor * units[i].millimetres;
  return 0;
}
