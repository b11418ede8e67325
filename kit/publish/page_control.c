// Which figures can be flipped to a control run, and what their captions say then.
#include "kit/formula/binding.h"
#include "kit/publish/page.h"

#include <math.h>

enum { MOST_NUMBERS = 8, DIGITS = 3 };

static void add_measure(GPtrArray *measures, const fb_study *study, const char *name) {
  const fb_measure_def *def = FB_FIND(study->measures, "", name, NULL);
  if (def && !g_ptr_array_find_with_equal_func(measures, def->name, g_str_equal, NULL))
    g_ptr_array_add(measures, g_strdup(def->name));
}

// The measures of its own run that a figure or its caption quotes.
static GPtrArray *quoted_measures(const fb_site_page *page, const fb_page_image *image) {
  GPtrArray *measures = g_ptr_array_new_with_free_func(g_free);
  const fb_study *study = image->generated->spec->study;
  size_t index;
  json_t *item;

  json_array_foreach(json_object_get(image->given, "claims"), index, item) {
    const fb_finding *finding = page->document->claims->pdata[json_integer_value(item)];
    for (guint i = 0; finding && finding->formula && i < finding->formula->terms->len; i++) {
      const fb_term *term = finding->formula->terms->pdata[i];
      if (term->source && !term->choices && term->source->referent.study == study)
        add_measure(measures, study, term->source->referent.name);
    }
  }
  json_array_foreach(json_object_get(image->generated->entry, "uses"), index, item)
    if (g_str_equal(fb_json_string(item, "kind"), "measure") && !*fb_json_string(item, "with"))
      add_measure(measures, study, fb_json_string(item, "name"));
  return measures;
}

static double measured(const fb_site_page *page, const fb_spec *spec, const char *name) {
  double value;
  return fb_store_measure(page->site->store, spec, name, &value, NULL) ? value : NAN;
}

// Whether the figure already sets this control's run beside its own, or any other run that its labels would name
// wrongly once the control lay under it. A control among its own choices only sets the scenario.
static bool compares_runs(const fb_generated *figure) {
  g_auto(GStrv) own_choices = fb_split(figure->def->with, ',');
  size_t index;
  json_t *use;
  json_array_foreach(json_object_get(figure->entry, "uses"), index, use) {
    g_auto(GStrv) choices = fb_split(fb_json_string(use, "with"), ',');
    for (char **choice = choices; *choice; choice++)
      if (FB_FIND(figure->spec->study->controls, "", *choice, NULL) &&
          !g_strv_contains((const char *const *)own_choices, *choice))
        return true;
  }
  return false;
}

// A figure of something that does not happen under the control, such as two beads merging, has nothing to show.
static bool loses_its_subject(const fb_site_page *page, const fb_page_image *image, const fb_control *control) {
  g_autoptr(fb_spec) controlled = fb_spec_copy(image->generated->spec);
  if (!fb_spec_control(controlled, control->name, NULL)) return true;
  if (!fb_spec_choose(controlled, image->generated->def->with, NULL)) return true;

  g_autoptr(GPtrArray) measures = quoted_measures(page, image);
  for (guint i = 0; i < measures->len; i++)
    if (!isfinite(measured(page, controlled, measures->pdata[i]))) return true;
  return false;
}

// The figure's own choices are applied last, so they would undo a control that sets the same parameter.
static bool overrides_control(const fb_generated *figure, const fb_control *control) {
  if (!figure->def->with) return false;

  g_autoptr(fb_spec) drawn = fb_spec_copy(figure->spec);
  if (!fb_spec_control(drawn, control->name, NULL) || !fb_spec_choose(drawn, figure->def->with, NULL)) return true;

  g_autoptr(fb_spec) reapplied = fb_spec_copy(drawn);
  return !fb_spec_choose(reapplied, control->settings, NULL) || !fb_spec_equal(drawn, reapplied);
}

const fb_control *fb_page_control_for(const fb_site_page *page, const fb_page_image *image) {
  const fb_generated *figure = image->generated;
  const fb_control *controls = figure->spec->study->controls;
  if (image->control) return FB_FIND(controls, "", image->control, NULL);

  const char *chosen = fb_document_setting(page->document, "control");
  const fb_control *control = *chosen ? FB_FIND(controls, "", chosen, NULL) : controls;
  if (!control || !control->name || !fb_spec_is_default(figure->spec)) return NULL;
  if (overrides_control(figure, control) || compares_runs(figure) || loses_its_subject(page, image, control))
    return NULL;
  return control;
}

static void append_value(GString *html, double value, const char *unit) {
  const bool has_unit = unit && *unit && isfinite(value);
  fb_html(html, "<td>%s%s%s</td>", fb_rounded(value, DIGITS).text, has_unit ? "\u00a0" : "", has_unit ? unit : "");
}

static void append_numbers(const fb_site_page *page, const fb_page_image *image, const fb_spec *controlled,
                           const char *name, GString *html) {
  const fb_study *study = controlled->study;
  g_autoptr(GPtrArray) measures = quoted_measures(page, image);
  // The headline measures are those of the study's default run, and may mean nothing in a figure's own.
  g_auto(GStrv) headline = fb_split(measures->len || image->generated->def->with ? NULL : study->headline, ',');
  for (char **measure = headline; *measure; measure++) add_measure(measures, study, *measure);
  if (!measures->len) return;

  g_autoptr(fb_spec) own = fb_spec_copy(image->generated->spec);
  g_autoptr(fb_spec) other = fb_spec_copy(controlled);
  fb_spec_choose(own, image->generated->def->with, NULL);
  fb_spec_choose(other, image->generated->def->with, NULL);

  fb_html(html, "<table><tr><td></td><th scope=\"col\">%s</th><th scope=\"col\">default</th></tr>", name);
  for (guint i = 0; i < MIN(measures->len, MOST_NUMBERS); i++) {
    const fb_measure_def *def = FB_FIND(study->measures, "", measures->pdata[i], NULL);
    fb_html(html, "<tr><th scope=\"row\"><code>%s</code> %s</th>", def->name, def->help ? def->help : "");
    append_value(html, measured(page, other, def->name), def->unit);
    append_value(html, measured(page, own, def->name), def->unit);
    g_string_append(html, "</tr>");
  }
  g_string_append(html, "</table>");
}

void fb_page_append_control_caption(const fb_site_page *page, const fb_page_image *image, const fb_control *control,
                                    const fb_spec *controlled, GString *html) {
  fb_html(html,
          "<div class=\"caption of-control\"><p><b>Control run: %s.</b> The same figure, with this change: %s.</p>",
          control->name, control->help ? control->help : control->settings);
  append_numbers(page, image, controlled, control->name, html);
  g_string_append(html, "</div>");
}
