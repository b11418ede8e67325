// Reads a notebook, stage by stage.
#include "kit/claims/markdown/reading.h"

// A line that ends in CRLF ends in a space and \n instead, which keeps every byte in its place.
static char *with_plain_line_ends(const char *text) {
  char *copy = g_strdup(text);
  for (char *at = strchr(copy, '\r'); at; at = strchr(at, '\r')) *at = at[1] == '\n' ? ' ' : '\n';
  return copy;
}

static fb_reading start_reading(fb_notebook *notebook) {
  const size_t size = strlen(notebook->text);
  return (fb_reading){
      .notebook = notebook,
      .size = size,
      .source = with_plain_line_ends(notebook->text),
      .shadow = with_plain_line_ends(notebook->text),
      .marks = g_new0(guint16, size + 1),
      .fields = g_array_new(FALSE, FALSE, sizeof(fb_span)),
      .tooltips = g_array_new(FALSE, FALSE, sizeof(fb_span)),
      .footnotes = g_array_new(FALSE, FALSE, sizeof(fb_span)),
      .footnote_marks = g_array_new(FALSE, FALSE, sizeof(fb_span)),
      .claim_labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
  };
}

static void end_reading(fb_reading *self) {
  g_hash_table_unref(self->claim_labels);
  g_array_unref(self->footnote_marks);
  g_array_unref(self->footnotes);
  g_array_unref(self->tooltips);
  g_array_unref(self->fields);
  g_free(self->marks);
  g_free(self->shadow);
  g_free(self->source);
}

static void read_part(fb_reading *self, fb_span part, unsigned dialect) {
  fb_shadow_spans(self, part, dialect);
  fb_walk(self, part, dialect);
}

// They come last, so that none of them parts a number from its unit.
static void add_tooltips(const fb_reading *self) {
  FB_EACH_IN(tooltip, fb_span, self->tooltips) {
    fb_start_block(self, tooltip->start, false);
    for (size_t at = tooltip->start; at < tooltip->end; at++) self->marks[at] &= (guint16)~FB_UNSEEN;
    fb_add_source(self, *tooltip, FB_ALT_TEXT);
  }
}

// Flags each of `labels` that is not among `others`.
static void pair_footnotes(const fb_reading *self, const GArray *labels, const GArray *others, const char *fault) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FB_EACH_IN(other, fb_span, others) g_hash_table_add(known, fb_span_text(self->source, *other));

  FB_EACH_IN(label, fb_span, labels) {
    g_autofree char *name = fb_span_text(self->source, *label);
    if (!g_hash_table_contains(known, name))
      fb_add_flaw(self, label->start, "link", "the footnote [^%s] %s", name, fault);
  }
}

fb_notebook *fb_notebook_parse(const char *path, const char *text) {
  fb_notebook *notebook = fb_notebook_new(path, text);
  fb_reading self = start_reading(notebook);
  fb_start_block(&self, 0, false);

  fb_read_front_matter(&self);
  FB_EACH_IN(field, fb_span, self.fields) read_part(&self, *field, FB_DIALECT | MD_FLAG_NOINDENTEDCODEBLOCKS);

  fb_shadow_lines(&self);
  read_part(&self, (fb_span){.start = notebook->body, .end = self.size}, FB_DIALECT);

  fb_mark_captions(&self);
  fb_name_anchors(&self);
  add_tooltips(&self);

  pair_footnotes(&self, self.footnote_marks, self.footnotes, "is not defined");
  pair_footnotes(&self, self.footnotes, self.footnote_marks, "is never referred to, so no reader sees it");
  fb_find_lost_claims(&self);

  end_reading(&self);
  return notebook;
}
