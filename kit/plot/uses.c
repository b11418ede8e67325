#include "kit/plot/uses.h"

#include "kit/query/runfile.h"
#include "kit/query/sweep.h"

// GSL and libm differ a little between machines.
#define RELATIVE_TOLERANCE 1e-6
#define ABSOLUTE_TOLERANCE 1e-10

static json_t *short_number(double value) {
  return fb_json_number(isfinite(value) ? g_ascii_strtod(fb_rounded(value, 10).text, NULL) : NAN);
}

// The count, the RMS, and the mean weighted by position, which tells a reordered or mirrored column apart.
static json_t *summary(fb_values values) {
  double count = 0, squares = 0, moment = 0;
  for (size_t i = 0; i < values.count; i++) {
    if (!isfinite(values.at[i])) continue;
    count++;
    squares += values.at[i] * values.at[i];
    moment += values.at[i] * (double)(i + 1) / (double)values.count;
  }
  return json_pack("[foo]", count, short_number(sqrt(squares / count)), short_number(moment / count));
}

static json_t *table_summary(const fb_table *table) {
  json_t *columns = json_object();
  for (size_t i = 0; i < table->width; i++)
    json_object_set_new(columns, table->names[i], summary(fb_table_values(table, i)));
  return columns;
}

char *fb_file_checksum(const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
  return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("unreadable");
}

// A user's file is compared exactly: a change to one cell of thousands would hide within the tolerance.
static json_t *read_table(fb_run *run, const char *name) {
  json_t *columns = table_summary(fb_table_of(run, name));
  const fb_table_def *def = FB_FIND(fb_study_of(run)->tables, "table", name, NULL);
  g_autofree char *checksum = def->csv ? fb_file_checksum(def->csv) : NULL;
  if (checksum) json_object_set_new(columns, "sha256", json_string(checksum));
  return columns;
}

static json_t *summarize_trace(fb_run *run, const char *name) {
  const fb_trace trace = fb_trace_of(run, name);
  return summary(fb_trace_column(
      run, (fb_trace){.at = trace.at, .rows = trace.rows * trace.width, .width = 1, .interval = 1}, 0, 0));
}

static json_t *read_state(fb_run *run) {
  uint64_t hash = 0;
  fb_must(run, fb_store_hash(fb_store_of(run), fb_spec_of(run), &hash, fb_slot(run)));
  return json_string(fb_hash_text(hash).text);
}

// The parameters that differ from the figure's own run, so that a redefined control shows.
static json_t *read_parameters(fb_run *base, fb_run *run) {
  const fb_spec *first = fb_spec_of(base), *second = fb_spec_of(run);
  json_t *changed = json_object();
  FB_EACH(row, fb_spec_rows(first)) {
    g_autofree char *before = fb_param_text(row, first->params), *after = fb_param_text(row, second->params);
    if (!g_str_equal(before, after)) json_object_set_new(changed, row->name, fb_param_to_json(row, second->params));
  }
  return changed;
}

static json_t *read_use(fb_run *base, const char *with, const char *kind, const char *name) {
  fb_run *run = fb_with(base, "%s", with);
  fb_grid grid;
  if (g_str_equal(kind, "parameters")) return read_parameters(base, run);
  if (g_str_equal(kind, "state")) return read_state(run);
  if (g_str_equal(kind, "measure")) return short_number(fb_measure(run, name));
  if (g_str_equal(kind, "series")) return summary(fb_series(run, name));
  if (g_str_equal(kind, "trace")) return summarize_trace(run, name);
  if (g_str_equal(kind, "table")) return read_table(run, name);
  if (!g_str_equal(kind, "sweep")) fb_fail(run, "the manifest lists an unknown kind of use, '%s'", kind);
  return table_summary(fb_sweep_named(run, name, &grid));
}

static json_t *read_listed(fb_run *run, json_t *use) {
  return read_use(run, fb_json_string(use, "with"), fb_json_string(use, "kind"), fb_json_string(use, "name"));
}

static void fill_values(fb_run *run, void *uses) {
  for (size_t i = 0; i < json_array_size(uses); i++)
    json_object_set_new(json_array_get(uses, i), "value", read_listed(run, json_array_get(uses, i)));
}

json_t *fb_record_uses(fb_store *store, const fb_spec *spec, const GPtrArray *uses, GError **error) {
  g_autoptr(json_t) listed = json_array();
  for (guint i = 0; i < uses->len; i++) {
    const fb_use *use = uses->pdata[i];
    json_array_append_new(listed, json_pack("{ss* ss ss*}", "with", *use->with ? use->with : NULL, "kind", use->kind,
                                            "name", *use->name ? use->name : NULL));
  }
  return fb_ask(store, spec, fill_values, listed, NULL, error) ? g_steal_pointer(&listed) : NULL;
}

static void plan_use(fb_store *store, fb_batch *batch, const fb_spec *base, json_t *use) {
  g_autoptr(fb_spec) spec = fb_spec_copy(base);
  if (!fb_spec_choose(spec, fb_json_string(use, "with"), NULL)) return;
  fb_store_hold(store, spec); // the check will want more of it than measures

  g_auto(GStrv) parts = g_strsplit(fb_json_string(use, "name"), ";", 2);
  if (g_strv_length(parts) != 2) return;

  g_auto(GStrv) measures = fb_split(parts[1], ',');
  fb_grid grid;
  GPtrArray *readings =
      fb_grid_choose(&grid, spec, parts[0], NULL) ? fb_sweep_plan(batch, spec, &grid, measures, NULL) : NULL;
  if (readings) g_ptr_array_unref(readings);
}

void fb_plan_uses(fb_store *store, fb_batch *batch, const fb_spec *spec, json_t *recorded) {
  for (size_t i = 0; i < json_array_size(recorded); i++) plan_use(store, batch, spec, json_array_get(recorded, i));
}

static bool agrees(json_t *a, json_t *b, double scale) {
  if (json_is_number(a) && json_is_number(b))
    return fabs(json_number_value(a) - json_number_value(b)) <=
           ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * fmax(scale, fabs(json_number_value(a)));
  if (!b || json_typeof(a) != json_typeof(b) || json_array_size(a) != json_array_size(b) ||
      json_object_size(a) != json_object_size(b))
    return false;
  const char *key;
  size_t index;
  json_t *member;
  // A summary's mean may cancel to nothing, so it is judged against the RMS beside it.
  json_array_foreach(a, index, member)
    if (!agrees(member, json_array_get(b, index), json_number_value(json_array_get(a, 1)))) return false;
  json_object_foreach(a, key, member)
    if (!agrees(member, json_object_get(b, key), 0)) return false;
  return !json_is_string(a) || json_equal(a, b);
}

static void compare_values(fb_run *run, void *uses) {
  for (size_t i = 0; i < json_array_size(uses); i++) {
    json_t *use = json_array_get(uses, i), *today = read_listed(run, use);
    const bool same = agrees(today, json_object_get(use, "value"), 0);
    json_decref(today);
    const char *with = fb_json_string(use, "with"), *name = fb_json_string(use, "name");
    if (!same)
      fb_fail(run, "the %s%s%s%s%s has changed", fb_json_string(use, "kind"), *name ? " " : "", name,
              *with ? " under " : "", with);
  }
}

bool fb_compare_uses(fb_store *store, const fb_spec *spec, json_t *recorded, GError **error) {
  return fb_ask(store, spec, compare_values, recorded, NULL, error);
}
