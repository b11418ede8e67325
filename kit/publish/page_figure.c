// An image of a page. A generated figure also gets a layout for phones, its data, its command and its control run.
#include "kit/publish/page.h"
#include "kit/query/runfile.h"

enum { PHONE_WIDTH = 360, WIDEST_PHONE = 620 };

static const fb_study *study_of(const fb_site_page *page, const fb_page_image *image) {
  return image->generated && image->generated->spec ? image->generated->spec->study : page->document->review->study;
}

static bool starts_with_word(const char *title, const char *word) {
  const char *rest = title + strlen(word);
  return g_ascii_strncasecmp(title, word, strlen(word)) == 0 && (!*rest || rest[strspn(rest, " ")] == ':');
}

// "live: run=dynamics-off; shot=blade; sliders=wind_speed, damping"
static void read_live_title(fb_site_page *page, fb_page_image *image, const char *title) {
  const char *colon = strchr(title, ':');
  g_auto(GStrv) settings = fb_split(colon ? colon + 1 : "", ';');
  image->live = true;

  for (char **setting = settings; *setting; setting++) {
    g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
    char **field = NULL;
    if (fb_same_name(parts[0], "run")) field = &image->run;
    if (fb_same_name(parts[0], "shot")) field = &image->shot;
    if (fb_same_name(parts[0], "sliders")) field = &image->sliders;
    if (fb_same_name(parts[0], "still")) field = &image->still;
    if (fb_same_name(parts[0], "time")) field = &image->time;

    if (field && parts[1] && !*field) *field = g_strdup(g_strstrip(parts[1]));
    else
      fb_document_problem(page->document, title,
                          "a live scene takes run=, shot=, sliders=, time= and still=, once each, not '%s'", *setting);
  }
}

static void check_live(fb_site_page *page, const fb_page_image *image, const char *title) {
  const fb_study *study = study_of(page, image);
  if (!json_is_true(json_object_get(image->given, "figure"))) {
    fb_document_problem(page->document, title, "a live scene must be the only image of its paragraph, and start it");
    return;
  }
  if (!study || !study->scene) {
    fb_document_problem(page->document, title, "a live scene needs a study that has a scene");
    return;
  }

  g_autoptr(GError) error = NULL;
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  const bool has_run = !image->run || fb_spec_choose(spec, image->run, &error);
  if (has_run && image->shot) (void)FB_FIND(study->scene->shots, "shot", image->shot, &error);
  if (error) fb_document_problem(page->document, title, "in this live scene: %s", error->message);
  fb_page_check_sliders(page->document, study, image->sliders, title);
  if (image->still && !fb_same_name(image->still, "keep") && !fb_same_name(image->still, "replace"))
    fb_document_problem(page->document, title, "still= takes keep or replace, not '%s'", image->still);

  double time;
  if (image->time && !(fb_parse_number(image->time, &time) && time >= 0))
    fb_document_problem(page->document, title, "time= takes a number that is not negative, not '%s'", image->time);
}

static void read_control_title(fb_site_page *page, fb_page_image *image, const char *title) {
  const fb_study *study = study_of(page, image);
  g_autoptr(GError) error = NULL;
  image->control = g_strstrip(g_strdup(strchr(title, ':') + 1));

  if (!image->generated || !study) fb_document_problem(page->document, title, "only a generated figure has a control");
  else if (!fb_same_name(image->control, "none") && !FB_FIND(study->controls, "control", image->control, &error))
    fb_document_problem(page->document, title, "%s", error->message);
}

void fb_page_image_open(fb_site_page *page, fb_page_image *image) {
  const char *source = fb_json_string(image->given, "source");
  image->attributes = g_string_new(NULL);
  image->html = g_string_new(NULL);
  image->tools = g_string_new(NULL);
  image->address = fb_linked_address(page->document, page->site->options.notebooks, source, &image->path);
  if (image->path) image->generated = fb_generated_find(page->site->store, image->path);
  if (image->generated && image->generated->staleness)
    fb_document_problem(page->document, source, "%s is stale: %s; run %s", image->path, image->generated->staleness,
                        fb_get_figures_command());

  const char *title = fb_json_string(image->given, "title");
  if (starts_with_word(title, "live")) {
    read_live_title(page, image, title);
    check_live(page, image, title);
  } else if (starts_with_word(title, "control") && strchr(title, ':')) {
    read_control_title(page, image, title);
  }
}

void fb_page_image_clear(void *memory) {
  fb_page_image *image = memory;
  g_clear_pointer(&image->generated, fb_generated_free);
  g_free(image->path);
  g_free(image->address);
  g_free(image->run);
  g_free(image->shot);
  g_free(image->sliders);
  g_free(image->still);
  g_free(image->time);
  g_free(image->control);
  fb_picture_clear(&image->picture);
  g_string_free(image->attributes, TRUE);
  g_string_free(image->html, TRUE);
  g_string_free(image->tools, TRUE);
  g_clear_error(&image->error);
}

// A run that a figure is shown under: its own, or a control.
typedef struct {
  const fb_spec *spec;
  const fb_control *control; // NULL for its own
  const char *class_name;    // of the parts that show only with this run
  char *stem;                // of the addresses of its files
  fb_picture wide, narrow;
} showing;

static void clear_showing(showing *self) {
  g_free(self->stem);
  fb_picture_clear(&self->wide);
  fb_picture_clear(&self->narrow);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(showing, clear_showing)

static char *stem_of(const fb_page_image *image, const fb_control *control) {
  const int length = (int)(strrchr(image->address, '.') - image->address);
  return g_strdup_printf(FB_SITE_FILES "%.*s%s%s", length, image->address, control ? "." : "",
                         control ? control->name : "");
}

// A figure that cannot be laid out so narrow is shown as it is.
static void add_pictures(const fb_site_page *page, const fb_page_image *image, showing *shown, GBytes *wide) {
  const fb_site *site = page->site;
  const fb_figure_options options = {.width = PHONE_WIDTH, .plotters = site->plotters};
  g_autofree char *narrow_stem = g_strconcat(shown->stem, ".narrow", NULL);
  g_autoptr(GBytes) narrow = fb_stored_figure(site->store, shown->spec, image->generated->def, options, NULL, NULL);

  shown->wide = fb_site_add_picture(site, shown->stem, wide, FB_FIGURE_WIDTH);
  if (narrow) shown->narrow = fb_site_add_picture(site, narrow_stem, narrow, PHONE_WIDTH);
}

static void append_size(GString *html, const fb_picture *picture) {
  if (picture->height > 0) fb_html(html, " width=\"%.0f\" height=\"%.0f\"", picture->width, picture->height);
}

static void append_img(const fb_site_page *page, fb_page_image *image, const fb_picture *picture,
                       const fb_control *control) {
  GString *html = image->html;
  const char *alt = fb_json_string(image->given, "alt");
  const char *title = fb_json_string(image->given, "title");
  g_autofree char *source =
      picture->address ? fb_page_href(page, picture->address) : g_strdup(fb_json_string(image->given, "source"));

  fb_html(html, "<img src=\"%s\"", source);
  if (control) fb_html(html, " alt=\"The figure under the control %s\" loading=\"lazy\"", control->name);
  else fb_html(html, " alt=\"%s\"", alt);
  if (*title && !image->live && !image->control) fb_html(html, " title=\"%s\"", title);
  append_size(html, picture);
  g_string_append_printf(html, "%s>", control ? "" : fb_json_string(image->given, "attributes"));
}

static void append_picture(const fb_site_page *page, fb_page_image *image, const showing *shown) {
  fb_html(image->html, "<picture class=\"%s %s\">", shown->class_name, shown->wide.is_plot ? "plot" : "painted");
  if (shown->narrow.address) {
    g_autofree char *narrow = fb_page_href(page, shown->narrow.address);
    fb_html(image->html, "<source media=\"screen and (max-width: %dpx)\" srcset=\"%s\"", WIDEST_PHONE, narrow);
    append_size(image->html, &shown->narrow);
    g_string_append_c(image->html, '>');
  }
  append_img(page, image, &shown->wide, shown->control);
  g_string_append(image->html, "</picture>");
}

static void append_data(const fb_site_page *page, fb_page_image *image, const showing *shown) {
  const fb_generated *figure = image->generated;
  g_autoptr(GString) files = g_string_new(NULL);
  if (!image->error) fb_page_append_data(page, figure->def, shown->spec, shown->control, files, &image->error);

  fb_html(image->tools, "<details class=\"%s\"><summary>%s</summary>", shown->class_name,
          files->len ? "Data and command" : "Command");
  if (files->len) g_string_append_printf(image->tools, "<ul>%s</ul>", files->str);

  // A figure of another run than the default is drawn again from its own file.
  g_autofree char *path = g_utf8_make_valid(image->path, -1);
  g_autofree char *run = fb_shell_word(fb_spec_is_default(figure->spec) ? figure->spec->study->name : path);
  g_autofree char *control = fb_shell_word(shown->control ? shown->control->name : "");
  fb_html(image->tools, "<pre class=\"command\">%s%s figures %s --only %s%s%s</pre></details>", fb_get_program_prefix(),
          g_get_prgname(), run, figure->def->name, shown->control ? " --control " : "", shown->control ? control : "");
}

static void append_run_button(const fb_site_page *page, fb_page_image *image, const showing *shown) {
  if (image->live || !fb_site_is_live(page->site, shown->spec->study)) return;

  uint64_t hash;
  g_autoptr(fb_spec) spec = fb_spec_copy(shown->spec);
  if (!fb_spec_choose(spec, image->generated->def->with, NULL) || !fb_store_hash(page->site->store, spec, &hash, NULL))
    return;

  const fb_digits digits = fb_hash_text(hash);
  g_autoptr(json_t) run = fb_spec_to_json(spec, digits.text);
  g_autofree char *run_file = json_dumps(run, JSON_COMPACT);
  fb_html(image->tools,
          "<button class=\"run-it %s\" hidden data-study=\"%s\" data-run-file=\"%s\" data-hash=\"%s\">Run it</button>",
          shown->class_name, spec->study->name, run_file, digits.text);
}

static void append_showing(const fb_site_page *page, fb_page_image *image, const showing *shown) {
  append_picture(page, image, shown);
  append_data(page, image, shown);
  append_run_button(page, image, shown);
}

// The style sheet shows the parts of whichever run is chosen, so the picture cannot disagree with the switch.
static void append_switch(const fb_site_page *page, fb_page_image *image, const fb_control *control) {
  const ptrdiff_t index = image - &g_array_index(page->images, fb_page_image, 0);
  fb_html(image->tools,
          "<span class=\"switch\" role=\"radiogroup\" aria-label=\"The run that is shown\">"
          "<label><input type=\"radio\" name=\"run-%td\" checked>default</label>"
          "<label><input type=\"radio\" name=\"run-%td\" value=\"control\">%s</label></span>",
          index, index, control->name);
}

// Leaves `shown` without pictures unless the figure has a control that changes it.
static void draw_control(const fb_site_page *page, fb_page_image *image, GBytes *own, fb_spec *spec, showing *shown) {
  const fb_control *control = image->live ? NULL : fb_page_control_for(page, image);
  if (!control || !fb_spec_control(spec, control->name, NULL)) return;

  GError **error = image->control ? &image->error : NULL; // only a control that was asked for must be drawn
  const fb_figure_options options = {.plotters = page->site->plotters};
  g_autoptr(GBytes) drawn = fb_stored_figure(page->site->store, spec, image->generated->def, options, NULL, error);
  if (!drawn || g_bytes_equal(drawn, own)) return;

  shown->control = control;
  shown->stem = stem_of(image, control);
  add_pictures(page, image, shown, drawn);
}

static void draw_generated(const fb_site_page *page, fb_page_image *image, GBytes *bytes) {
  g_auto(showing) own = {.spec = image->generated->spec, .class_name = "of-default", .stem = stem_of(image, NULL)};
  add_pictures(page, image, &own, bytes);
  image->picture = own.wide;
  image->picture.address = g_strdup(own.wide.address);
  if (!json_is_true(json_object_get(image->given, "figure"))) {
    append_picture(page, image, &own);
    return;
  }

  g_autoptr(fb_spec) spec = fb_spec_copy(own.spec);
  g_auto(showing) controlled = {.spec = spec, .class_name = "of-control"};
  draw_control(page, image, bytes, spec, &controlled);
  if (controlled.control) {
    fb_page_append_control_caption(page, image, controlled.control, spec, image->tools);
    append_switch(page, image, controlled.control);
  }

  g_string_append(image->tools, "<div class=\"tools\">");

  append_showing(page, image, &own);
  if (controlled.control) append_showing(page, image, &controlled);
  g_string_append(image->tools, "</div>");
}

static void append_live_attributes(const fb_site_page *page, fb_page_image *image) {
  const fb_study *study = study_of(page, image);
  if (!image->live || !fb_site_is_live(page->site, study)) return;

  fb_html(image->attributes, " class=\"live\" data-study=\"%s\"", study->name);
  if (image->run) fb_html(image->attributes, " data-run=\"%s\"", image->run);
  if (image->shot) fb_html(image->attributes, " data-shot=\"%s\"", image->shot);
  if (image->sliders) fb_html(image->attributes, " data-sliders=\"%s\"", image->sliders);
  if (image->time) fb_html(image->attributes, " data-time=\"%s\"", image->time);
  if (image->still)
    fb_html(image->attributes, " data-still=\"%s\"", fb_same_name(image->still, "keep") ? "keep" : "replace");
}

void fb_page_image_draw(const fb_site_page *page, fb_page_image *image) {
  g_autoptr(GBytes) bytes = image->path ? fb_file_bytes(image->path, &image->error) : NULL;
  const bool is_stale = image->generated && image->generated->staleness;
  append_live_attributes(page, image);

  if (bytes && image->generated && image->generated->def && image->generated->spec) {
    draw_generated(page, image, bytes);
    return;
  }
  if (bytes) {
    image->picture.address = g_strdup(image->address);
    fb_output_add(page->site->output, image->address, bytes);
  }
  if (is_stale)
    g_string_append(image->html,
                    "<strong class=\"stale\">This figure is stale: today's model would draw it differently.</strong>");
  append_img(page, image, &image->picture, NULL);
}
