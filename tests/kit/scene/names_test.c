// Wrong names of uniforms, textures and shaders are errors, and unused uniforms are not.
#include "kit/gl/renderer.h"
#include "tests/support/support.h"

#define SHADER(path, text) {.name = (path), .bytes = (const unsigned char *)(text), .size = sizeof(text) - 1}

static const fb_asset shaders[] = {
    SHADER("tint.glsl", "#define SIZES(F) F(width) \\\r\n  F(height)\r\n"
                        "#define FIELD(name) float name;\n"
                        "FB_STRUCT(box) { vec2 corner, middle; SIZES(FIELD) };\n"
                        "struct lamp { float power; };\n"
                        "uniform highp vec3 tint, /* ghost, */ spare; // uniform float phantom;\n"
                        "uniform box frame;\n"
                        "uniform lamp lamps[2];\n"
                        "uniform vec4 batch[4];\n"
                        "void main() { float local = 1.0; colour = vec4(tint, local); }\n"),
    SHADER("listed.glsl", "#define UNIFORM(name) uniform float name;\n"
                          "UNIFORM(gain)\n"
                          "void main() { colour = vec4(1.0); }\n"),
    SHADER("one.glsl", "uniform sampler2D image;\nvoid main() { colour = texture(image, uv); }\n"),
    SHADER("two.glsl", "uniform sampler2D paper, grain;\nvoid main() { colour = texture(paper, uv); }\n"),
    SHADER("level.glsl", "void main() { colour = vec4(float(LEVEL) / 255.0); }\n"),
    SHADER("broken.glsl", "\n#include \"part.glsl\"\nvoid main() {}\n"),
    SHADER("part.glsl", "\xef\xbb\xbf// a part\n\nfloat x = nothing;\n"),
    SHADER("lonely.glsl", "#include \"absent.glsl\"\n"),
    {0},
};

typedef struct {
  const char *shader;
  const char *uniform; // is set
  const char *made;    // a texture that is drawn
  const char *uniform_of_texture;
  const char *bound;
} steps;

typedef struct {
  const char *error; // empty if there is none
  uint32_t pixel;
} outcome;

static void draw(fb_gl *gl, const fb_frame *frame) {
  const steps *asked = frame->now.state;
  if (asked->made && fb_gl_begin_texture(gl, asked->made, (fb_texture_options){.key = "kept", .key_size = 4})) {
    fb_gl_use(gl, "level.glsl LEVEL=51", FB_OPAQUE);
    if (asked->uniform_of_texture) fb_gl_set(gl, asked->uniform_of_texture, 1);
    fb_gl_fill(gl);
    fb_gl_end_texture(gl);
  }

  fb_gl_use(gl, asked->shader, FB_OPAQUE);
  if (asked->uniform) fb_gl_set(gl, asked->uniform, 1, 0, 1);
  if (asked->bound) fb_gl_bind(gl, asked->bound);
  fb_gl_fill(gl);
}

static outcome drawn(steps asked) {
  g_autoptr(fb_renderer) renderer = fb_renderer_new(shaders, FB_RENDER_GL, NULL);
  assert_non_null(renderer);

  g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 4, 4);
  g_autoptr(GError) error = NULL;
  const fb_shot shot = {.name = "square", .stage = {.right = 1, .top = 1}, .draw = draw};
  const fb_frame frame = {.now.state = &asked, .cache = test_keep(fb_cache_new(), fb_cache_free)};

  // An error must last beyond the first frame.
  fb_render_image(fb_renderer_gl(renderer), &shot, frame, image, NULL);
  fb_render_image(fb_renderer_gl(renderer), &shot, frame, image, &error);

  const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
  return (outcome){.error = test_format("%s", error ? error->message : ""), .pixel = pixels[0] & 0xffffff};
}

static const char *error_of_setting(const char *uniform) {
  return drawn((steps){.shader = "tint.glsl", .uniform = uniform}).error;
}

TEST(a_uniform_that_is_optimised_away_may_be_set) {
  assert_int_equal(drawn((steps){.shader = "tint.glsl", .uniform = "tint"}).pixel, 0xff00ff);

  const char *unused[] = {"spare", "frame.middle", "frame.height", "lamps[1].power", "batch", "batch[2]"};
  for (size_t i = 0; i < FB_COUNT(unused); i++) assert_string_equal(error_of_setting(unused[i]), "");
  assert_string_equal(drawn((steps){.shader = "listed.glsl", .uniform = "gain"}).error, "");
}

TEST(a_misspelt_uniform_is_named_with_its_shader_and_the_nearest) {
  assert_contains(error_of_setting("tnit"), "tint.glsl: unknown uniform 'tnit'; did you mean 'tint'?");
  assert_contains(error_of_setting("frame.heigth"), "did you mean 'frame.height'?");

  const char *no_uniforms[] = {"ghost", "phantom", "local", "colour", "frame.power", "middle", "Tint", "highp"};
  for (size_t i = 0; i < FB_COUNT(no_uniforms); i++)
    assert_contains(error_of_setting(no_uniforms[i]), "unknown uniform");
  assert_contains(drawn((steps){.shader = "listed.glsl", .uniform = "gian"}).error, "unknown uniform 'gian'");

  const steps in_a_kept_texture = {.shader = "one.glsl", .made = "leaf", .uniform_of_texture = "gain", .bound = "leaf"};
  assert_contains(drawn(in_a_kept_texture).error, "level.glsl LEVEL=51: unknown uniform 'gain'");
}

TEST(a_texture_goes_to_its_own_sampler_or_to_the_only_one) {
  assert_int_equal(drawn((steps){.shader = "one.glsl", .made = "leaf", .bound = "leaf"}).pixel, 0x333333);
  assert_int_equal(drawn((steps){.shader = "two.glsl", .made = "paper", .bound = "paper"}).pixel, 0x333333);
  assert_string_equal(drawn((steps){.shader = "two.glsl", .made = "grain", .bound = "grain"}).error, "");
  assert_string_equal(drawn((steps){.shader = "two.glsl", .bound = "grain"}).error, "");
}

TEST(a_misspelt_texture_or_sampler_is_named) {
  assert_contains(drawn((steps){.shader = "one.glsl", .made = "leaf", .bound = "laef"}).error,
                  "one.glsl: unknown texture 'laef'; did you mean 'leaf'?");
  assert_contains(drawn((steps){.shader = "two.glsl", .made = "papre", .bound = "papre"}).error,
                  "two.glsl: unknown uniform 'papre'; did you mean 'paper'?");
  assert_contains(drawn((steps){.shader = "two.glsl", .made = "papre", .bound = "paper"}).error,
                  "two.glsl: unknown texture 'paper'; did you mean 'papre'?");
}

TEST(constants_follow_the_path) {
  assert_int_equal(drawn((steps){.shader = "level.glsl  A LEVEL=17"}).pixel, 0x111111);
}

TEST(a_shader_that_fails_is_named_by_file_and_line) {
  assert_contains(drawn((steps){.shader = "broken.glsl"}).error, "part.glsl:3:");
  assert_string_equal(drawn((steps){.shader = "lonely.glsl"}).error, "there is no shader absent.glsl");
  assert_string_equal(drawn((steps){.shader = "none.glsl"}).error, "there is no shader none.glsl");
}

RUN_TESTS(CASE(a_uniform_that_is_optimised_away_may_be_set),
          CASE(a_misspelt_uniform_is_named_with_its_shader_and_the_nearest),
          CASE(a_texture_goes_to_its_own_sampler_or_to_the_only_one), CASE(a_misspelt_texture_or_sampler_is_named),
          CASE(constants_follow_the_path), CASE(a_shader_that_fails_is_named_by_file_and_line))
