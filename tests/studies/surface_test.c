// The surfaces against their formulas, and GL's pictures of both patterns against the C evaluation.
#include "kit/gl/renderer.h"
#include "models/surface/exact.h"
#include "render/surface/surface.h"
#include "tests/support/support.h"

enum { WINDMILL, QUBERT, PLANE };
enum { WIDTH = 360, HEIGHT = 260 };

static double windmill_formula(double s, double t) {
  return 2.8 * s * t * (s * s - t * t) * exp(-(s * s + t * t) / 18) / pow(1 + s * s + t * t, 1.5);
}

// Summed over the whole lattice, and then leant.
static double qubert_formula(double s, double t) {
  const double sharpness = 16;
  double cubes = 0;

  for (int j = -6; j <= 6; j++)
    for (int i = -6; i <= 6; i++) {
      const double from_s = s - 2.5 * (i + j / 2.0);
      const double from_t = t - 1.25 * j * sqrt(3);
      double faces = 0;
      for (int k = 0; k < 3; k++) {
        const double angle = k * FB_TAU / 3 - FB_PI / 2;
        faces += exp(sharpness * sqrt(2) * (cos(angle) * from_s + sin(angle) * from_t));
      }
      cubes += 1 / faces;
    }

  const double lean = atan(sqrt(2));
  return cos(lean) * log(cubes) / sharpness - sin(lean) * t;
}

TEST(heights_follow_the_formulas) {
  const surface_params tall_windmill = {.surface = WINDMILL, .relief = 2};
  const surface_params qubert = {.surface = QUBERT, .relief = 1};
  fb_random random = fb_random_stream(1, "points");

  for (int trial = 0; trial < 500; trial++) {
    const double s = fb_random_between(&random, -5, 5);
    const double t = fb_random_between(&random, -5, 5);
    assert_near(surface_exact(WINDMILL, 1, s, t).z, windmill_formula(s, t), 1e-7);
    assert_near(surface_exact(QUBERT, 1, s, t).z, qubert_formula(s, t), 1e-6);
    assert_near(surface_at(&tall_windmill, s, t).value, 2 * windmill_formula(s, t), 1e-5);
    assert_near(surface_at(&qubert, s, t).value, qubert_formula(s, t), 1e-5);
  }
}

TEST(partials_agree_with_gsl) {
  static const char *const surfaces[] = {"windmill", "qubert", "plane"};

  for (size_t i = 0; i < FB_COUNT(surfaces); i++) {
    const char *choices = test_format("surface=%s, relief=1.5, seed=%zu", surfaces[i], i);
    assert_between(test_measure("rings", choices, "derivative_error"), 1e-16, 1e-8);
    assert_between(test_measure("fallingwater", choices, "float_derivative_error"), 1e-16, 2e-5);
  }
}

// It is a matter of last bits, so it shows a compiler that drops or adds a rounding.
TEST(the_partials_error_in_float_is_the_same_under_every_compiler) {
  assert_near(test_measure("rings", "", "float_derivative_error"), 3.28779e-7, 1e-10);
}

static double stage_distance(vec3 a, vec3 b) { return hypotf(a.x - b.x, a.y - b.y); }

TEST(the_qubert_is_a_staircase_of_cubes_with_level_tops_and_upright_walls) {
  for (int halves = 1; halves <= 4; halves++) {
    const exact_height top = surface_exact(QUBERT, halves / 2.0, 0, -0.72);
    assert_near(hypot(top.ds, top.dt), 0, 1e-6);
  }

  // From straight above a wall has no width, and a top is a square whose diagonal is the spacing.
  const surface_params qubert = {.surface = QUBERT, .relief = 1, .elevation = 90};
  const surface_view above = surface_view_of(&qubert, SURFACE_SHOT, (fb_camera){0}, 1);
  const vec3 high_on_wall = surface_project(&qubert, above, 0.6, 0.2);
  const vec3 low_on_wall = surface_project(&qubert, above, 0.6, 0.7);
  assert_near(stage_distance(high_on_wall, low_on_wall), 0, 1e-3);

  const double quarter = 2.5 / sqrt(3) / 4; // of a top's length on the chart
  const vec3 front = surface_project(&qubert, above, 0, -quarter);
  const vec3 back = surface_project(&qubert, above, 0, -3 * quarter);
  assert_near(stage_distance(front, back) / above.scale, 2.5 / 2, 1e-3);
}

// The pixels last until the program ends. Without `gl`, they are painted in C.
static const uint32_t *picture(fb_gl *gl, const char *study, const char *choices, fb_camera camera) {
  cairo_surface_t *image = test_keep(cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT), fb_release_image);
  const fb_shot *shot = fb_scene_shot(test_spec(study, "")->study->scene, camera.shot);
  const fb_frame frame = {.now = test_moment(study, choices, 7),
                          .camera = camera,
                          .cache = test_keep(fb_cache_new(), fb_cache_free),
                          .threads = fb_store_threads(test_store())};

  g_autoptr(GError) error = NULL;
  if (!fb_render_image(gl, shot, frame, image, &error)) fail_msg("%s", error->message);
  return (const uint32_t *)(void *)cairo_image_surface_get_data(image);
}

static int red_of(uint32_t pixel) { return (int)(pixel >> 16 & 255); }
static int blue_of(uint32_t pixel) { return (int)(pixel & 255); }

static int widest_gap(uint32_t a, uint32_t b) {
  int widest = 0;
  for (int shift = 0; shift < 24; shift += 8)
    widest = MAX(widest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
  return widest;
}

static double share_apart(const uint32_t *a, const uint32_t *b) {
  double count = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) count += widest_gap(a[i], b[i]) > 4;
  return count / (WIDTH * HEIGHT);
}

TEST(gl_draws_the_pixels_that_c_evaluates) {
  static const struct {
    const char *study, *choices;
  } runs[] = {
      {.study = "rings", .choices = ""},
      {.study = "rings", .choices = "surface=qubert, at-centre"},
      {.study = "fallingwater", .choices = "seed=4"},
      {.study = "fallingwater", .choices = "slope-height"},
      {.study = "fallingwater", .choices = "poured, cells=40"},
      {.study = "fallingwater", .choices = "surface=qubert, slope-magnitude, screen-noise"},
  };
  static const fb_camera cameras[] = {
      {0}, {.shot = SURFACE_CHART_SHOT}, {.yaw = 2, .pitch = -0.55, .zoom = 0.5}, {.yaw = -1, .pitch = 0.1, .zoom = 4}};

  g_autoptr(fb_renderer) renderer = fb_renderer_new(fb_this_project.assets, FB_RENDER_GL, NULL);
  assert_non_null(renderer);

  for (size_t i = 0; i < FB_COUNT(runs); i++)
    for (size_t j = 0; j < FB_COUNT(cameras); j++) {
      const uint32_t *drawn = picture(fb_renderer_gl(renderer), runs[i].study, runs[i].choices, cameras[j]);
      const uint32_t *painted = picture(NULL, runs[i].study, runs[i].choices, cameras[j]);
      const uint32_t *another = picture(NULL, runs[i].study, "surface=plane, seed=9", cameras[j]);

      const double apart = share_apart(drawn, painted);
      if (!(apart <= 0.005)) fail_msg("%s, camera %zu: %g of the pixels differ", runs[i].choices, j, apart);
      assert_between(share_apart(drawn, another), 0.02, 1);
    }
}

// Looking straight down into the hole of one ring, which shrinks as the zoom grows. A row meets its edge twice.
TEST(a_rings_edge_is_a_pixel_wide_at_any_zoom) {
  constexpr int ROWS = 60;
  constexpr int REDDEST_ENAMEL = 45;

  for (int zoom = 2; zoom <= 5; zoom++) {
    const char *choices = test_format("relief=0, rings=1, hole=0.3, radius=%g", ldexp(2, -zoom));
    const uint32_t *pixels = picture(NULL, "rings", choices, (fb_camera){.pitch = FB_PI / 2, .zoom = zoom});
    const uint32_t white = pixels[WIDTH * (HEIGHT + 1) / 2];

    int soft = 0;
    for (int i = WIDTH * (HEIGHT - ROWS) / 2; i < WIDTH * (HEIGHT + ROWS) / 2; i++)
      soft += red_of(pixels[i]) > REDDEST_ENAMEL && widest_gap(pixels[i], white) > 2;
    assert_near(soft / (2.0 * ROWS), 1, 0.2);
  }
}

static fb_frame empty_frame(void) {
  fb_frame frame = {.cache = test_keep(fb_cache_new(), fb_cache_free)};
  fb_frame_fit(&frame, test_spec("rings", "")->study->scene->shots, WIDTH, HEIGHT);
  return frame;
}

static const surface_params tall_windmill_from_low = {.surface = WINDMILL, .relief = 2, .elevation = 15};

TEST(outlines_fade_over_one_pixel_within_the_surface_too) {
  const fb_frame frame = empty_frame();
  const surface_view view =
      surface_view_of(&tall_windmill_from_low, SURFACE_SHOT, (fb_camera){.yaw = 0.3}, frame.pixel);
  const surface_mesh mesh = surface_mesh_of(&frame, &tall_windmill_from_low, view);

  int inland = 0;
  for (size_t i = 0; i < mesh.fringe_count; i += 6) {
    const mesh_vertex *edge = &mesh.fringe[i];
    const mesh_vertex *faded = &mesh.fringe[i + 2];
    assert_near(length_of(faded->x - edge->x, faded->y - edge->y) / frame.pixel, 1, 1e-3);
    inland += fabsf(edge->s) < 4.5f && fabsf(edge->t) < 4.5f;
  }
  assert_between(inland, 20, 2000);
}

// A wet hillside stands before dry ground: were depth ignored, the far side, drawn last, would cover it.
TEST(the_nearest_ground_hides_the_rest) {
  const fb_frame frame = empty_frame();
  const fb_camera camera = {.yaw = 0.3};
  const surface_view view = surface_view_of(&tall_windmill_from_low, SURFACE_SHOT, camera, frame.pixel);
  const float below_crest = surface_at(&tall_windmill_from_low, -2.8, -1.6).value - 0.3f;
  const vec3 at = view_project(view, -2.8f, -1.6f, below_crest);
  const int row = (int)((frame.seen.top - at.y) / frame.pixel);
  const int column = (int)((at.x - frame.seen.left) / frame.pixel);

  const uint32_t *pixels = picture(NULL, "fallingwater", "relief=2, elevation=15, slope-off, band=0", camera);
  const uint32_t seen = pixels[row * WIDTH + column];
  assert_between(blue_of(seen) - red_of(seen), 30, 255);
}

RUN_TESTS(CASE(heights_follow_the_formulas), CASE(partials_agree_with_gsl),
          CASE(the_partials_error_in_float_is_the_same_under_every_compiler),
          CASE(the_qubert_is_a_staircase_of_cubes_with_level_tops_and_upright_walls),
          CASE(gl_draws_the_pixels_that_c_evaluates), CASE(a_rings_edge_is_a_pixel_wide_at_any_zoom),
          CASE(outlines_fade_over_one_pixel_within_the_surface_too), CASE(the_nearest_ground_hides_the_rest))
