// Decides which text is each image's caption.
#include "kit/claims/markdown/reading.h"

static bool has_letters(const fb_notebook *notebook, size_t start, size_t end) {
  const char *plain = notebook->plain->str;
  for (const char *at = plain + start; at < plain + end; at = g_utf8_find_next_char(at, NULL))
    if (!g_unichar_isspace(g_utf8_get_char(at))) return true;
  return false;
}

static void find_words(const fb_notebook *notebook) {
  guint next_image = 0;
  for (guint index = 0; index < notebook->blocks->len; index++) {
    fb_block *block = fb_notebook_block(notebook, index);
    size_t from = block->start;

    for (; next_image < notebook->images->len; next_image++) {
      const fb_image *image = &g_array_index(notebook->images, fb_image, next_image);
      if (image->block > index) break;
      block->has_words |= has_letters(notebook, from, image->start);
      from = MAX(from, image->end);
    }
    block->has_words |= has_letters(notebook, from, block->end);
  }
}

// As in Quarto: ![The caption](figure.svg){#fig-a}.
static bool alt_is_caption(const fb_notebook *notebook, const fb_image *image) {
  return image->has_attributes && image->end > image->start && !fb_notebook_block(notebook, image->block)->has_words;
}

static void show_alt_text(const fb_notebook *notebook, const fb_image *image) {
  fb_notebook_block(notebook, image->block)->caption = true;
  for (size_t at = image->start; at < image->end; at++)
    if (notebook->roles->data[at] == FB_ALT_TEXT) notebook->roles->data[at] = FB_PROSE;
}

static void refuse_claims_in_alt_text(const fb_reading *self) {
  const fb_notebook *notebook = self->notebook;
  guint next_claim = 0;

  FB_EACH_IN(image, fb_image, notebook->images)
    for (; next_claim < notebook->claims->len; next_claim++) {
      const fb_claim *claim = &g_array_index(notebook->claims, fb_claim, next_claim);
      if (claim->start >= image->end) break;

      const bool inside = claim->start >= image->start && claim->offset > image->offset;
      if (inside && !alt_is_caption(notebook, image))
        fb_add_flaw(self, claim->offset, "malformed",
                    "a claim cannot stand in an image's alt text; put it in the caption, "
                    "or make the alt text the caption by ending the paragraph with {#fig-name}");
    }
}

void fb_mark_captions(const fb_reading *self) {
  const fb_notebook *notebook = self->notebook;
  find_words(notebook);
  refuse_claims_in_alt_text(self);

  size_t worded = 0; // the first block with words, from the image's own on
  FB_EACH_IN(image, fb_image, notebook->images) {
    if (alt_is_caption(notebook, image)) {
      show_alt_text(notebook, image);
      continue;
    }

    worded = MAX(worded, image->block);
    while (worded < notebook->blocks->len && !fb_notebook_block(notebook, worded)->has_words) worded++;
    if (worded == notebook->blocks->len) continue;

    fb_block *block = fb_notebook_block(notebook, worded);
    block->caption |= worded == image->block || block->paragraph;
  }
}
