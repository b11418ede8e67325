#include "kit/tables/import/cell.h"

#include "kit/host/text.h"
#include "kit/stats/stats.h"

#include <math.h>

enum { LONGEST_NUMBER = 400 }; // %f writes 1e308 in full

char *fb_cell_text(const char *bytes) {
  g_autofree char *valid = g_utf8_make_valid(bytes, -1);
  return fb_plain_typed(valid);
}

char *fb_cell_start(const char *bytes) {
  enum { MOST_LETTERS = 60 };
  g_autofree char *text = fb_cell_text(bytes);
  return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_LETTERS));
}

static bool could_be_thousands(const char *text, const char *mark) {
  const char *digits = text + (*text == '+' || *text == '-');
  const bool has_short_head = *digits != '0' && mark > digits && mark - digits <= 3;
  return has_short_head && g_ascii_isdigit(mark[1]) && g_ascii_isdigit(mark[2]) && g_ascii_isdigit(mark[3]) && !mark[4];
}

// Fortran omits the E of an exponent with three digits: 0.1234-100. Returns the exponent's sign, or NULL.
static char *find_bare_exponent(const char *number, char *end) {
  const char *point = strchr(number, '.');
  const bool has_mantissa = point && end - point > 3 && !strchr(number, 'e');
  const bool has_exponent = (*end == '+' || *end == '-') && strlen(end) == 4 && end[1] >= '1' && end[1] <= '3';
  return has_mantissa && has_exponent ? end : nullptr;
}

// Respells a decimal comma and Fortran's D for the C library, which would also take "inf" and hexadecimals.
static bool read_number(const char *text, fb_cell *cell) {
  char plain[LONGEST_NUMBER + 2];
  const char *mark = NULL;
  size_t length = 0;

  for (; text[length]; length++) {
    if (length == LONGEST_NUMBER) return false;

    const char letter = text[length];
    plain[length] = letter;
    if (g_ascii_isdigit(letter) || letter == '-' || letter == '+') continue;

    if (letter == '.' || letter == ',') mark = text + length;
    else if (!strchr("eEdD", letter)) return false;
    plain[length] = mark == text + length ? '.' : 'e';
  }
  plain[length] = '\0';

  char *end;
  double value = g_ascii_strtod(plain, &end);
  char *exponent = *end ? find_bare_exponent(plain, end) : nullptr;
  if (exponent) {
    memmove(exponent + 1, exponent, strlen(exponent) + 1);
    *exponent = 'e';
    value = g_ascii_strtod(plain, &end);
  }
  if (!length || *end || !isfinite(value)) return false;

  *cell = (fb_cell){.kind = FB_CELL_NUMBER, .value = value + 0.0}; // the sum turns -0 into 0
  if (mark) {
    cell->mark = *mark;
    cell->could_be_thousands = could_be_thousands(text, mark);
  }
  return true;
}

// The length of the start of `text` that matches `pattern`, in which 9 is any digit; 0 if it does not match.
static size_t match_digits(const char *text, const char *pattern) {
  size_t length = 0;
  for (; pattern[length]; length++)
    if (pattern[length] == '9' ? !g_ascii_isdigit(text[length]) : text[length] != pattern[length]) return 0;
  return length;
}

// The hours have no maximum, since this is also how durations are written.
static bool read_time_of_day(const char *text, fb_cell *cell) {
  const size_t hour_length = strspn(text, G_CSET_DIGITS);
  const char *minutes = text + hour_length;
  if (!hour_length || hour_length > 6 || !match_digits(minutes, ":99:99") || minutes[1] > '5' || minutes[4] > '5')
    return false;

  const char *fraction = minutes + strlen(":99:99");
  if (*fraction && (*fraction != '.' || fraction[1 + strspn(fraction + 1, G_CSET_DIGITS)])) return false;

  const double seconds = 3600 * g_ascii_strtod(text, nullptr) + 60 * g_ascii_strtod(minutes + 1, nullptr) +
                         g_ascii_strtod(minutes + 4, nullptr);
  *cell = (fb_cell){.kind = FB_CELL_NUMBER, .value = seconds, .time_format = FB_TIME_OF_DAY};
  return true;
}

static bool read_date(const char *text, fb_cell *cell) {
  const size_t date_length = match_digits(text, "9999-99-99");
  if (!date_length) return false;

  // GLib requires a time with seconds, and no blank before the zone.
  const char *time = text + date_length;
  g_autoptr(GString) complete = g_string_new(text);
  if (!*time) g_string_append(complete, "T00:00:00");
  else if (match_digits(time + 1, "99:99") && time[6] != ':') g_string_insert(complete, (gssize)date_length + 6, ":00");
  g_string_replace(complete, " UTC", "Z", 1);
  g_string_replace(complete, " +", "+", 1);
  g_string_replace(complete, " -", "-", 1);

  g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
  g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(complete->str, utc);
  if (!date) return false;

  *cell = (fb_cell){.kind = FB_CELL_NUMBER,
                    .value = (double)g_date_time_to_unix(date) + g_date_time_get_microsecond(date) / 1e6,
                    .time_format = strpbrk(complete->str + date_length, "Z+-") ? FB_ZONED_DATE : FB_LOCAL_DATE};
  return true;
}

static bool read_value(const char *text, fb_cell *cell) {
  return read_number(text, cell) || read_time_of_day(text, cell) || read_date(text, cell);
}

bool fb_is_infinity(const char *bytes) {
  const char *word = bytes + (*bytes == '+' || *bytes == '-');
  return g_ascii_strcasecmp(word, "inf") == 0 || g_ascii_strcasecmp(word, "infinity") == 0;
}

static bool is_gap_word(const char *text) {
  static const char *const words[] = {"NA", "NaN", "-NaN", "+NaN", "N/A", "#N/A"};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    if (g_ascii_strcasecmp(text, words[i]) == 0) return true;
  return false;
}

fb_cell fb_read_cell(const char *bytes) {
  fb_cell cell = {.kind = FB_CELL_EMPTY, .value = fb_gap()};
  if (!*bytes || read_value(bytes, &cell)) return cell;

  g_autofree char *text = fb_cell_text(bytes);
  char *remark = strstr(text, " #");
  if (remark) *remark = '\0';
  g_strchomp(text);

  if (*text && !read_value(text, &cell)) cell.kind = is_gap_word(text) ? FB_CELL_GAP : FB_CELL_TEXT;
  return cell;
}
