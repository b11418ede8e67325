#include "kit/units/typeset.h"

#include "kit/core/compiler.h"
#include "kit/units/siunitx.h"

#include <stdbool.h>

typedef struct {
  const char *written, *seen;
} spelling;

static const spelling commands[] = {{"mathrm", ""},
                                    {"textrm", ""},
                                    {"text", ""},
                                    {"mathit", ""},
                                    {"mathbf", ""},
                                    {"textbf", ""},
                                    {"rm", ""},
                                    {"left", ""},
                                    {"right", ""},
                                    {"operatorname", ""},
                                    {"quad", " "},
                                    {"thinspace", " "},
                                    {"pm", "±"},
                                    {"times", "×"},
                                    {"cdot", "·"},
                                    {"approx", "≈"},
                                    {"sim", "~"},
                                    {"simeq", "≈"},
                                    {"lt", "<"},
                                    {"gt", ">"},
                                    {"le", "≤"},
                                    {"leq", "≤"},
                                    {"ge", "≥"},
                                    {"geq", "≥"},
                                    {"ll", "≪"},
                                    {"gg", "≫"},
                                    {"lesssim", "≲"},
                                    {"gtrsim", "≳"},
                                    {"ne", "≠"},
                                    {"neq", "≠"},
                                    {"circ", "°"},
                                    {"degree", "°"},
                                    {"AA", "Å"},
                                    {"Omega", "Ω"},
                                    {"mu", "µ"},
                                    {"sqrt", "√"},
                                    {"pi", "π"},
                                    {"tau", "τ"},
                                    {"sigma", "σ"},
                                    {"epsilon", "ε"},
                                    {"odot", "☉"},
                                    {"varepsilon", "ε"},
                                    {"Delta", "Δ"},
                                    {"lambda", "λ"},
                                    {"leqslant", "≤"},
                                    {"geqslant", "≥"},
                                    {"mbox", ""},
                                    {"emph", ""},
                                    {"textit", ""},
                                    {"mathsf", ""},
                                    {"ensuremath", ""},
                                    {"textmu", "µ"},
                                    {"upmu", "µ"},
                                    {"textdegree", "°"},
                                    {"textpm", "±"},
                                    {"texttimes", "×"},
                                    {"textless", "<"},
                                    {"textgreater", ">"},
                                    {"textperthousand", "‰"},
                                    {"textcelsius", "°C"}};

// Longer spellings come before those that they start with.
static const spelling marks[] = {
    {"^{\\circ}", "°"}, {"^\\circ ", "°"}, {"^\\circ", "°"}, {"_\\odot", "☉"}, {"_{\\odot}", "☉"}, {"\\,", " "},
    {"\\;", " "},       {"\\:", " "},      {"\\ ", " "},     {"\\!", ""},      {"\\%", "%"},       {"\\$", "$"},
    {"{", ""},          {"}", ""},         {"~", " "},       {"<sup>", "^"},   {"‑", "-"},         {"‐", "-"},
    {"\u2060", ""},     {"\u200b", ""},    {"\u00ad", ""},   {"⋅", "·"},       {"∙", "·"},         {"∕", "/"},
    {"⁄", "/"},         {"˚", "°"},        {"％", "%"},      {"\u212a", "K"},  {"° C", "°C"},      {"° F", "°F"}};

static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

int fb_raised_digit(gunichar letter) {
  for (int digit = 0; letter > 127 && digit < 10; digit++)
    if (g_utf8_get_char(raised[digit]) == letter) return digit;
  return -1;
}

const char *fb_raised_text(int digit) { return raised[digit]; }

// Each of these returns how many bytes it took, or zero.

static size_t set_mark(const char *text, GString *seen) {
  for (size_t i = 0; i < FB_COUNT(marks); i++) {
    if (*text != *marks[i].written || !g_str_has_prefix(text, marks[i].written)) continue;
    const size_t length = strlen(marks[i].written);
    if (g_str_has_prefix(text, "° ") && g_ascii_isalpha(text[length])) continue; // "5° From the vertical"

    g_string_append(seen, marks[i].seen);
    return length;
  }
  return 0;
}

static size_t set_command(const char *text, GString *seen) {
  if (*text != '\\') return 0;

  const size_t length = strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z);
  for (size_t i = 0; i < FB_COUNT(commands); i++) {
    if (strlen(commands[i].written) != length || strncmp(text + 1, commands[i].written, length) != 0) continue;
    g_string_append(seen, commands[i].seen);
    return 1 + length + (text[1 + length] == ' ');
  }

  // As in \si{\micro m} and gensymb's \ohm.
  const char *symbol = fb_get_siunitx_symbol(text + 1, length);
  if (!symbol) return 0;

  g_string_append(seen, symbol);
  return 1 + length + (text[1 + length] == ' ');
}

static size_t skip_tag(const char *text) {
  if (*text != '<' || !g_ascii_isalpha(text[text[1] == '/' ? 2 : 1])) return 0;

  const size_t length = 1 + strcspn(text + 1, "<>");
  return text[length] == '>' ? length + 1 : 0;
}

// The tilde of "~190 ms" means "about"; that of "Fig.~3" is a space.
static bool is_approximation_sign(const char *text, const GString *seen) {
  const bool starts_word = !seen->len || strchr(" (", seen->str[seen->len - 1]);
  return *text == '~' && starts_word && (g_ascii_isdigit(text[1]) || text[1] == '?');
}

static size_t set_next(const char *text, GString *seen) {
  if (g_ascii_isalnum(*text) || *text == ' ' || is_approximation_sign(text, seen)) {
    g_string_append_c(seen, *text);
    return 1;
  }

  size_t taken = set_mark(text, seen);
  if (!taken) taken = set_command(text, seen);
  if (!taken) taken = skip_tag(text);
  if (taken) return taken;

  const gunichar letter = g_utf8_get_char(text);
  g_string_append_unichar(seen, g_unichar_isspace(letter) ? ' ' : letter);
  return (size_t)(g_utf8_find_next_char(text, NULL) - text);
}

typedef struct {
  const char *line;
  GString *seen;
  GArray *ends; // or NULL
} typesetter;

static void record_end(const typesetter *self, const char *end) {
  const size_t offset = (size_t)(end - self->line);
  while (self->ends && self->ends->len < self->seen->len) g_array_append_val(self->ends, offset);
}

static void set_argument(const typesetter *self, fb_siunitx_argument argument, const char *prefix) {
  if (!argument.start) return;

  g_string_append(self->seen, prefix);
  record_end(self, argument.start);
  for (const char *at = argument.start; at < argument.end; record_end(self, at)) {
    const bool is_plus_minus = g_str_has_prefix(at, "+-");
    if (is_plus_minus) g_string_append(self->seen, "±");
    at += is_plus_minus ? 2 : set_next(at, self->seen);
  }
}

static void set_siunitx(const typesetter *self, const fb_siunitx_command *command) {
  set_argument(self, command->number, "");
  set_argument(self, command->range_end, " to ");
  if (command->is_angle) g_string_append(self->seen, "°");
  if (!command->unit.start) return;

  if (command->number.start) g_string_append_c(self->seen, ' ');
  if (!fb_append_siunitx_unit(self->seen, command->unit)) set_argument(self, command->unit, "");
}

char *fb_as_seen(const char *text, size_t length, GArray *ends) {
  const char *valid_end;
  g_utf8_validate(text, (gssize)strnlen(text, length), &valid_end);
  g_autofree char *line = g_strndup(text, (size_t)(valid_end - text));
  line[strcspn(line, "\n")] = '\0';

  const typesetter self = {.line = line, .seen = g_string_sized_new(length), .ends = ends};
  for (const char *at = line; *at; record_end(&self, at)) {
    fb_siunitx_command command;
    if (fb_parse_siunitx(at, &command)) {
      set_siunitx(&self, &command);
      at = command.end;
    } else {
      at += set_next(at, self.seen);
    }
  }
  return g_string_free(self.seen, FALSE);
}
