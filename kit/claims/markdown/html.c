#include "kit/claims/markdown/html.h"

#define SPACE "[ \\t\\n]"
#define VALUE "(?|\"([^\"]*+)\"|'([^']*+)'|([^ \\t\\n>]++))"

enum { SLASH = 1, TAG_NAME };
FB_PATTERN(tag, FB_SYNTAX, "<(/?)([A-Za-z][\\w:-]*+)(?:[^<>=]++|=" SPACE "*+(?:\"[^\"]*+\"|'[^']*+')?)*+>")

enum { NAME = 1, CONTENT };
FB_PATTERN(attribute, G_REGEX_RAW, "([A-Za-z_:][\\w:.-]*+)(?:" SPACE "*+=" SPACE "*+" VALUE ")?")

FB_PATTERN(entity, FB_SYNTAX, "&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,40});")
FB_PATTERN(source_in_set, G_REGEX_RAW, "([^ \\t\\n,](?:[^ \\t\\n]*[^ \\t\\n,])?)(?:,|" SPACE "[^,]*+|$)")
FB_PATTERN(source_in_style, G_REGEX_RAW | G_REGEX_CASELESS, "url\\(" SPACE "*+[\"']?([^\"'()]++)")

#define SHOWING_TAGS "img image source video audio track embed iframe input object"
#define HIDDEN_TAGS "script style"
#define VERBATIM_TAGS "pre code kbd samp tt"
#define CELL_TAGS "td th li dt dd h1 h2 h3 h4 h5 h6 summary caption figcaption"

typedef struct {
  const fb_reading *reading;
  const char *html;
  size_t end;
  fb_role role;
  bool is_block;
  fb_open_tags *open;
} fragment;

static bool is_among(const char *name, const char *names) {
  const size_t length = strlen(name);
  for (const char *at = strstr(names, name); at; at = strstr(at + 1, name))
    if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
  return false;
}

static char *lower_case(const fragment *self, fb_span span) {
  return g_ascii_strdown(self->html + span.start, (gssize)(span.end - span.start));
}

// The caller frees it.
static char *address(const fragment *self, fb_span span) {
  GString *text = g_string_new(NULL);
  for (size_t at = span.start; at < span.end;) {
    fb_match match;
    if (self->html[at] == '&' && fb_find_match(entity(), self->html, at, span.end, &match)) {
      g_autofree char *letter = fb_entity_text(self->html + at, match.end - at);
      g_string_append(text, letter);
      at = match.end;
    } else {
      g_string_append_c(text, self->reading->source[at]);
      at++;
    }
  }
  return g_strstrip(g_string_free(text, FALSE));
}

static void add_image(const fragment *self, fb_span span) {
  g_autofree char *source = address(self, span);
  fb_add_image(self->reading, span.start, source);
}

static void add_images(const fragment *self, fb_span list, const GRegex *pattern) {
  g_autoptr(GArray) sources = fb_find_matches(pattern, self->html, list.start, list.end);
  FB_EACH_IN(source, fb_match, sources) add_image(self, source->groups[1]);
}

// Returns whether a reader sees the value.
static bool read_attribute(const fragment *self, const char *element, const fb_match *match) {
  const fb_reading *reading = self->reading;
  const fb_span value = match->groups[CONTENT];
  g_autofree char *name = lower_case(self, match->groups[NAME]);
  g_autofree char *text = address(self, value);
  if (!*text) return false;

  if (g_str_equal(name, "title") && *text == '=') {
    fb_add_flaw(
        reading, match->start, "malformed",
        "Markdown did not read this claim as a link: it is an HTML link; write it as [text](#target \"= formula\")");
  } else if (is_among(name, "alt title aria-label")) {
    g_array_append_val(reading->tooltips, value);
    return true;
  } else if (is_among(name, "id name")) {
    fb_add_anchor(reading, "", value);
  } else if (is_among(name, "srcset")) {
    add_images(self, value, source_in_set());
  } else if (is_among(name, "style")) {
    add_images(self, value, source_in_style());
  } else if (is_among(element, SHOWING_TAGS) && is_among(name, "src poster data href xlink:href")) {
    add_image(self, value);
  } else if (is_among(name, "href src")) {
    fb_add_link(reading, value.start, text);
  }
  return false;
}

static void read_attributes(const fragment *self, const char *element, const fb_match *whole) {
  size_t understood = whole->start;
  g_autoptr(GArray) found = fb_find_matches(attribute(), self->html, whole->groups[TAG_NAME].end, whole->end);
  FB_EACH_IN(match, fb_match, found) {
    if (!read_attribute(self, element, match)) continue;

    // A claim that was written in an alt text must still come to light.
    fb_mark_bytes(self->reading, understood, match->groups[CONTENT].start, FB_UNDERSTOOD);
    understood = match->groups[CONTENT].end;
  }
  fb_mark_bytes(self->reading, understood, whole->end, FB_UNDERSTOOD);
}

static void count_tag(int *depth, bool closes) { *depth = closes ? MAX(*depth - 1, 0) : *depth + 1; }

// Skips to the end of a comment, a script or the like, in which nothing is a claim.
static size_t skip_to(const fragment *self, size_t at, const char *opener, const char *closer) {
  const size_t length = strlen(closer);
  size_t end = at;
  while (end + length <= self->end && g_ascii_strncasecmp(self->html + end, closer, length) != 0) end++;

  if (end + length > self->end) {
    fb_add_flaw(self->reading, at, "malformed", "this <%s is never closed, and hides what follows it", opener);
    end = self->end;
  }
  fb_mark_bytes(self->reading, at, end, FB_UNDERSTOOD);
  return end;
}

static size_t read_tag(const fragment *self, const fb_match *match) {
  const fb_reading *reading = self->reading;
  const bool closes = !fb_span_is_empty(match->groups[SLASH]);
  g_autofree char *name = lower_case(self, match->groups[TAG_NAME]);

  if (is_among(name, "del")) count_tag(&self->open->deleted, closes);
  if (is_among(name, "s strike")) count_tag(&self->open->struck, closes);
  if (is_among(name, VERBATIM_TAGS)) count_tag(&self->open->verbatim, closes);
  if (is_among(name, "figcaption caption")) count_tag(&self->open->caption, closes);

  if (self->is_block && is_among(name, CELL_TAGS)) fb_start_block(reading, match->start, true);
  if (self->open->caption) fb_open_block(reading)->caption = true;

  if (is_among(name, "sup") && !closes) fb_add_stand_in(reading, "^", match->start, self->role);
  if (is_among(name, "br p div hr")) fb_add_stand_in(reading, " ", match->start, self->role);

  read_attributes(self, name, match);
  if (closes || !self->is_block || !is_among(name, HIDDEN_TAGS)) return match->end;

  g_autofree char *closer = g_strconcat("</", name, NULL);
  return skip_to(self, match->start, name, closer);
}

// Reads one tag, comment, entity or byte of text, and returns its end.
static size_t read_token(const fragment *self, size_t at) {
  const fb_reading *reading = self->reading;
  const char *text = self->html + at;
  const fb_role role = self->open->verbatim && self->role != FB_CLAIMED ? FB_CODE : self->role;
  fb_match match;

  if (strncmp(text, "<!--", 4) == 0) return skip_to(self, at, "!--", "-->") + strlen("-->");
  if (*text == '<' && fb_find_match(tag(), self->html, at, self->end, &match)) return read_tag(self, &match);

  if (*text == '&' && fb_find_match(entity(), self->html, at, self->end, &match)) {
    fb_add_entity(reading, (fb_span){.start = at, .end = match.end}, role);
    return match.end;
  }

  if (*text == ' ') fb_add_stand_in(reading, " ", at, role);
  else fb_add_source(reading, (fb_span){.start = at, .end = at + 1}, role);
  fb_mark_bytes(reading, at, at + 1, role == FB_CODE ? FB_UNDERSTOOD : FB_IN_HTML);
  return at + 1;
}

void fb_read_html(const fb_reading *reading, const char *html, fb_span span, fb_role role, bool is_block,
                  fb_open_tags *open) {
  const fragment self = {
      .reading = reading, .html = html, .end = span.end, .role = role, .is_block = is_block, .open = open};
  for (size_t at = span.start; at < span.end;) at = read_token(&self, at);
}
