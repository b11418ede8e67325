#include "kit/formula/names.h"

#include "kit/tables/table.h"

static bool found_as(fb_referent *found, fb_origin origin, const char *name, const char *unit) {
  found->origin = origin;
  found->name = name;
  found->unit = unit ? unit : "";
  return true;
}

static bool find_series(const fb_study *study, const char *name, fb_referent *found, GError **error) {
  if (!study->model) return fb_error(error, "%s has no model, and so no series", study->name);
  if (fb_same_name(name, "t")) return found_as(found, FB_OF_SERIES, "t", fb_clock_of(study).unit);

  const fb_series_def *series = FB_FIND(study->series, "series", name, error);
  return series && found_as(found, FB_OF_SERIES, series->name, series->unit);
}

static void find_time_column(const fb_table *table, fb_referent *found) {
  static const char *const names[] = {"t", "time", "step", "timestep", "tick", "sweep", "iteration"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    for (size_t column = 0; column < table->width; column++) {
      const char *name = table->names[column];
      if (i == 0 ? !g_str_equal(name, "t") : g_ascii_strcasecmp(name, names[i]) != 0) continue; // T is a temperature

      found->time_column = column;
      found->time_name = g_intern_string(name);
      found->time_unit = g_intern_string(table->units[column]);
      return;
    }
}

// A space in a column's name is written as '_'.
static bool find_column(const fb_table_def *def, const char *name, fb_referent *found, GError **error) {
  g_autoptr(fb_table) table = fb_table_new(def->columns);
  for (size_t i = 0; i < table->width; i++) g_strdelimit(table->names[i], " ", '_');

  char *const *column = fb_find(table->names, sizeof *column, "column", name, error);
  if (!column) return false;

  find_time_column(table, found);
  found->table = def;
  found->column = (size_t)(column - table->names);
  return found_as(found, FB_OF_COLUMN, g_intern_string(*column), g_intern_string(table->units[found->column]));
}

static bool refuse_unknown(const fb_spec *spec, const char *name, GError **error) {
  const fb_study *study = spec->study;
  const fb_table_def *table = FB_FIND(study->tables, "", name, NULL);
  if (table) return fb_error(error, "%s is a table; write %s.COLUMN, for one of: %s", name, name, table->columns);

  g_autoptr(GPtrArray) names = g_ptr_array_new();
  FB_ADD_NAMES(names, study->measures);
  FB_ADD_NAMES(names, fb_spec_rows(spec));
  FB_ADD_NAMES(names, study->series);
  fb_unknown_name(error, "measure, parameter or series", name, names);
  return false;
}

// A measure comes before a parameter of the same name, and both before a series.
static bool find_plain(const fb_study *study, const char *name, fb_referent *found, GError **error) {
  const fb_measure_def *measure = FB_FIND(study->measures, "", name, NULL);
  if (measure) return found_as(found, FB_OF_MEASURE, measure->name, measure->unit);

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  fb_param spare;
  const fb_param *row = fb_spec_setting(spec, name, &spare, NULL);
  if (!row) return find_series(study, name, found, NULL) || refuse_unknown(spec, name, error);

  if (row->type == FB_CHOICE || row->type == FB_TEXT)
    return fb_error(error, "the parameter %s is not a number", row->name);
  return found_as(found, FB_OF_SETTING, row->name, row->unit);
}

// `parts` is a name, or a table or "series" and a name.
static bool find_within(const fb_study *study, char *const *parts, fb_referent *found, GError **error) {
  *found = (fb_referent){.study = study};
  if (!parts[1]) return find_plain(study, parts[0], found, error);
  if (parts[2]) return fb_error(error, "a name is at most STUDY.TABLE.COLUMN");

  if (fb_same_name(parts[0], "series") && !FB_FIND(study->tables, "", parts[0], NULL))
    return find_series(study, parts[1], found, error);

  const fb_table_def *table = FB_FIND(study->tables, "table", parts[0], error);
  return table && find_column(table, parts[1], found, error);
}

// In a.b, the a may be a study or one of the notebook's study's tables.
static bool find_pair(const fb_project *project, const fb_study *study, char *const *parts, fb_referent *found,
                      GError **error) {
  const fb_study *named = fb_study_find(project, parts[0], NULL);
  const bool is_table = FB_FIND(study->tables, "", parts[0], NULL);
  if (!named && (is_table || fb_same_name(parts[0], "series"))) return find_within(study, parts, found, error);

  if (!named) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const fb_study *const *each = project->studies; *each; each++) g_ptr_array_add(names, g_strdup((*each)->name));
    FB_EACH(table, study->tables) g_ptr_array_add(names, g_strdup(table->name));
    fb_unknown_name(error, "study or table", parts[0], names);
    return false;
  }

  fb_referent other;
  if (!is_table || !find_within(study, parts, found, NULL)) return find_within(named, parts + 1, found, error);
  if (!find_within(named, parts + 1, &other, NULL)) return true;

  return fb_error(error,
                  "%s.%s is ambiguous, since %s is both a study and a table; write %s.%s.%s for the column, or %s",
                  parts[0], parts[1], parts[0], study->name, parts[0], parts[1],
                  named == study ? "leave out the prefix for the other" : "rename the table to reach the study");
}

bool fb_find_referent(const fb_project *project, const fb_study *study, const char *name, fb_referent *found,
                      GError **error) {
  g_auto(GStrv) parts = g_strsplit(name, ".", -1);
  const guint count = g_strv_length(parts);
  if (count == 1 && !study)
    return fb_error(error,
                    "'%s' belongs to no study: write STUDY.%s, put 'study: NAME' in the front matter, or pass --study",
                    name, name);

  if (count == 1) return find_within(study, parts, found, error);
  if (count == 2 && study) return find_pair(project, study, parts, found, error);

  const fb_study *named = fb_study_find(project, parts[0], error);
  return named && find_within(named, parts + 1, found, error);
}

void fb_lexicon_add_study(fb_lexicon *lexicon, const fb_study *study) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  fb_lexicon_add(lexicon, fb_clock_of(study).unit);
  FB_EACH(row, fb_spec_rows(spec)) fb_lexicon_add(lexicon, row->unit);
  FB_EACH(measure, study->measures) fb_lexicon_add(lexicon, measure->unit);
  FB_EACH(series, study->series) fb_lexicon_add(lexicon, series->unit);

  FB_EACH(def, study->tables) {
    g_autoptr(fb_table) table = fb_table_new(def->columns);
    for (size_t i = 0; i < table->width; i++) fb_lexicon_add(lexicon, table->units[i]);
  }
}
