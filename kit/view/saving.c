#include "kit/view/saving.h"

#include "kit/plot/png.h"
#include "kit/query/runfile.h"

#define SETTLE_SECONDS 0.5

static char *unused_path(const char *folder, const fb_view *view, const char *extension) {
  for (int number = 1;; number++) {
    g_autofree char *name = g_strdup_printf("%s-%d.%s", view->study->name, number, extension);
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : g_strdup(name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
  }
}

void fb_view_settle(fb_view *view) {
  GError *error = NULL;
  if (!fb_player_settle(view->player, SETTLE_SECONDS, &error)) fb_view_complain(view, &error);
}

// Another view may have been given the same name.
static bool write_run(fb_view *view, const char *path, const fb_spec *spec, uint64_t hash, GError **error) {
  const uint64_t stamp = fb_file_stamp(path);
  if (stamp && stamp != view->record_stamp)
    return fb_error(error, "%s was saved by something else meanwhile, and is left alone", path);
  if (!fb_runfile_write(path, spec, hash, error)) return false;

  if (view->record_path) view->record_stamp = fb_file_stamp(path);
  return true;
}

static void announce_run(fb_view *view, const char *path, const fb_spec *spec) {
  const int64_t end = MAX(view->player->furthest, view->player->target);
  if (spec->ticks >= end) {
    fb_view_notify(view, "saved the run as %s", path);
    return;
  }

  g_autofree char *ending = fb_time_text(spec, spec->ticks, FB_TO_THE_TICK);
  fb_view_notify(view, "saved the run as %s, ending at %s; it keeps the rest, which --duration %s plays", path, ending,
                 fb_rounded(fb_spec_time(spec, end), 10).text);
}

bool fb_view_save_run(fb_view *view, GError **error) {
  g_autoptr(fb_spec) spec = fb_player_recording(view->player);
  spec->camera = view->camera;
  const uint64_t hash = fb_sim_hash(view->player->run->sim);

  g_autofree char *path = view->record_path ? g_strdup(view->record_path) : unused_path(NULL, view, "json");
  if (write_run(view, path, spec, hash, error)) {
    announce_run(view, path, spec);
    return true;
  }

  // What the user did cannot be had again, so it goes wherever it can.
  g_autofree char *refuge = unused_path(g_get_tmp_dir(), view, "json");
  if (fb_runfile_write(refuge, spec, hash, NULL)) g_prefix_error(error, "the run is in %s instead: ", refuge);
  return false;
}

void fb_view_save_still(fb_view *view) {
  fb_view_settle(view);

  const int width = (int)round(view->scenes[0].width * view->ratio);
  const int height = (int)round(view->scenes[0].height * view->ratio);
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  GError *error = NULL;
  const bool drawn = fb_render_image(view->window.gl, fb_view_shot(view), fb_view_frame(view, 0), image, &error);

  g_autofree char *path = unused_path(NULL, view, "png");
  if (drawn && fb_png_write(path, image, &error)) fb_view_notify(view, "saved a still as %s", path);
  fb_view_complain(view, &error);
}
