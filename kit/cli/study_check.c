#include "kit/cli/study_check.h"

#include "kit/formula/formula.h"
#include "kit/plot/figure.h"
#include "kit/tables/table.h"

enum { MOST_ACTIONS = 32 };

typedef struct {
  const fb_study *study;
  const fb_spec *standard;
  GString *faults;
} checking;

FB_PRINTF(3) static void require(const checking *self, bool holds, const char *format, ...) {
  if (holds) return;

  va_list arguments;
  va_start(arguments, format);
  g_string_append_printf(self->faults, "\n  %s: ", self->study->name);
  g_string_append_vprintf(self->faults, format, arguments);
  va_end(arguments);
}

// For a call that has explained itself already.
static void require_no(const checking *self, GError **error, const char *kind, const char *name) {
  if (*error) require(self, false, "%s %s: %s", kind, name, (*error)->message);
  g_clear_error(error);
}

#define REQUIRE_UNIQUE(self, list, item, kind) \
  require(self, FB_FIND(list, "", (item)->name, NULL) == (item), "two %s are called %s", kind, (item)->name)

static void check_parameters(const checking *self) {
  const fb_param *rows = fb_spec_rows(self->standard);
  FB_EACH(row, rows) {
    REQUIRE_UNIQUE(self, rows, row, "parameters");
    require(self, !FB_FIND(self->study->measures, "", row->name, NULL), "%s is both a parameter and a measure",
            row->name);

    const bool of_every_run = fb_same_name(row->name, "seed") || fb_same_name(row->name, "duration") ||
                              (fb_same_name(row->name, "dt") && fb_has_clock(self->study));
    require(self, !of_every_run, "every run has a %s already, so the parameter needs another name", row->name);
    require(self, row->type == FB_TEXT || (row->standard >= row->least && row->standard <= row->most),
            "the default of %s, %g, is outside its range of %g to %g", row->name, row->standard, row->least, row->most);
  }
}

// Returns whether a spec can safely be made.
static bool check_model(const checking *self) {
  const fb_model *model = fb_model_of(self->study);
  const fb_clock clock = model->clock;
  const size_t before = self->faults->len;
  // A command may have a duration, in a unit, with no dt.
  const bool is_unset = clock.dt == 0 && clock.play == 0 && (!clock.unit || self->study->command);
  require(self, is_unset || (clock.dt > 0 && isfinite(clock.dt) && clock.play >= 0),
          "its clock needs a dt above zero, and a play that is not negative");
  require(self, self->study->duration >= 0 && isfinite(self->study->duration), "its duration must be zero or more");

  require(self, !model->create_state || !(model->state_size || model->live_size),
          "a model with create_state takes no state_size or live_size");
  require(self,
          model->create_state ? !model->serialize_state == !model->deserialize_state
                              : !(model->destroy_state || model->serialize_state || model->deserialize_state),
          "its model needs create_state for a handle, and serialize_state and deserialize_state together");

  size_t actions = 0;
  FB_EACH(action, model->actions) {
    REQUIRE_UNIQUE(self, model->actions, action, "actions");
    actions++;
  }
  require(self, actions <= MOST_ACTIONS, "a model has at most %d actions", MOST_ACTIONS);

  g_autofree fb_param *rows = fb_params_flatten(model->params);
  static const size_t sizes[] = {
      [FB_NUMBER] = sizeof(double), [FB_INTEGER] = sizeof(int), [FB_CHOICE] = sizeof(int), [FB_TEXT] = FB_TEXT_SIZE};
  bool fits = true;
  FB_EACH(row, rows) fits &= row->offset + sizes[row->type] <= model->params_size;
  require(self, fits, "its model's .params_size is missing, or too small for its parameters");
  return self->faults->len == before;
}

static void check_samplers(const checking *self) {
  const fb_study *study = self->study;
  FB_EACH(def, study->series) {
    REQUIRE_UNIQUE(self, study->series, def, "series");
    require(self, !fb_same_name(def->name, "t"), "every study has the series t already");
    require(self, def->unit && def->help && def->sample, "the series %s needs a unit (or \"\"), a help and a function",
            def->name);
  }

  FB_EACH(def, study->traces) {
    REQUIRE_UNIQUE(self, study->traces, def, "traces");
    require(self, (def->every > 0 || def->interval > 0) && def->width && def->sample,
            "the trace %s needs an .every or an .interval above zero, and both functions", def->name);
  }
}

static void check_tables(const checking *self) {
  const fb_study *study = self->study;
  FB_EACH(def, study->tables) {
    REQUIRE_UNIQUE(self, study->tables, def, "tables");
    require(self, !FB_FIND(study->series, "", def->name, NULL), "%s is both a table and a series", def->name);
    require(self, !!def->fill + !!def->csv + !!def->output == 1, "the table %s needs either a function or a .csv",
            def->name);

    g_autoptr(fb_table) table = fb_table_new(def->columns);
    require(self, table->width && def->help, "the table %s needs columns and a help", def->name);
    for (char **name = table->names; *name; name++)
      require(self, fb_find(table->names, sizeof *name, "", *name, NULL) == name, "two columns of %s are called %s",
              def->name, *name);
  }
}

static void check_measures(const checking *self) {
  const fb_study *study = self->study;
  GError *error = NULL;
  FB_EACH(def, study->measures) {
    REQUIRE_UNIQUE(self, study->measures, def, "measures");
    require(self, fb_is_claim_name(def->name), "a claim could not name the measure '%s'", def->name);
    require(self, def->unit && def->help, "the measure %s needs a unit (or \"\") and a help", def->name);
    require(self, !!def->compute + !!def->table + !!def->find >= 1, "the measure %s needs a function or a .table",
            def->name);
    if (def->compute || !def->table) continue;

    const fb_table_def *source = FB_FIND(study->tables, "table", def->table, &error);
    g_autoptr(fb_table) table = source ? fb_table_new(source->columns) : NULL;
    if (table) fb_find(table->names, sizeof *table->names, "column", def->name, &error);
    require_no(self, &error, "the measure", def->name);
  }

  g_auto(GStrv) headline = fb_split(study->headline, ',');
  for (char **name = headline; *name; name++) {
    FB_FIND(study->measures, "measure", *name, &error);
    require_no(self, &error, "its", "headline");
  }
}

static void check_controls(const checking *self) {
  const fb_study *study = self->study;
  GError *error = NULL;
  FB_EACH(control, study->controls) {
    REQUIRE_UNIQUE(self, study->controls, control, "controls");
    require(self, control->settings && control->help, "the control %s needs settings (or \"\") and a help",
            control->name);

    g_autoptr(fb_spec) spec = fb_spec_copy(self->standard);
    if (fb_spec_control(spec, control->name, &error))
      require(self, !fb_spec_equal(spec, self->standard), "the control %s changes nothing", control->name);
    require_no(self, &error, "the control", control->name);

    int actions = 0;
    FB_EACH(action, spec->model->actions) actions++;
    for (const fb_input *input = spec->inputs; input && input < spec->inputs + spec->input_count; input++)
      require(self, input->kind != FB_INPUT_ACTION || (input->index >= 0 && input->index < actions),
              "the script of %s sends action %d, which the model lacks", control->name, input->index);
  }
}

static void check_keys(const checking *self) {
  const fb_study *study = self->study;
  GError *error = NULL;
  FB_EACH(key, study->keys) {
    REQUIRE_UNIQUE(self, study->keys, key, "keys");
    require(self, key->help && (key->action || key->control || key->cycle),
            "the key %s needs a help, and an .action, a .control or a .cycle", key->name);

    const fb_param *row = NULL;
    if (key->action) FB_FIND(self->standard->model->actions, "action", key->action, &error);
    else if (key->control) FB_FIND(study->controls, "control", key->control, &error);
    else if (key->cycle) row = FB_FIND(fb_spec_rows(self->standard), "parameter", key->cycle, &error);
    require(self, !row || row->type == FB_CHOICE, "the key %s cycles %s, which is no choice", key->name, key->cycle);
    require_no(self, &error, "the key", key->name);
  }
}

static void check_pictures(const checking *self) {
  const fb_study *study = self->study;
  GError *error = NULL;
  FB_EACH(def, study->figures) {
    REQUIRE_UNIQUE(self, study->figures, def, "figures");
    require(self, def->draw && def->help, "the figure %s needs a help and a function", def->name);
    require(self, *def->name && *def->name != '.' && !strchr(def->name, '/'),
            "the figure '%s' needs a name that a file can have", def->name);

    g_autoptr(fb_spec) spec = fb_spec_copy(self->standard);
    fb_spec_choose(spec, def->with, &error);
    require_no(self, &error, "the figure", def->name);
  }

  if (!study->scene) return;
  require(self, study->scene->shots && study->scene->shots->name, "its scene needs a shot");
  FB_EACH(shot, study->scene->shots) {
    const fb_stage stage = shot->stage;
    REQUIRE_UNIQUE(self, study->scene->shots, shot, "shots");
    require(self, shot->paint && stage.left < stage.right && stage.bottom != stage.top,
            "the shot %s needs a .paint, and a stage {left, right, bottom, top} with some area", shot->name);
  }
}

static void check_study(const fb_project *project, const fb_study *study, GString *faults) {
  checking self = {.study = study, .faults = faults};
  require(&self, fb_study_find(project, study->name, NULL) == study, "two studies have this name");
  require(&self, fb_is_claim_name(study->name), "a claim could not use this name");
  require(&self, study->summary, "it needs a .summary");
  if (!check_model(&self)) return;

  g_autoptr(fb_spec) standard = fb_spec_new(study);
  self.standard = standard;
  check_parameters(&self);
  check_samplers(&self);
  check_tables(&self);
  check_measures(&self);
  check_controls(&self);
  check_keys(&self);
  check_pictures(&self);
}

bool fb_check_studies(const fb_project *project, GError **error) {
  for (const fb_study *const *study = project->studies; *study; study++)
    if (!(*study)->name) return fb_error(error, "study number %d has no .name", (int)(study - project->studies) + 1);

  g_autoptr(GString) faults = g_string_new(NULL);
  for (const fb_study *const *study = project->studies; *study; study++) check_study(project, *study, faults);
  return !faults->len || fb_error(error, "a study is not declared rightly:%s", faults->str);
}
