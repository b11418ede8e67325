#include "kit/sim/params.h"

#include "kit/core/maths.h"
#include "kit/sim/memory.h"

#include <stdio.h>

// Writes the rows to `flat`, unless that is NULL, and returns how many there are.
static size_t splice(fb_param *flat, const fb_param *rows, size_t offset) {
  size_t count = 0;
  for (; rows && rows->name; rows++) {
    fb_param row = *rows;
    row.offset += offset;
    if (row.type == FB_GROUP) {
      count += splice(flat ? flat + count : NULL, row.group, row.offset);
      continue;
    }

    if (row.type == FB_CHOICE)
      for (const char *at = row.text; *at; at++) row.most += *at == '|';
    if (flat) flat[count] = row;
    count++;
  }
  return count;
}

fb_param *fb_params_flatten(const fb_param *rows) {
  fb_param *flat = fb_zeroed((splice(NULL, rows, 0) + 1) * sizeof *flat);
  splice(flat, rows, 0);
  return flat;
}

double fb_param_get(const fb_param *row, const void *params) {
  const void *field = (const char *)params + row->offset;
  if (row->type == FB_TEXT) return NAN;
  return row->type == FB_NUMBER ? *(const double *)field : *(const int *)field;
}

void fb_param_put(const fb_param *row, void *params, double value) {
  void *field = (char *)params + row->offset;
  if (row->type == FB_NUMBER) *(double *)field = value;
  else *(int *)field = (int)value;
}

static const char *get_text(const fb_param *row, const void *params) { return (const char *)params + row->offset; }

// Pads with zeros, since runs are told apart by their parameters' bytes.
static void put_text(const fb_param *row, void *params, const char *text) {
  strncpy((char *)params + row->offset, text, FB_TEXT_SIZE - 1);
}

void fb_param_reset(const fb_param *row, void *params) {
  if (row->type == FB_TEXT) put_text(row, params, row->text);
  else fb_param_put(row, params, row->standard);
}

void fb_param_copy(const fb_param *row, void *to, const void *from) {
  if (row->type == FB_TEXT) put_text(row, to, get_text(row, from));
  else fb_param_put(row, to, fb_param_get(row, from));
}

bool fb_param_differs(const fb_param *row, const void *a, const void *b) {
  if (row->type == FB_TEXT) return strcmp(get_text(row, a), get_text(row, b)) != 0;
  return fb_param_get(row, a) != fb_param_get(row, b);
}

char **fb_param_choices(const fb_param *row) { return fb_split(row->text, '|'); }

char *fb_param_range(const fb_param *row) {
  if (row->type == FB_TEXT) return fb_allocated(strdup("text"));
  if (row->type == FB_CHOICE) return fb_allocated(strdup(row->text));

  fb_typed range;
  snprintf(range.text, sizeof range.text, "%s to %s%s%s", fb_exact(row->least).text, fb_exact(row->most).text,
           *row->unit ? " " : "", row->unit);
  return fb_allocated(strdup(range.text));
}

fb_typed fb_value_typed(const fb_param *row, double value) {
  fb_typed typed;
  if (row->type != FB_CHOICE) {
    snprintf(typed.text, sizeof typed.text, "%s", fb_exact(value).text);
    return typed;
  }

  const char *option = row->text;
  for (int i = 0; i < (int)value && strchr(option, '|'); i++) option = strchr(option, '|') + 1;
  snprintf(typed.text, sizeof typed.text, "%.*s", (int)strcspn(option, "|"), option);
  fb_trim(typed.text);
  return typed;
}

fb_typed fb_param_typed(const fb_param *row, const void *params) {
  if (row->type != FB_TEXT) return fb_value_typed(row, fb_param_get(row, params));

  fb_typed typed;
  snprintf(typed.text, sizeof typed.text, "%s", get_text(row, params));
  return typed;
}

char *fb_param_text(const fb_param *row, const void *params) {
  return fb_allocated(strdup(fb_param_typed(row, params).text));
}

static bool parse_choice(const fb_param *row, void *params, const char *text, fb_fault **error) {
  char kind[120];
  snprintf(kind, sizeof kind, "value of %s", row->name);
  FB_OWNED char *typed = fb_trim(fb_copy_of(text, strlen(text)));
  char **choices = fb_param_choices(row);

  char *const *found = fb_find(choices, sizeof *choices, kind, typed, error);
  const bool known = found != NULL;
  if (known) fb_param_put(row, params, (double)(found - choices));

  fb_free_list(choices);
  return known;
}

// libc can only check this in a UTF-8 locale, which the program does not assume.
static bool is_utf8(const char *text) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  for (const unsigned char *at = (const unsigned char *)text; *at;) {
    const unsigned lead = *at++;
    if (lead < 0x80) continue;

    const int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t letter = lead & (0x7fu >> (more + 1));
    for (int i = 0; i < more; i++, at++) {
      if ((*at & 0xc0) != 0x80) return false;
      letter = letter << 6 | (*at & 0x3fu);
    }

    const bool surrogate = letter >= 0xd800 && letter < 0xe000;
    if (!more || lead > 0xf4 || letter < least[more] || letter > 0x10ffff || surrogate) return false;
  }
  return true;
}

static bool parse_text(const fb_param *row, void *params, const char *text, fb_fault **error) {
  if (strlen(text) >= FB_TEXT_SIZE) return fb_error(error, "%s is longer than %d bytes", row->name, FB_TEXT_SIZE - 1);
  if (!is_utf8(text)) return fb_error(error, "%s is not UTF-8 text", row->name);
  put_text(row, params, text);
  return true;
}

bool fb_param_parse(const fb_param *row, void *params, const char *text, fb_fault **error) {
  if (row->type == FB_CHOICE) return parse_choice(row, params, text, error);
  if (row->type == FB_TEXT) return parse_text(row, params, text, error);

  double value;
  const bool in_range = fb_parse_number(text, &value) && value >= row->least && value <= row->most;
  if (in_range && (row->type == FB_NUMBER || value == floor(value))) {
    fb_param_put(row, params, value);
    return true;
  }

  FB_OWNED char *range = fb_param_range(row);
  const char *hint = strchr(text, ',') ? " (write decimals with a point, and thousands with nothing)" : "";
  return fb_error(error, "%s must be a %snumber from %s, not '%.80s'%s", row->name,
                  row->type == FB_INTEGER ? "whole " : "", range, text, hint);
}

// A range over several decades is spread by its logarithm, from this value. Zero means that it is spread evenly.
static double logarithmic_from(const fb_param *row) {
  const double least = row->type == FB_INTEGER ? fmax(row->least, 1) : row->least;
  return least > 0 && row->most / least >= 100 ? least : 0;
}

double fb_slider_share(const fb_param *row, double value) {
  if (row->most == row->least) return 0;

  const double from = logarithmic_from(row);
  if (from > 0) return log(fmax(value, from) / from) / log(row->most / from);
  return (value - row->least) / (row->most - row->least);
}

double fb_slider_value(const fb_param *row, double share) {
  if (share <= 0 || row->most == row->least) return row->least;
  if (share >= 1) return row->most;

  const double from = logarithmic_from(row);
  const double grain = pow(10, floor(log10((row->most - row->least) / 100)));
  const fb_digits digits = from > 0 ? fb_rounded(from * pow(row->most / from, share), 3)
                                    : fb_rounded(round(fb_mix(row->least, row->most, share) / grain) * grain, 8);

  const double tidy = strtod(digits.text, NULL);
  return fb_clamp(row->type == FB_INTEGER ? round(tidy) : tidy, row->least, row->most);
}
