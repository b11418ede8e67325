// A shot's GL drawing and its cairo painting show the same thing, by shaders that the page can use too.
#include "kit/gl/renderer.h"
#include "kit/scene/context.h"
#include "tests/support/support.h"

enum { WIDTH = 480, HEIGHT = 312, PATCH = 12 };

// Of 255. The two rasterisers smooth edges differently, which averages out over a patch; a thing in the wrong place
// does not.
#define MOST_MEAN_DIFFERENCE 1.5
#define MOST_PATCH_DIFFERENCE 26.0

typedef struct {
  double mean, worst_patch;
} difference;

static void free_renderer(void *renderer) { fb_renderer_free(renderer); }

static fb_gl *shared_gl(void) {
  static fb_renderer *renderer;
  if (!renderer) renderer = test_keep(fb_renderer_new(fb_this_project.assets, FB_RENDER_GL, NULL), free_renderer);
  assert_non_null(renderer);
  return fb_renderer_gl(renderer);
}

static cairo_surface_t *picture(fb_gl *gl, const char *study, const fb_shot *shot, double time) {
  cairo_surface_t *image = test_keep(cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT), fb_release_image);
  const fb_frame frame = {
      .now = test_moment(study, "", time),
      .cache = test_keep(fb_cache_new(), fb_cache_free),
      .threads = fb_store_threads(test_store()),
  };

  g_autoptr(GError) error = NULL;
  if (!fb_render_image(gl, shot, frame, image, &error)) fail_msg("%s: %s", study, error->message);
  return image;
}

static double patch_mean(cairo_surface_t *image, int left, int top, int shift) {
  const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
  double sum = 0;
  for (int y = top; y < top + PATCH; y++)
    for (int x = left; x < left + PATCH; x++) sum += pixels[y * WIDTH + x] >> shift & 255;
  return sum / (PATCH * PATCH);
}

static difference compare(cairo_surface_t *a, cairo_surface_t *b) {
  difference found = {0};
  int count = 0;
  for (int top = 0; top < HEIGHT; top += PATCH)
    for (int left = 0; left < WIDTH; left += PATCH)
      for (int shift = 0; shift < 24; shift += 8) {
        const double apart = fabs(patch_mean(a, left, top, shift) - patch_mean(b, left, top, shift));
        found.worst_patch = fmax(found.worst_patch, apart);
        found.mean += apart;
        count++;
      }

  found.mean /= count;
  return found;
}

static bool look_alike(difference found) {
  return found.mean < MOST_MEAN_DIFFERENCE && found.worst_patch < MOST_PATCH_DIFFERENCE;
}

static double best_time(const fb_study *study) { return fmax(study->scene->rest, study->scene->poster); }

TEST(every_shot_that_gl_draws_is_the_picture_that_cairo_paints) {
  int compared = 0;
  for (const fb_study *const *next = fb_this_project.studies; *next; next++) {
    const fb_study *study = *next;
    FB_EACH(shot, study->scene->shots) {
      if (!shot->draw) continue;

      cairo_surface_t *drawn = picture(shared_gl(), study->name, shot, best_time(study));
      const difference found = compare(drawn, picture(NULL, study->name, shot, best_time(study)));
      print_message("%s, %s: %.2f on average, %.1f at worst\n", study->name, shot->name, found.mean, found.worst_patch);
      assert_true(look_alike(found));
      compared++;
    }
  }
  assert_between(compared, 6, 100);
}

TEST(the_comparison_fails_on_a_wrong_moment) {
  static const struct {
    const char *name;
    double early_by;
  } cases[] = {{"taro", 11}, {"taro", 0.5}, {"grass", 0.1}, {"leaves", 0.1}, {"ripple", 0.1}, {"fallingwater", 0.5},
               {0}};

  FB_EACH(wrong, cases) {
    const fb_study *study = test_spec(wrong->name, "")->study;
    cairo_surface_t *drawn = picture(shared_gl(), study->name, study->scene->shots, best_time(study));
    const double time = fmax(best_time(study) - wrong->early_by, 0);

    const difference found = compare(drawn, picture(NULL, study->name, study->scene->shots, time));
    print_message("%s, %g s early: %.2f on average, %.1f at worst\n", study->name, wrong->early_by, found.mean,
                  found.worst_patch);
    assert_false(look_alike(found));
  }
}

static void assert_valid_as_es(const fb_gl *gl, const char *shader, GLenum kind) {
  fb_source source = fb_source_read(gl->files, shader, "300 es", kind == GL_VERTEX_SHADER);
  const GLuint stage = glCreateShader(kind);
  glShaderSource(stage, 1, (const char *[]){source.text}, NULL);
  glCompileShader(stage);
  fb_source_clear(&source);

  char log[900] = "";
  GLint compiled = 0;
  glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(stage, sizeof log, NULL, log);
  glDeleteShader(stage);
  if (!compiled) fail_msg("%s is not GLSL ES 3.00: %s", shader, log);
}

TEST(the_shaders_that_were_used_are_valid_for_webgl) {
  const fb_gl *gl = shared_gl();
  assert_non_null(gl->programs);

  FB_EACH_NAMED(fb_named, program, gl->programs) {
    assert_valid_as_es(gl, program->name, GL_VERTEX_SHADER);
    assert_valid_as_es(gl, program->name, GL_FRAGMENT_SHADER);
  }
}

RUN_TESTS(CASE(every_shot_that_gl_draws_is_the_picture_that_cairo_paints), CASE(the_comparison_fails_on_a_wrong_moment),
          CASE(the_shaders_that_were_used_are_valid_for_webgl))
