// The scene at the top of a study's page: live if the study was built for the page, else a film or a still.
#include "kit/gl/film.h"
#include "kit/publish/page.h"
#include "kit/scene/settings.h"

constexpr int SCENE_WIDTH = 1080;
constexpr int SCENE_HEIGHT = 600;
constexpr int FILM_SECONDS = 8;
constexpr int FILM_RATE = 30;

bool fb_site_is_live(const fb_site *site, const fb_study *study) {
  if (!site->options.live || !study || !study->scene) return false;
  g_autofree char *path = g_strdup_printf("%s/%s.js", site->options.live, study->name);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

void fb_page_check_sliders(fb_document *document, const fb_study *study, const char *sliders, const char *near) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  g_auto(GStrv) names = fb_split(sliders, ',');
  for (char **name = names; *name; name++) {
    g_autoptr(GError) error = NULL;
    if (!FB_FIND(fb_spec_rows(spec), "parameter", *name, &error))
      fb_document_problem(document, near, "a slider has an %s", error->message);
  }
}

typedef struct {
  fb_store *store;
  const fb_study *study;
  const char *extension;
} shooting;

static GBytes *shoot(void *context, GError **error) {
  const shooting *self = context;
  const fb_scene *scene = self->study->scene;
  const double from = scene->poster > 0 ? scene->poster : scene->rest;
  g_autofree char *name = g_strconcat("scene.", self->extension, NULL);
  const fb_film film = {.path = name,
                        .width = SCENE_WIDTH,
                        .height = SCENE_HEIGHT,
                        .from = from,
                        .to = from + FILM_SECONDS * fb_clock_of(self->study).play,
                        .fps = FILM_RATE};

  g_autoptr(fb_spec) spec = fb_spec_new(self->study);
  g_autoptr(fb_renderer) renderer = fb_renderer_new(fb_store_project(self->store)->assets, FB_RENDER_BEST, NULL);
  fb_gl *gl = fb_renderer_gl(renderer);
  if (fb_is_film(name)) return fb_film_make(self->store, spec, gl, film, error);
  return fb_still_make(self->store, spec, gl, film, error);
}

static GBytes *kept_shot(fb_store *store, const fb_study *study, const char *extension, GError **error) {
  g_autofree char *key = g_strdup_printf("the page's scene of %s, as %s", study->name, extension);
  const fb_recipe recipe = {.words = key, .study = study};
  return fb_store_file(store, recipe, shoot, &(shooting){.store = store, .study = study, .extension = extension},
                       error);
}

// A film that fails leaves the page its still.
static void shoot_film(fb_site_page *page, const char *stem) {
  const fb_site *site = page->site;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) film = kept_shot(site->store, page->document->review->study, site->options.film, &error);
  if (!film) {
    fb_document_notice(page->document, "", "the page has a still, since its film failed: %s", error->message);
    return;
  }
  page->film = g_strconcat(stem, ".", site->options.film, NULL);
  fb_output_add(site->output, page->film, film);
}

bool fb_page_shoot_scene(fb_site_page *page, GError **error) {
  const fb_site *site = page->site;
  const fb_study *study = page->document->review->study;
  if (!study || !study->scene) return true;
  if (!fb_scene_check_names(study, error)) return false;

  g_autofree char *stem = g_strconcat(FB_SITE_FILES "scenes/", study->name, NULL);
  g_autoptr(GBytes) still = kept_shot(site->store, study, "png", error);
  if (!still) return false;
  page->still = fb_site_add_picture(site, stem, still, SCENE_WIDTH);

  const bool moves = study->model && study->model->step;
  if (moves && site->options.film && !fb_site_is_live(site, study)) shoot_film(page, stem);
  return true;
}

void fb_page_append_scene(const fb_site_page *page, GString *html) {
  if (!page->still.address) return;
  const fb_study *study = page->document->review->study;
  const char *summary = study->summary ? study->summary : study->name;
  g_autofree char *still = fb_page_href(page, page->still.address);

  g_string_append(html, "<figure id=\"fb-scene\"");
  if (fb_site_is_live(page->site, study)) {
    const char *sliders = fb_document_setting(page->document, "sliders");
    fb_html(html, " class=\"live\" data-study=\"%s\"", study->name);
    if (*sliders) fb_html(html, " data-sliders=\"%s\"", sliders);
  }
  g_string_append_c(html, '>');

  if (page->film) {
    g_autofree char *film = fb_page_href(page, page->film);
    fb_html(html, "<video src=\"%s\" poster=\"%s\" aria-label=\"%s\" muted loop playsinline controls preload=\"none\"",
            film, still, summary);
  } else {
    fb_html(html, "<img src=\"%s\" alt=\"%s\"", still, summary);
  }
  fb_html(html, " width=\"%d\" height=\"%d\">", SCENE_WIDTH, SCENE_HEIGHT);
  g_string_append(html, page->film ? "</video></figure>" : "</figure>");
}
