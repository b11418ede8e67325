#include "kit/sim/text.h"

#include "kit/sim/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { LONGEST_NAME = 64 };
#define SPACES " \t\n\r\f\v"

static int folded(char letter) {
  if (letter == '-') return '_';
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool fb_same_name(const char *typed, const char *declared) {
  typed += strspn(typed, " \t");
  while (*declared && folded(*typed) == folded(*declared)) {
    typed++;
    declared++;
  }
  return !*declared && !typed[strspn(typed, " \t")];
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static size_t edit_distance(const char *a, const char *b) {
  const size_t length = strnlen(b, LONGEST_NAME);
  size_t row[LONGEST_NAME + 1];
  for (size_t j = 0; j <= length; j++) row[j] = j;

  for (size_t i = 0; i < LONGEST_NAME && a[i]; i++) {
    size_t diagonal = row[0];
    row[0]++;
    for (size_t j = 0; j < length; j++) {
      const size_t changed = diagonal + (folded(a[i]) != folded(b[j]));
      diagonal = row[j + 1];
      row[j + 1] = smaller(changed, smaller(row[j], diagonal) + 1);
    }
  }
  return row[length];
}

// NULL if none is near enough to be a slip of the hand.
static const char *nearest_name(const char *name, const char *const *valid, size_t count) {
  const char *nearest = NULL;
  size_t best = 3 + strnlen(name, LONGEST_NAME) / 3;
  for (size_t i = 0; i < count; i++) {
    const size_t distance = edit_distance(name, valid[i]);
    if (distance >= best) continue;
    best = distance;
    nearest = valid[i];
  }
  return nearest;
}

void fb_unknown_among(fb_fault **error, const char *kind, const char *name, const char *const *valid, size_t count) {
  FB_OWNED char *message = NULL;
  size_t size;
  FILE *stream = fb_allocated(open_memstream(&message, &size));
  const char *nearest = nearest_name(name, valid, count);

  fprintf(stream, "unknown %s '%.80s'", kind, name);
  if (nearest) fprintf(stream, "; did you mean '%s'?", nearest);
  for (size_t i = 0; i < count; i++) fprintf(stream, "%s%s", i ? ", " : " (choose from ", valid[i]);
  fputs(count ? ")" : " (there are none)", stream);
  fclose(stream);

  fb_set_error(error, "%s", message);
}

static const char *name_at(const void *list, size_t stride, size_t index) {
  return list ? *(char *const *)(const void *)((const char *)list + index * stride) : NULL;
}

const void *fb_find(const void *list, size_t stride, const char *kind, const char *name, fb_fault **error) {
  size_t count = 0;
  for (; name_at(list, stride, count); count++)
    if (fb_same_name(name, name_at(list, stride, count))) return (const char *)list + count * stride;
  if (!error) return NULL;

  FB_OWNED const char **names = fb_zeroed(count * sizeof *names);
  for (size_t i = 0; i < count; i++) names[i] = name_at(list, stride, i);
  fb_unknown_among(error, kind, name, names, count);
  return NULL;
}

char *fb_trim(char *text) {
  const char *start = text + strspn(text, SPACES);
  size_t length = strlen(start);
  while (length && strchr(SPACES, start[length - 1])) length--;

  memmove(text, start, length);
  text[length] = '\0';
  return text;
}

static size_t item_length(const char *list, char separator) {
  size_t length = 0;
  for (bool quoted = false; list[length] && (quoted || list[length] != separator); length++)
    quoted ^= list[length] == '"';
  return length;
}

char **fb_split(const char *list, char separator) {
  size_t most = 1;
  for (const char *at = list; at && *at; at++) most += *at == separator;
  char **items = fb_zeroed((most + 1) * sizeof *items);

  size_t count = 0;
  while (list && *list) {
    const size_t length = item_length(list, separator);
    char *item = fb_trim(fb_copy_of(list, length));
    if (*item) items[count++] = item;
    else free(item);
    list += length + (list[length] != '\0');
  }
  return items;
}

void fb_free_list(char **items) {
  for (char **item = items; item && *item; item++) free(*item);
  free(items);
}

bool fb_parse_number(const char *text, double *number) {
  char *end;
  *number = strtod(text, &end) + 0.0; // the sum turns -0 into 0
  return end != text && !end[strspn(end, " \t")] && isfinite(*number) && !strpbrk(text, "xX");
}

fb_digits fb_exact(double number) {
  fb_digits digits = {"nan"};
  for (int precision = 15; precision <= 17 && !isnan(number); precision++) {
    snprintf(digits.text, sizeof digits.text, "%.*g", precision, number);
    if (strtod(digits.text, NULL) == number) break;
  }
  return digits;
}

fb_digits fb_rounded(double number, int digits) {
  fb_digits rounded = {"undefined"};
  if (!isfinite(number)) return rounded;

  const bool whole = fabs(number) >= pow(10, digits) - 0.5 && fabs(number) < 1e9;
  if (whole) snprintf(rounded.text, sizeof rounded.text, "%.0f", number);
  else snprintf(rounded.text, sizeof rounded.text, "%.*g", digits, number + 0.0);
  return rounded;
}

fb_digits fb_hash_text(uint64_t hash) {
  fb_digits digits;
  snprintf(digits.text, sizeof digits.text, "%016" PRIx64, hash);
  return digits;
}

void fb_put(fb_sink sink, const char *text) { sink.write(sink.context, text, strlen(text)); }
