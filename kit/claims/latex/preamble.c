// The document's class and packages: fieldbook's options, and the widths of the page.
#include "kit/claims/latex/reader.h"

#define TWO_COLUMN_CLASSES "mnras aa IEEEtran"
#define TWO_COLUMN_OPTIONS "twocolumn reprint 5p sigconf"

// mm. TeX does not run, so these stand for the usual classes; the package's options replace them.
constexpr double COLUMN_WIDTH = 86;
constexpr double TWO_COLUMN_TEXT_WIDTH = 178;
constexpr double WIDE_TEXT_WIDTH = 165;
constexpr double DEFAULT_TEXT_WIDTH = 127;

static bool is_listed(const char *names, const char *name) { return fb_tex_list_contains(names, name, strlen(name)); }

static GStrv split_list(const fb_tex_reader *self, const GArray *tokens) {
  g_autofree char *list = tokens ? fb_tex_expand_name(self, tokens) : g_strdup("");
  return fb_split(list, ',');
}

void fb_tex_read_document_class(fb_tex_reader *self, fb_tex_token) {
  g_autoptr(GArray) option = fb_tex_take_option(self);
  g_auto(GStrv) options = split_list(self, option);
  g_autofree char *name = fb_tex_take_name(self);
  fb_tex_get_frame(self)->mode.is_preamble = true;
  if (self->manuscript->has_document_class) return; // this one is a subfile's

  self->manuscript->has_document_class = true;
  self->has_narrow_margins = g_str_has_prefix(name, "revtex") || g_str_has_prefix(name, "aastex");
  self->has_two_columns = is_listed(TWO_COLUMN_CLASSES, name);
  for (char **each = options; *each; each++) self->has_two_columns |= is_listed(TWO_COLUMN_OPTIONS, *each);
  if (g_strv_contains((const char *const *)options, "onecolumn")) self->has_two_columns = false;
}

void fb_tex_begin_document(fb_tex_reader *self, size_t offset) {
  double text_width = self->has_narrow_margins ? WIDE_TEXT_WIDTH : DEFAULT_TEXT_WIDTH;
  if (self->has_two_columns) text_width = TWO_COLUMN_TEXT_WIDTH;

  fb_tex_mode *mode = &fb_tex_get_frame(self)->mode;
  self->has_begun = true;
  self->is_stopped |= self->requires_package && !g_hash_table_contains(self->manuscript->packages, "fieldbook");
  mode->is_preamble = false;
  mode->text_width = self->text_width > 0 ? self->text_width : text_width;
  mode->line_width = self->has_two_columns ? COLUMN_WIDTH : mode->text_width;
  if (self->column_width > 0) mode->line_width = self->column_width;
  fb_tex_start_block(self, offset);
}

static void apply_option(fb_tex_reader *self, const char *option, size_t offset) {
  constexpr double POINTS_PER_MM = 72.27 / 25.4;
  g_auto(GStrv) parts = g_strsplit(option, "=", 2);
  const char *key = g_strstrip(parts[0]);
  const char *value = parts[1] ? g_strstrip(g_strdelimit(parts[1], "{}", ' ')) : "";
  const double length = fb_tex_parse_length(value, (fb_tex_mode){0});

  if (is_listed("draft final", option)) return;
  if (g_str_equal(key, "study") && *value) {
    g_free(self->study);
    self->study = g_strdup(value);
    self->input->notebook->study_offset = offset;
  } else if (g_str_equal(key, "lang") && *value) {
    self->has_decimal_comma = fb_language_has_decimal_comma(value);
  } else if (g_str_equal(key, "columnwidth") && length > 0) {
    self->column_width = length;
  } else if (g_str_equal(key, "textwidth") && length > 0) {
    self->text_width = length;
  } else if (g_str_equal(key, "fontsize") && length > 0) {
    self->manuscript->font_size = length * POINTS_PER_MM;
  } else {
    fb_tex_report(
        self, offset,
        "the fieldbook package has no option '%s'; it takes study=NAME, lang=TAG, draft, final, columnwidth=LENGTH, "
        "textwidth=LENGTH and fontsize=LENGTH",
        option);
  }
}

void fb_tex_read_packages(fb_tex_reader *self, fb_tex_token command) {
  g_autoptr(GArray) option = fb_tex_take_option(self);
  g_autoptr(GArray) argument = fb_tex_take_argument(self);
  g_auto(GStrv) names = split_list(self, argument);
  g_autoptr(GString) others = g_string_new(NULL);

  for (char **name = names; *name; name++) {
    g_hash_table_add(self->manuscript->packages, g_strdup(*name));
    if (g_str_equal(*name, "fieldbook")) continue;

    g_string_append_printf(others, "%s%s", others->len ? "," : "", *name);
    self->has_narrow_margins |= is_listed("geometry fullpage a4wide", *name);
    fb_tex_read_local_package(self, *name);
  }

  g_auto(GStrv) options = split_list(self, option);
  if (g_strv_contains((const char *const *)names, "todonotes") &&
      g_strv_contains((const char *const *)options, "disable") && fb_tex_is_at_preamble_top_level(self) &&
      !fb_tex_is_in_undecided_branch(self))
    fb_tex_define_empty_macro(self, "todo");
  if (!g_strv_contains((const char *const *)names, "fieldbook")) return;

  for (char **each = options; *each; each++) apply_option(self, *each, g_array_index(option, fb_tex_token, 0).offset);
  fb_tex_add_region(self, FB_TEX_PACKAGE, fb_tex_get_command_span(self, command, argument), others->str);
}
