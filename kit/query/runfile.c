#include "kit/query/runfile.h"

#include "kit/sim/runfile_text.h"

#define FARTHEST_POINTER 1e30

json_t *fb_param_to_json(const fb_param *row, const void *params) {
  if (row->type == FB_NUMBER || row->type == FB_INTEGER) return json_real(fb_param_get(row, params));
  g_autofree char *text = fb_param_text(row, params);
  return json_string(text);
}

char *fb_runfile_text(const fb_spec *spec, const char *hash) {
  GString *text = g_string_new(NULL);
  fb_spec_write(spec, hash, fb_string_sink(text));
  return g_string_free(text, FALSE);
}

json_t *fb_spec_to_json(const fb_spec *spec, const char *hash) {
  g_autofree char *text = fb_runfile_text(spec, hash);
  return json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
}

// A value as a user would type it after --set, so that files and the command line share one set of checks.
static char *as_typed(json_t *value) {
  if (json_is_string(value)) return g_strdup(json_string_value(value));
  if (json_is_number(value)) return g_strdup(fb_exact(json_number_value(value)).text);
  if (json_is_boolean(value)) return g_strdup(json_is_true(value) ? "on" : "off");
  return json_dumps(value, JSON_ENCODE_ANY);
}

static bool set_from_json(fb_spec *spec, const char *name, json_t *value, GError **error) {
  if (!value) return true;
  if (!json_is_string(value) && !json_is_number(value) && !json_is_boolean(value))
    return fb_error(error, "%s must be a number or a string", name);
  g_autofree char *text = as_typed(value);
  return fb_spec_set(spec, name, text, error);
}

// A misspelt key would otherwise be ignored, and quietly give another run.
static bool has_only(json_t *object, const char *keys, GError **error) {
  if (!json_is_object(object)) return fb_error(error, "expected an object with: %s", keys);

  g_auto(GStrv) valid = g_strsplit(keys, " ", -1);
  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    char *const *found = fb_find(valid, sizeof *valid, "key", key, error);
    if (!found) return false;
    if (!g_str_equal(*found, key)) return fb_error(error, "write the key \"%s\" as \"%s\"", key, *found);
  }
  return true;
}

static bool read_pointer(json_t *json, fb_input *input, GError **error) {
  const json_t *pressed = json_object_get(json, "pressed");
  if (pressed && !json_is_boolean(pressed)) return fb_error(error, "pressed must be true or false");
  input->down = json_is_true(pressed);

  json_t *pointer = json_object_get(json, "pointer");
  input->kind = json_is_null(pointer) ? FB_INPUT_LEAVE : FB_INPUT_POINTER;
  if (input->kind == FB_INPUT_LEAVE) return true;

  const bool is_pair = json_unpack(pointer, "[FF!]", &input->x, &input->y) == 0;
  if (is_pair && fmax(fabs(input->x), fabs(input->y)) <= FARTHEST_POINTER) return true;
  return fb_error(error, "pointer must be null, or [x, y] within %g of zero", FARTHEST_POINTER);
}

static bool read_action(const fb_spec *spec, json_t *json, fb_input *input, GError **error) {
  input->kind = FB_INPUT_ACTION;
  input->down = json_object_get(json, "action") != NULL;

  g_autofree char *name = as_typed(json_object_get(json, input->down ? "action" : "release"));
  const fb_action *action = FB_FIND(spec->model->actions, "action", g_strstrip(name), error);
  if (action) input->index = (int)(action - spec->model->actions);
  return action;
}

static bool read_change(const fb_spec *spec, json_t *json, fb_input *input, GError **error) {
  if (!json_object_get(json, "value")) return fb_error(error, "\"set\" needs a \"value\"");

  g_autofree char *name = as_typed(json_object_get(json, "set"));
  const fb_param *row = FB_FIND(fb_spec_rows(spec), "parameter", g_strstrip(name), error);
  if (!row) return false;

  g_autofree char *value = as_typed(json_object_get(json, "value"));
  g_autofree void *spare_params = g_malloc0(spec->model->params_size + 1);
  if (!fb_param_parse(row, spare_params, value, error)) return false;
  if (row->timing != FB_LIVE)
    return fb_error(error, "%s cannot change during a run; set it under \"parameters\"", row->name);

  input->kind = FB_INPUT_CHANGE;
  input->index = (int)(row - fb_spec_rows(spec));
  input->x = fb_param_get(row, spare_params);
  return true;
}

static bool read_tick(const fb_spec *spec, json_t *json, int64_t *tick, GError **error) {
  const int64_t last = fb_spec_last_tick(spec);
  double number;
  const bool is_whole = json_unpack(json, "{sF}", "tick", &number) == 0 && number == floor(number);
  if (!is_whole || number < 0 || number > (double)last)
    return fb_error(error, "tick must be a whole number from 0 to %" G_GINT64_FORMAT, last);

  *tick = (int64_t)number;
  return true;
}

static bool has(const json_t *object, const char *key) { return json_object_get(object, key) != NULL; }

static bool read_input(const fb_spec *spec, json_t *json, fb_input *input, GError **error) {
  *input = (fb_input){0};
  if (!has_only(json, "tick pointer pressed action release set value", error)) return false;
  if (!read_tick(spec, json, &input->tick, error)) return false;

  const bool pointer = has(json, "pointer");
  const bool change = has(json, "set");
  if (pointer + change + has(json, "action") + has(json, "release") != 1)
    return fb_error(error, "expected exactly one of pointer, action, release and set");
  if (!pointer && has(json, "pressed")) return fb_error(error, "\"pressed\" goes only with \"pointer\"");
  if (!change && has(json, "value")) return fb_error(error, "\"value\" goes only with \"set\"");

  if (pointer) return read_pointer(json, input, error);
  if (change) return read_change(spec, json, input, error);
  return read_action(spec, json, input, error);
}

static int by_tick(const void *a, const void *b) {
  const fb_input *first = a;
  const fb_input *second = b;
  return (first->tick > second->tick) - (first->tick < second->tick);
}

static bool read_inputs(fb_spec *spec, json_t *inputs, GError **error) {
  if (inputs && !json_is_array(inputs)) return fb_error(error, "inputs must be a list");

  g_autoptr(GArray) read = g_array_new(FALSE, FALSE, sizeof(fb_input));
  for (size_t i = 0; i < json_array_size(inputs); i++) {
    fb_input input;
    if (!read_input(spec, json_array_get(inputs, i), &input, error)) {
      g_prefix_error(error, "input %zu: ", i + 1);
      return false;
    }
    g_array_append_val(read, input);
  }

  g_array_sort(read, by_tick); // stable, so inputs of one tick keep their order
  for (guint i = 0; i < read->len; i++) fb_spec_add_input(spec, g_array_index(read, fb_input, i));
  return true;
}

static bool read_params(fb_spec *spec, json_t *params, GError **error) {
  if (params && !json_is_object(params)) return fb_error(error, "parameters must be an object");

  const char *name;
  json_t *value;
  json_object_foreach(params, name, value)
    if (!set_from_json(spec, name, value, error)) return false;
  return true;
}

static bool read_camera(fb_camera *camera, json_t *json, GError **error) {
  if (!json) return true;
  if (!has_only(json, "shot yaw pitch zoom", error)) return false;

  double shot = 0;
  const bool all_numbers = json_unpack(json, "{s?F s?F s?F s?F}", "shot", &shot, "yaw", &camera->yaw, "pitch",
                                       &camera->pitch, "zoom", &camera->zoom) == 0;
  if (!all_numbers || shot != floor(fb_clamp(shot, 0, 999)) || fabs(camera->zoom) > 16)
    return fb_error(error, "the camera takes a shot counted from 0, a yaw, a pitch, and a zoom from -16 to 16");

  camera->shot = (int)shot;
  return true;
}

fb_spec *fb_spec_from_json(const fb_project *project, json_t *json, GError **error) {
  if (!has_only(json, "format version study seed dt duration hash parameters camera inputs", error)) return NULL;

  const char *name = json_string_value(json_object_get(json, "study"));
  if (!name) {
    fb_set_error(error, "expected \"study\", with the name of one in quotes");
    return NULL;
  }

  const fb_study *study = fb_study_find(project, name, error);
  if (!study) return NULL;

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  const bool read = set_from_json(spec, "seed", json_object_get(json, "seed"), error) &&
                    set_from_json(spec, "dt", json_object_get(json, "dt"), error) &&
                    set_from_json(spec, "duration", json_object_get(json, "duration"), error) &&
                    read_params(spec, json_object_get(json, "parameters"), error) &&
                    read_camera(&spec->camera, json_object_get(json, "camera"), error) &&
                    read_inputs(spec, json_object_get(json, "inputs"), error);

  // A stored duration that is lost in rounding has always meant the start, and such a file must still open.
  if (!study->command && !spec->ticks && !json_object_get(json, "dt")) fb_spec_end_at(spec, 0);
  return read ? g_steal_pointer(&spec) : NULL;
}

bool fb_runfile_write(const char *path, const fb_spec *spec, uint64_t hash, GError **error) {
  g_autofree char *text = fb_runfile_text(spec, fb_hash_text(hash).text);
  return fb_write_file(path, text, strlen(text), error);
}

fb_spec *fb_runfile_read(const fb_project *project, const char *path, fb_digits *hash, GError **error) {
  g_autoptr(json_t) json = fb_read_json(path, FB_RUN_FORMAT, FB_RUN_VERSION, error);
  if (!json) return NULL;
  if (hash) g_strlcpy(hash->text, fb_json_string(json, "hash"), sizeof hash->text);

  fb_spec *spec = fb_spec_from_json(project, json, error);
  if (!spec) g_prefix_error(error, "%s: ", path);
  return spec;
}
