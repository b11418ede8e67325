// claims.lock as JSON.
#include "kit/claims/lock.h"

#include "kit/host/files.h"

#define FORMAT "fieldbook claims"
constexpr int VERSION = 1;

static void clear_record(void *item) {
  fb_lock_record *record = item;
  g_free(record->file);
  g_free(record->formula);
  g_free(record->text);
}

fb_lock *fb_lock_new(void) {
  fb_lock *lock = g_new(fb_lock, 1);
  lock->records = g_array_new(FALSE, FALSE, sizeof(fb_lock_record));
  g_array_set_clear_func(lock->records, clear_record);
  return lock;
}

void fb_lock_free(fb_lock *lock) {
  if (!lock) return;
  g_array_unref(lock->records);
  g_free(lock);
}

// Reading.

static double get_number(json_t *object, const char *key) {
  json_t *number = json_object_get(object, key);
  return json_is_number(number) ? json_number_value(number) : (double)NAN;
}

static fb_locked_value parse_value(json_t *object) {
  return (fb_locked_value){.value = get_number(object, "value"),
                           .max = get_number(object, "max"),
                           .margin = get_number(object, "margin"),
                           .resolution = get_number(object, "resolution"),
                           .unit = g_intern_string(fb_json_string(object, "unit"))};
}

static bool parse_record(fb_lock *lock, const char *file, json_t *json) {
  const char *verdict = fb_json_string(json, "verdict");
  const bool holds = g_str_equal(verdict, "holds");
  if (!json_is_string(json_object_get(json, "formula")) || (!holds && !g_str_equal(verdict, "fails"))) return false;

  const fb_lock_record record = {.file = g_strdup(file),
                                 .formula = g_strdup(fb_json_string(json, "formula")),
                                 .text = g_strdup(fb_json_string(json, "text")),
                                 .retracted = json_is_true(json_object_get(json, "retracted")),
                                 .holds = holds,
                                 .measured = parse_value(json),
                                 .verified = parse_value(holds ? json : json_object_get(json, "verified"))};
  g_array_append_val(lock->records, record);
  return true;
}

static bool parse_files(fb_lock *lock, const char *name, json_t *json, GError **error) {
  json_t *files = json_object_get(json, "files");
  const double version = get_number(json, "version");
  if (!g_str_equal(fb_json_string(json, "format"), FORMAT) || !(version >= 1))
    return fb_error(error, "%s has no \"format\": \"" FORMAT "\", so fieldbook did not write it; rename it", name);
  if (version > VERSION)
    return fb_error(error, "%s: format version %g needs a newer fieldbook; this one reads up to %d", name, version,
                    VERSION);
  if (!json_is_object(files)) return fb_error(error, "%s: \"files\" must be an object", name);

  const char *file;
  json_t *records;
  json_object_foreach(files, file, records) {
    if (!json_is_array(records)) return fb_error(error, "%s: \"%s\" must be an array of claims", name, file);
    for (size_t index = 0; index < json_array_size(records); index++)
      if (!parse_record(lock, file, json_array_get(records, index)))
        return fb_error(error, "%s: claim %zu of \"%s\" needs a \"formula\", and a \"verdict\" of holds or fails", name,
                        index + 1, file);
  }
  return true;
}

fb_lock *fb_lock_parse(const char *name, const char *bytes, size_t size, GError **error) {
  json_error_t json_error;
  g_autoptr(json_t) json = json_loadb(bytes, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &json_error);
  if (!json) {
    fb_set_error(error, "%s:%d:%d: not valid JSON: %s; after a merge conflict, keep either side", name, json_error.line,
                 json_error.column, json_error.text);
    return NULL;
  }

  g_autoptr(fb_lock) lock = fb_lock_new();
  return parse_files(lock, name, json, error) ? g_steal_pointer(&lock) : NULL;
}

fb_lock *fb_lock_read(const char *path, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_EXISTS)) return fb_lock_new();

  g_autofree char *text = fb_read_text(path, error);
  if (!text) return NULL;

  const char *json = fb_after_bom(text);
  return fb_lock_parse(path, json, strlen(json), error);
}

// Writing.

static void set_number(json_t *object, const char *key, double number) {
  if (isfinite(number)) json_object_set_new(object, key, json_real(number));
}

static json_t *set_value(json_t *object, const fb_locked_value *value) {
  if (isnan(value->value)) return object;

  set_number(object, "value", value->value);
  set_number(object, "max", value->max);
  set_number(object, "margin", value->margin);
  if (*value->unit) json_object_set_new(object, "unit", json_string(value->unit));
  set_number(object, "resolution", value->resolution);
  return object;
}

static json_t *serialize_record(const fb_lock_record *record) {
  json_t *json = json_pack("{ssssss}", "formula", record->formula, "text", record->text, "verdict",
                           record->holds ? "holds" : "fails");
  if (record->retracted) json_object_set_new(json, "retracted", json_true());
  set_value(json, &record->measured);
  if (!record->holds && !isnan(record->verified.value))
    json_object_set_new(json, "verified", set_value(json_object(), &record->verified));
  return json;
}

char *fb_lock_serialize(const fb_lock *lock) {
  json_t *files = json_object();
  FB_EACH_IN(record, fb_lock_record, lock->records) {
    if (!json_object_get(files, record->file)) json_object_set_new(files, record->file, json_array());
    json_array_append_new(json_object_get(files, record->file), serialize_record(record));
  }

  g_autoptr(json_t) json = json_pack("{sssiso}", "format", FORMAT, "version", VERSION, "files", files);
  return fb_json_text(json);
}
