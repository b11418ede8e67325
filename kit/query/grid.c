#include "kit/query/grid.h"

// Rounded to twelve digits, so that 0:1:11 holds the same 0.3 that a user types.
double fb_range_value(const fb_range *range, size_t index) {
  if (range->spacing == FB_LISTED) return range->listed[index];
  if (index == 0) return range->from;
  if (index + 1 == range->count) return range->to;

  const double share = (double)index / (double)(range->count - 1);
  const bool geometric = range->spacing == FB_EVEN_RATIOS;
  const double value =
      geometric ? range->from * fb_pow(range->to / range->from, share) : fb_mix(range->from, range->to, share);

  if (range->whole) return round(value);
  if (!geometric && fabs(value) < 1e-12 * fabs(range->to - range->from)) return 0;
  return g_ascii_strtod(fb_rounded(value, 12).text, NULL);
}

static bool parse_seeds(fb_range *range, const char *text, GError **error) {
  g_auto(GStrv) ends = g_strsplit(text, "..", -1);
  const bool read =
      g_strv_length(ends) == 2 && fb_parse_number(ends[0], &range->from) && fb_parse_number(ends[1], &range->to);
  if (!read || range->to < range->from)
    return fb_error(error, "expected seeds as FIRST..LAST, such as 1..32, not '%.80s'", text);

  range->count = (size_t)fmin(range->to - range->from + 1, FB_MOST_RUNS + 1);
  return true;
}

static bool check_spacing(const fb_range *range, const char *text, GError **error) {
  const double gaps = (double)range->count - 1;
  if (range->spacing == FB_EVEN_STEPS) {
    if (!range->whole || gaps == 0 || fmod(range->to - range->from, gaps) == 0) return true;
    return fb_error(error, "%s takes whole numbers, but %s steps by %g", range->name, text,
                    (range->to - range->from) / gaps);
  }

  if (!(range->to / range->from > 0) || range->from == 0)
    return fb_error(error, "%s=%s cannot go by ratios, since it reaches zero", range->name, text);
  for (size_t i = 1; range->whole && i < range->count; i++)
    if (fb_range_value(range, i) == fb_range_value(range, i - 1))
      return fb_error(error, "%s takes whole numbers, so %s would give %g twice", range->name, text,
                      fb_range_value(range, i));
  return true;
}

static bool parse_steps(fb_range *range, const char *text, GError **error) {
  if (range->row.type == FB_CHOICE)
    return fb_error(error, "%s is not a number, so it takes no range; list its choices with commas", range->name);

  g_auto(GStrv) parts = g_strsplit(text, ":", -1);
  const bool geometric = g_strv_length(parts) == 4 && fb_same_name(parts[3], "log");
  double count = 0;
  const bool read = (geometric || g_strv_length(parts) == 3) && fb_parse_number(parts[0], &range->from) &&
                    fb_parse_number(parts[1], &range->to) && fb_parse_number(parts[2], &count);
  if (!read || count != floor(count) || count < (range->from == range->to ? 1 : 2))
    return fb_error(error,
                    "expected %s=FROM:TO:COUNT or FROM:TO:COUNT:log, with a count of 2 or more and a point for "
                    "decimals, not '%.80s'",
                    range->name, text);

  range->count = (size_t)fmin(count, FB_MOST_RUNS + 1);
  range->spacing = geometric ? FB_EVEN_RATIOS : FB_EVEN_STEPS;
  return check_spacing(range, text, error);
}

// The 05 of "0,05" and the 000 of "1,000" are no values of a list.
static bool continues_a_number(const char *item) { return item[0] == '0' && g_ascii_isdigit(item[1]); }

static bool add_listed(fb_range *range, fb_spec *spec, const char *item, GError **error) {
  if (range->count == FB_MOST_LISTED)
    return fb_error(error, "%s lists more than %d values; write a range", range->name, FB_MOST_LISTED);
  if (range->count && range->row.type != FB_CHOICE && continues_a_number(item))
    return fb_error(error,
                    "',%s' in the list for %s is ambiguous: write decimals with a point, and thousands with nothing",
                    item, range->name);
  if (!fb_spec_set(spec, range->name, item, error)) return false;

  double value = fb_spec_value(spec, range->name);
  if (range->row.type != FB_CHOICE) fb_parse_number(item, &value); // a duration as it was asked for
  for (size_t i = 0; i < range->count; i++)
    if (range->listed[i] == value) return fb_error(error, "%s lists %s twice", range->name, item);

  range->listed[range->count] = value;
  range->count++;
  return true;
}

static bool parse_list(fb_range *range, fb_spec *spec, const char *text, GError **error) {
  g_auto(GStrv) items = fb_split(text, ',');
  for (char **item = items; *item; item++)
    if (!add_listed(range, spec, *item, error)) return false;
  if (!range->count) return fb_error(error, "the list for %s is empty", range->name);

  range->spacing = FB_LISTED;
  range->from = range->listed[0];
  range->to = range->listed[range->count - 1];
  return true;
}

static const fb_param *setting_of(const fb_spec *spec, const char *name, fb_param *spare, GError **error) {
  return fb_spec_setting(spec, fb_same_name(name, "seeds") ? "seed" : name, spare, error);
}

static bool parse_range(fb_range *range, fb_spec *spec, const char *name, const char *text, GError **error) {
  fb_param spare;
  const fb_param *row = setting_of(spec, name, &spare, error);
  if (!row) return false;

  const bool is_seed = row == &spare && g_str_equal(row->name, "seed");
  *range = (fb_range){.name = row->name, .unit = row->unit, .row = *row, .whole = is_seed || row->type == FB_INTEGER};
  if (strchr(text, ':') && !is_seed) return parse_steps(range, text, error);
  if (strchr(text, ',')) return parse_list(range, spec, text, error);
  return parse_seeds(range, text, error);
}

static bool set_value(fb_spec *spec, const fb_range *range, double value, GError **error) {
  return fb_spec_set(spec, range->name, fb_value_typed(&range->row, value).text, error);
}

static bool add_range(fb_grid *grid, fb_spec *spec, const char *name, const char *text, GError **error) {
  fb_range range;
  if (!parse_range(&range, spec, name, text, error)) return false;
  if (!set_value(spec, &range, range.to, error) || !set_value(spec, &range, range.from, error)) return false;

  for (size_t i = 0; i < grid->range_count; i++)
    if (g_str_equal(grid->ranges[i].name, range.name)) return fb_error(error, "%s is given two ranges", range.name);
  if (grid->range_count == FB_MOST_RANGES) return fb_error(error, "a list takes at most %d ranges", FB_MOST_RANGES);
  if (grid->runs * range.count > FB_MOST_RUNS) return fb_error(error, "a list holds at most %d runs", FB_MOST_RUNS);

  grid->ranges[grid->range_count] = range;
  grid->range_count++;
  grid->runs *= range.count;
  return true;
}

static bool is_range(const fb_spec *spec, const char *name, const char *value) {
  if (fb_same_name(name, "seeds") || (fb_same_name(name, "seed") && strstr(value, ".."))) return true;

  const fb_param *row = FB_FIND(fb_spec_rows(spec), "parameter", name, NULL);
  return strpbrk(value, ":,") && (!row || row->type != FB_TEXT);
}

// Later choices win, but one that pins a range's own value leaves no list, which cannot be what was meant.
static bool choose_beside(const fb_grid *grid, fb_spec *spec, const char *choice, GError **error) {
  for (size_t i = 0; i < grid->range_count; i++) {
    const fb_range *range = &grid->ranges[i];
    g_autoptr(fb_spec) first = fb_spec_copy(spec);
    g_autoptr(fb_spec) last = fb_spec_copy(spec);
    set_value(last, range, range->to, NULL);
    const bool differed = !fb_spec_equal(first, last);

    if (!fb_spec_choose(first, choice, error) || !fb_spec_choose(last, choice, error)) return false;
    if (differed && fb_spec_equal(first, last))
      return fb_error(error, "'%.80s' overrides the range of %s that comes before it", choice, range->name);
  }
  return fb_spec_choose(spec, choice, error);
}

// A word may be both a control and one of the parameter's choices. It is the choice if the control would make it.
static bool is_a_choice_of(const fb_spec *spec, const fb_param *row, const char *word) {
  g_autoptr(fb_spec) chosen = fb_spec_new(spec->study);
  if (!fb_param_parse(row, chosen->params, word, NULL)) return false;
  if (!FB_FIND(spec->study->controls, "", word, NULL)) return true;

  const double index = fb_param_get(row, chosen->params);
  fb_param_put(row, chosen->params, index == 0 ? row->most : 0);
  return fb_spec_control(chosen, word, NULL) && fb_param_get(row, chosen->params) == index;
}

static bool continues_list(const fb_spec *spec, const char *assignment, const char *item) {
  if (!strchr(assignment, '=') || strchr(item, '=')) return false;

  g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
  fb_param spare;
  const fb_param *row = setting_of(spec, name, &spare, NULL);
  if (row && row->type == FB_CHOICE) return is_a_choice_of(spec, row, item);
  if (row && row->type == FB_TEXT) return false;
  return strchr("+-.0123456789", *item) && !FB_FIND(spec->study->controls, "", item, NULL);
}

GStrv fb_split_choices(const fb_spec *spec, const char *choices) {
  GStrv items = fb_split(choices, ',');
  size_t kept = 0;
  for (size_t i = 0; items[i]; i++) {
    g_autofree char *item = g_steal_pointer(&items[i]);
    if (kept && continues_list(spec, items[kept - 1], item)) {
      g_autofree char *so_far = items[kept - 1];
      items[kept - 1] = g_strconcat(so_far, ",", item, NULL);
    } else {
      items[kept++] = g_steal_pointer(&item);
    }
  }
  return items;
}

bool fb_grid_choose(fb_grid *grid, fb_spec *spec, const char *choices, GError **error) {
  g_auto(GStrv) items = fb_split_choices(spec, choices);
  grid->range_count = 0;
  grid->runs = 1;

  for (char **item = items; *item; item++) {
    g_auto(GStrv) parts = g_strsplit(*item, "=", 2);
    const bool ranged = parts[1] && is_range(spec, g_strstrip(parts[0]), g_strstrip(parts[1]));
    const bool chosen =
        ranged ? add_range(grid, spec, parts[0], parts[1], error) : choose_beside(grid, spec, *item, error);
    if (!chosen) return false;
  }

  if (fb_grid_varies_seed(grid) && !spec->study->model)
    return fb_error(error, "%s has no model, so every seed would give the same numbers", spec->study->name);
  return true;
}

char *fb_get_fixed_choices(const fb_spec *spec, const char *choices) {
  g_auto(GStrv) items = fb_split_choices(spec, choices);
  GString *fixed = g_string_new(NULL);
  for (char **item = items; *item; item++) {
    g_auto(GStrv) parts = g_strsplit(*item, "=", 2);
    if (parts[1] && is_range(spec, g_strstrip(parts[0]), g_strstrip(parts[1]))) continue;
    g_string_append_printf(fixed, "%s%s", fixed->len ? ", " : "", *item);
  }
  return g_string_free(fixed, FALSE);
}

bool fb_grid_varies_seed(const fb_grid *grid) {
  for (size_t i = 0; i < grid->range_count; i++)
    if (g_str_equal(grid->ranges[i].name, "seed") && grid->ranges[i].count > 1) return true;
  return false;
}

bool fb_range_equal(const fb_range *a, const fb_range *b) {
  if (!g_str_equal(a->name, b->name) || a->count != b->count || a->from != b->from || a->to != b->to) return false;
  if (a->spacing == b->spacing && a->spacing != FB_LISTED) return true;

  for (size_t i = 0; i < a->count; i++)
    if (fb_range_value(a, i) != fb_range_value(b, i)) return false;
  return true;
}

bool fb_grid_equal(const fb_grid *a, const fb_grid *b) {
  bool equal = a->range_count == b->range_count;
  for (size_t i = 0; equal && i < a->range_count; i++) equal = fb_range_equal(&a->ranges[i], &b->ranges[i]);
  return equal;
}

double fb_grid_value(const fb_grid *grid, size_t run, size_t range) {
  for (size_t later = range + 1; later < grid->range_count; later++) run /= grid->ranges[later].count;
  return fb_range_value(&grid->ranges[range], run % grid->ranges[range].count);
}

char *fb_grid_label(const fb_grid *grid, size_t run) {
  GString *label = g_string_new(NULL);
  for (size_t i = 0; i < grid->range_count; i++) {
    const fb_range *range = &grid->ranges[i];
    const fb_typed value = fb_value_typed(&range->row, fb_grid_value(grid, run, i));
    g_string_append_printf(label, "%s%s=%s", i ? ", " : "", range->name, value.text);
  }
  return g_string_free(label, FALSE);
}

fb_spec *fb_grid_spec(const fb_grid *grid, const fb_spec *base, size_t run) {
  fb_spec *spec = fb_spec_copy(base);

  // Each listed value has been accepted, and both ends of each range, so everything between them is.
  for (size_t i = 0; i < grid->range_count; i++) set_value(spec, &grid->ranges[i], fb_grid_value(grid, run, i), NULL);
  return spec;
}
