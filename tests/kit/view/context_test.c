// The GL context: losing it, and leaving nothing in it.
#include "kit/view/view.h"
#include "kit/view/window.h"
#include "tests/support/support.h"

#include <gio/gio.h>
#include <signal.h>

// A reset cannot be asked of a driver, so epoxy's pointers stand in for one.
static struct {
  int frames;
  GString *said;
  int64_t ticks;
  uint64_t hash;
} seen;

static GLenum reset_on_the_tenth_frame(void) {
  if (++seen.frames < 10) return GL_NO_ERROR;
  return GL_UNKNOWN_CONTEXT_RESET_ARB;
}

static void note_words(const char *message) { g_string_append(seen.said, message); }

static void note_ending(int64_t ticks, uint64_t hash) {
  seen.ticks = ticks;
  seen.hash = hash;
}

static GSubprocess *start_display(void) {
  GSubprocess *server = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                                         "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-terminate", NULL);
  g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
  g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
  g_setenv("DISPLAY", test_format(":%s", number), TRUE);
  return test_keep(server, g_object_unref);
}

TEST(a_lost_context_carries_on_in_cairo_from_the_same_tick) {
  GSubprocess *server = start_display();
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GString) said = g_string_new(NULL);
  seen.said = said;
  epoxy_glGetGraphicsResetStatusARB = reset_on_the_tenth_frame;

  const fb_view_options options = {.width = 300,
                                   .height = 200,
                                   .ungoverned = true,
                                   .frame_times = times,
                                   .frame_count = 15,
                                   .say = note_words,
                                   .closed = note_ending};
  const bool shown = fb_view_run(test_project(), test_spec("grass", ""), fb_store_threads(test_store()), options, NULL);
  g_subprocess_send_signal(server, SIGTERM);
  g_unsetenv("DISPLAY");

  assert_true(shown);
  assert_string_equal(said->str, "the GL context was lost; carrying on with cairo from tick 20");
  assert_int_equal(seen.ticks, 30);
  assert_int_equal(seen.hash, test_hash("grass", "duration=0.25"));
}

static int live_gl_objects(void) {
  int count = 0;
  for (GLuint name = 1; name < 200; name++)
    count += glIsTexture(name) + glIsBuffer(name) + glIsProgram(name) + glIsShader(name) + glIsFramebuffer(name) +
             glIsRenderbuffer(name) + glIsVertexArray(name);
  return count;
}

TEST(every_gl_object_is_released) {
  g_autoptr(fb_renderer) renderer = fb_renderer_new(fb_this_project.assets, FB_RENDER_GL, NULL);
  assert_non_null(renderer);
  const int before = live_gl_objects();

  fb_gl *gl = fb_gl_new(fb_this_project.assets, false);
  for (const fb_study *const *study = fb_this_project.studies; *study; study++) {
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 60, 40);
    const fb_frame frame = {.now = test_moment((*study)->name, "duration=1", 1),
                            .cache = test_keep(fb_cache_new(), fb_cache_free),
                            .threads = fb_store_threads(test_store())};
    assert_true(fb_render_image(gl, (*study)->scene->shots, frame, image, NULL));
  }
  assert_between(live_gl_objects(), before + 5, 1000);

  fb_gl_free(gl);
  assert_int_equal(live_gl_objects(), before);
}

RUN_TESTS(CASE(every_gl_object_is_released), CASE(a_lost_context_carries_on_in_cairo_from_the_same_tick))
