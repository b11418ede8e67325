// The layer of words, which is set once for each size of frame.
#include "render/taro/scene.h"

typedef struct {
  const char *start;
  int length;
} text;

static fb_box write_text(cairo_t *cr, double x, double y, fb_text_style style, text words) {
  return fb_text(cr, x, y, style, "%.*s", words.length, words.start);
}

// The area that it would take, leaving no mark.
static fb_box measure_text(cairo_t *cr, fb_text_style style, text words) {
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, 0, 0);
  cairo_clip(cr);

  const fb_box area = write_text(cr, 0, 0, style, words);
  cairo_restore(cr);
  return area;
}

// The largest size, up to this one, at which no word is broken.
static double size_for_width(cairo_t *cr, double size, double width, text words) {
  for (int at = 0; at < words.length;) {
    text word = {.start = words.start + at};
    word.length = (int)fmin((double)strcspn(word.start, " \n"), words.length - at);

    const fb_box area = measure_text(cr, (fb_text_style){.size = size, .bold = true}, word);
    size *= fmin(0.97 * width / area.width, 1);
    at += word.length + 1;
  }
  return size;
}

// As large as the box allows, in one line or several.
static void write_in_box(cairo_t *cr, fb_box box, text words) {
  fb_text_style style = {.colour = FB_PAPER, .bold = true, .wrap = fmax(box.width, 1)};
  style.size = size_for_width(cr, box.height / 1.25, box.width, words);

  double height = measure_text(cr, style, words).height;
  while (height > box.height && style.size > 2) {
    style.size *= 0.92;
    height = measure_text(cr, style, words).height;
  }

  if (height <= box.height) write_text(cr, box.x, box.y + (box.height - height) / 2, style, words);
}

static void *make_words(const fb_frame *frame) {
  const taro_params *params = frame->now.params;
  const taro_words words = taro_read_words(params->words);
  const taro_sheet sheet = taro_sheet_of(frame);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, sheet.width, sheet.height);
  cairo_t *cr = cairo_create(image);

  for (int i = 0; i < words.boxes.count; i++) {
    const taro_box box = words.boxes.at[i];
    const fb_box in_pixels = {
        .x = (box.left - sheet.left) / sheet.pixel,
        .y = (box.top - sheet.top) / sheet.pixel,
        .width = (box.right - box.left) / sheet.pixel,
        .height = (box.bottom - box.top) / sheet.pixel,
    };
    write_in_box(cr, in_pixels, (text){.start = words.texts[i].start, .length = words.texts[i].length});
  }

  cairo_destroy(cr);
  return image;
}

taro_lettering taro_lettering_of(const fb_frame *frame) {
  const taro_params *params = frame->now.params;
  taro_lettering lettering = {.sheet = taro_sheet_of(frame)};

  memcpy(lettering.words, params->words, sizeof lettering.words);
  return lettering;
}

cairo_surface_t *taro_words_layer(const fb_frame *frame) {
  const taro_lettering key = taro_lettering_of(frame);
  const fb_cached entry = {
      .name = "words", .key = &key, .key_size = sizeof key, .make = make_words, .release = fb_release_image};
  return fb_frame_cached(frame, entry);
}
