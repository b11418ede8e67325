// Updates claims.lock from verified notebooks.
#include "kit/claims/lock.h"

#include "kit/host/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static const fb_locked_value no_value = {.value = NAN, .max = NAN, .margin = NAN, .resolution = NAN, .unit = ""};

char *fb_lock_get_file_key(const char *path) {
  g_autofree char *project = realpath(".", NULL);
  g_autofree char *file = realpath(path, NULL);
  if (!project || !file || !g_str_has_prefix(file, project)) return NULL;

  const char *relative = file + strlen(project);
  return *relative == '/' ? g_utf8_make_valid(relative + 1, -1) : NULL;
}

bool fb_lock_formulas_match(const char *first, const char *second) {
  for (;; first++, second++) {
    while (g_ascii_isspace(*first)) first++;
    while (g_ascii_isspace(*second)) second++;
    if (*first != *second || !*first) return *first == *second;
  }
}

// Values.

static bool numbers_differ(double first, double second, double resolution) {
  return isnan(first) != isnan(second) || fabs(first - second) > resolution * 1.001;
}

bool fb_locked_values_differ(const fb_locked_value *first, const fb_locked_value *second) {
  const double resolution = fmax(first->resolution, second->resolution);
  return !g_str_equal(first->unit, second->unit) || numbers_differ(first->value, second->value, resolution) ||
         numbers_differ(first->max, second->max, resolution) ||
         numbers_differ(first->margin, second->margin, resolution);
}

// Goes through decimal text, so that the result prints with no binary residue.
static double round_to_exponent(double number, int exponent) {
  const double steps = round(number / pow(10, exponent));
  if (!isfinite(steps)) return number;

  g_autofree char *text = g_strdup_printf("%.0fe%d", steps + 0.0, exponent);
  return g_ascii_strtod(text, NULL);
}

static fb_locked_value round_verdict(const fb_verdict *verdict) {
  if (!verdict->unit) return no_value;

  // The digits of a text that fails say nothing of the value's size.
  double resolution = verdict->last_digit / 100;
  const double magnitude = fmax(fabs(verdict->min), fabs(verdict->max));
  if (verdict->problem && magnitude > 0)
    resolution = resolution > 0 ? fmin(resolution, magnitude / 1e3) : magnitude / 1e3;
  const int exponent = resolution > 0 && isfinite(resolution) ? (int)floor(log10(resolution) + 1e-9) : 0;

  return (fb_locked_value){.value = round_to_exponent(verdict->min, exponent),
                           .max = isnan(verdict->value) ? round_to_exponent(verdict->max, exponent) : (double)NAN,
                           .margin = round_to_exponent(verdict->margin, exponent),
                           .resolution = round_to_exponent(pow(10, exponent), exponent),
                           .unit = g_intern_string(verdict->unit)};
}

// Records.

// The record of the same formula, preferably with the same text. Only a record that has a verified value replaces
// another candidate.
static const fb_lock_record *find_previous(const GPtrArray *candidates, const fb_lock_record *record) {
  const fb_lock_record *best = NULL;
  for (guint i = 0; i < candidates->len; i++) {
    const fb_lock_record *candidate = candidates->pdata[i];
    if (!fb_lock_formulas_match(candidate->formula, record->formula)) continue;
    if (g_str_equal(candidate->text, record->text)) return candidate;
    if (!best || isnan(best->verified.value)) best = candidate;
  }
  return best;
}

static fb_lock_record create_record(const char *file, const fb_notebook *notebook, const fb_finding *finding,
                                    const GPtrArray *candidates) {
  const fb_claim *claim = finding->claim;
  fb_lock_record record = {
      .file = g_strdup(file),
      .formula = g_strstrip(g_utf8_make_valid(claim->formula, -1)),
      .text = g_utf8_make_valid(notebook->plain->str + claim->start, (gssize)(claim->end - claim->start)),
      .retracted = claim->struck,
      .holds = !finding->verdict.problem,
      .measured = round_verdict(&finding->verdict),
      .verified = no_value};

  // A value on a rounding boundary would otherwise alternate between machines.
  const fb_lock_record *previous = find_previous(candidates, &record);
  if (previous && previous->holds == record.holds && previous->measured.resolution == record.measured.resolution &&
      !fb_locked_values_differ(&previous->measured, &record.measured))
    record.measured = previous->measured;

  if (record.holds) record.verified = record.measured;
  else if (previous) record.verified = previous->verified;
  return record;
}

static void update_file(fb_lock *lock, const char *file, const fb_review *review) {
  g_autoptr(GPtrArray) previous = g_ptr_array_new();
  FB_EACH_IN(record, fb_lock_record, lock->records)
    if (g_str_equal(record->file, file)) g_ptr_array_add(previous, record);

  g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(fb_lock_record));
  FB_EACH_IN(finding, fb_finding, review->findings) {
    if (!finding->claim || g_str_equal(finding->kind, "given")) continue;
    const fb_lock_record record = create_record(file, review->notebook, finding, previous);
    g_array_append_val(records, record);
  }

  for (guint i = lock->records->len; i-- > 0;)
    if (g_str_equal(g_array_index(lock->records, fb_lock_record, i).file, file)) g_array_remove_index(lock->records, i);
  g_array_append_vals(lock->records, records->data, records->len);
}

static int compare_files(const void *first, const void *second) {
  return strcmp(((const fb_lock_record *)first)->file, ((const fb_lock_record *)second)->file);
}

void fb_lock_update(fb_lock *lock, const GArray *reviews) {
  FB_EACH_IN(review, fb_review, reviews) {
    g_autofree char *file = fb_lock_get_file_key(review->notebook->path);
    if (file) update_file(lock, file, review);
  }
  g_array_sort(lock->records, compare_files); // stable
}

static bool rewrite_lock(const GArray *reviews, GError **error) {
  g_autoptr(fb_lock) lock = fb_lock_read(FB_LOCK_FILE, error);
  if (!lock) return false;

  fb_lock_update(lock, reviews);
  for (guint i = lock->records->len; i-- > 0;)
    if (!g_file_test(g_array_index(lock->records, fb_lock_record, i).file, G_FILE_TEST_EXISTS))
      g_array_remove_index(lock->records, i);
  if (!lock->records->len && !g_file_test(FB_LOCK_FILE, G_FILE_TEST_EXISTS)) return true;

  g_autofree char *text = fb_lock_serialize(lock);
  return fb_write_file(FB_LOCK_FILE, text, strlen(text), error);
}

bool fb_lock_record_reviews(const GArray *reviews, GError **error) {
  // Two commands may record different notebooks at once. The file is replaced by a rename, so its directory is locked.
  const int directory = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (directory >= 0) flock(directory, LOCK_EX);

  const bool written = rewrite_lock(reviews, error);
  if (directory >= 0) close(directory);
  return written;
}
