#include "kit/gl/film.h"

#include "kit/gl/encoders.h"
#include "kit/host/files.h"
#include "kit/host/memory_file.h"
#include "kit/host/process.h"
#include "kit/host/spec.h"
#include "kit/plot/mark.h"
#include "kit/plot/png.h"

#include <stdlib.h>

constexpr int MOST_GIF_FPS = 50; // a frame under 20 ms is played as 100
#define MOST_FRAMES 1e7

static const char *format_of(const char *path) {
  static const char *const formats[] = {"mp4", "webm", "gif", NULL};
  const char *dot = strrchr(path, '.');
  const char *const *format = dot ? FB_FIND(formats, "film format", dot + 1, NULL) : NULL;
  return format ? *format : NULL;
}

bool fb_is_film(const char *path) { return format_of(path); }

const char *fb_browser_film_format(void) {
  const fb_encoder *encoder = fb_choose_encoder(NULL, NULL);
  return encoder ? encoder->format : NULL;
}

typedef struct {
  const fb_spec *spec;
  fb_gl *gl;
  fb_frame frame;
  cairo_surface_t *image;
} camera;

static camera set_up(const fb_spec *spec, fb_threads *threads, fb_gl *gl, fb_film film) {
  return (camera){.spec = spec,
                  .gl = gl,
                  .frame = {.camera = spec->camera, .cache = fb_cache_new(), .threads = threads},
                  .image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, film.width, film.height)};
}

static void put_away(camera *self) {
  fb_cache_free(self->frame.cache);
  cairo_surface_destroy(self->image);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(camera, put_away)

static bool shoot(camera *self, fb_moment now, GError **error) {
  const fb_shot *shot = fb_scene_shot(self->spec->study->scene, self->spec->camera.shot);
  self->frame.now = now;
  return fb_render_image(self->gl, shot, self->frame, self->image, error);
}

static GBytes *marked(GString *file, const char *format) {
  fb_add_mark(file, format);
  return g_string_free_to_bytes(file);
}

GBytes *fb_still_make(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error) {
  // A still may be of a time after the run's end.
  const int64_t tick = fb_spec_tick(spec, film.from);
  g_autoptr(fb_spec) long_enough = fb_spec_copy(spec);
  long_enough->ticks = MAX(spec->ticks, tick);

  fb_moment now;
  void *state = fb_store_prepare_drawing(store, spec, NULL, error)
                    ? fb_store_glance(store, long_enough, tick, &now, error)
                    : NULL;
  if (!state) return NULL;

  g_auto(camera) self = set_up(spec, fb_store_threads(store), gl, film);
  g_autoptr(GString) file = g_string_new(NULL);
  const bool made = shoot(&self, now, error) && fb_png_append(file, self.image, 0, error);
  fb_free_moment(state);
  return made ? marked(g_steal_pointer(&file), "png") : NULL;
}

static double count_frames(const fb_spec *spec, fb_film film) {
  return fmax(1, round((film.to - film.from) / fb_clock_of(spec->study).play * film.fps));
}

typedef struct {
  camera *camera;
  fb_store *store;
  GOutputStream *pipe;
  fb_progress progress;
  size_t frame_count, written_count;
  bool is_pipe_closed;
} frame_writer;

static bool write_frame(void *context, const fb_snapshot *state, GError **error) {
  frame_writer *writer = context;
  cairo_surface_t *image = writer->camera->image;
  fb_moment now;
  void *copy = fb_copy_moment(writer->store, writer->camera->spec, state, &now, error);
  const bool drawn = copy && shoot(writer->camera, now, error);
  fb_free_moment(copy);
  if (!drawn) return false;

  const gsize size = (gsize)cairo_image_surface_get_stride(image) * (gsize)cairo_image_surface_get_height(image);
  writer->is_pipe_closed =
      !g_output_stream_write_all(writer->pipe, cairo_image_surface_get_data(image), size, NULL, NULL, NULL);
  writer->written_count++;
  if (writer->progress.report)
    writer->progress.report(writer->progress.context, writer->written_count, writer->frame_count);
  return !writer->is_pipe_closed;
}

// Returns false only for a fault of the run or the scene. If ffmpeg stops reading, its own words say why.
static bool feed(GOutputStream *pipe, fb_store *store, camera *self, fb_film film, bool *taken, GError **error) {
  const fb_spec *spec = self->spec;
  frame_writer writer = {.camera = self,
                         .store = store,
                         .pipe = pipe,
                         .progress = film.progress,
                         .frame_count = (size_t)count_frames(spec, film)};
  g_autofree int64_t *ticks = g_new(int64_t, writer.frame_count);
  for (size_t i = 0; i < writer.frame_count; i++)
    ticks[i] = fb_spec_tick(spec, film.from + fb_clock_of(spec->study).play * (double)i / film.fps);

  const bool is_complete = fb_store_visit_states(store, spec, ticks, writer.frame_count, write_frame, &writer, error);
  *taken = !writer.is_pipe_closed;
  return is_complete || writer.is_pipe_closed;
}

static GSubprocess *start_ffmpeg(fb_film film, const fb_encoder *encoder, const char *output, GError **error) {
  g_autofree char *line = g_strdup_printf(
      "ffmpeg -y -loglevel error -f rawvideo -pix_fmt bgr0 -s %dx%d -r %s -i - -fflags +bitexact -c:v %s %s -f %s %s",
      film.width, film.height, fb_exact(film.fps).text, encoder->name, encoder->options, encoder->format, output);
  g_auto(GStrv) arguments = g_strsplit(line, " ", -1);

  const GSubprocessFlags pipes =
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
  return fb_process_start((const char *const *)arguments, "ffmpeg", pipes, error);
}

static GString *encode(fb_store *store, camera *self, fb_film film, const fb_encoder *encoder, GError **error) {
  g_autoptr(fb_memory_file) output = fb_memory_file_new(NULL, 0, error);
  g_autoptr(GSubprocess) ffmpeg = output ? start_ffmpeg(film, encoder, output->path, error) : NULL;
  if (!ffmpeg) return NULL;

  GThread *listener = fb_process_listen(g_subprocess_get_stderr_pipe(ffmpeg));
  GOutputStream *pipe = g_subprocess_get_stdin_pipe(ffmpeg);
  bool taken = true;
  const bool drawn = feed(pipe, store, self, film, &taken, error);
  g_output_stream_close(pipe, NULL, NULL);
  g_autoptr(GBytes) said = g_thread_join(listener);
  g_subprocess_wait(ffmpeg, NULL, NULL);

  g_autoptr(GString) file = drawn ? fb_memory_file_read(output, error) : NULL;
  if (!file) return NULL;
  if (taken && g_subprocess_get_successful(ffmpeg) && file->len) return g_steal_pointer(&file);

  g_autofree char *complaint = fb_process_complaint(ffmpeg, said);
  fb_set_error(error, "ffmpeg made no whole film, and ended with %s", complaint);
  return NULL;
}

static bool is_within_limits(const fb_spec *spec, fb_film film, bool is_gif, GError **error) {
  if (is_gif && film.fps > MOST_GIF_FPS)
    return fb_error(error, "a .gif plays at most %d frames a second, not %g", MOST_GIF_FPS, film.fps);
  if (count_frames(spec, film) > MOST_FRAMES)
    return fb_error(error, "a film has at most %.0f frames, and this would have %.3g", MOST_FRAMES,
                    count_frames(spec, film));
  return true;
}

GBytes *fb_film_make(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error) {
  const char *format = format_of(film.path);
  const bool is_gif = g_str_equal(format, "gif");
  const fb_encoder *encoder = is_within_limits(spec, film, is_gif, error) ? fb_choose_encoder(format, error) : NULL;
  if (!encoder || !fb_store_prepare_drawing(store, spec, NULL, error)) return NULL;

  // The players' pixel format needs even sides.
  if (!is_gif) film.width += film.width % 2;
  if (!is_gif) film.height += film.height % 2;

  g_auto(camera) self = set_up(spec, fb_store_threads(store), gl, film);
  GString *file = encode(store, &self, film, encoder, error);
  return file ? marked(file, format) : NULL;
}

static bool write_bytes(const char *path, GBytes *bytes, GError **error) {
  return bytes && fb_may_replace_picture(path, error) &&
         fb_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool fb_film_write(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error) {
  if (!fb_may_replace_picture(film.path, error)) return false;

  g_autoptr(GBytes) bytes = fb_film_make(store, spec, gl, film, error);
  return write_bytes(film.path, bytes, error);
}

bool fb_still_write(fb_store *store, const fb_spec *spec, fb_gl *gl, fb_film film, GError **error) {
  if (!fb_may_replace_picture(film.path, error)) return false;

  g_autoptr(GBytes) bytes = fb_still_make(store, spec, gl, film, error);
  return write_bytes(film.path, bytes, error);
}
