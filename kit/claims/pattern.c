#include "kit/claims/pattern.h"

static fb_span group_span(const GMatchInfo *info, int group) {
  int start = -1;
  int end = -1;
  if (group < g_match_info_get_match_count(info)) g_match_info_fetch_pos(info, group, &start, &end);
  if (start < 0) return (fb_span){0};
  return (fb_span){.start = (size_t)start, .end = (size_t)end};
}

static fb_match read_match(const GMatchInfo *info) {
  const fb_span whole = group_span(info, 0);
  fb_match match = {.start = whole.start, .end = whole.end};
  for (int group = 1; group <= FB_MOST_GROUPS; group++) match.groups[group] = group_span(info, group);
  return match;
}

bool fb_find_match(const GRegex *pattern, const char *text, size_t from, size_t to, fb_match *match) {
  g_autoptr(GMatchInfo) info = NULL;
  if (from > to || !g_regex_match_full(pattern, text, (gssize)to, (int)from, 0, &info, NULL)) return false;

  if (match) *match = read_match(info);
  return true;
}

GArray *fb_find_matches(const GRegex *pattern, const char *text, size_t from, size_t to) {
  GArray *matches = g_array_new(FALSE, FALSE, sizeof(fb_match));
  g_autoptr(GMatchInfo) info = NULL;
  g_regex_match_full(pattern, text, (gssize)to, (int)from, 0, &info, NULL);
  for (; g_match_info_matches(info); g_match_info_next(info, NULL)) {
    const fb_match match = read_match(info);
    g_array_append_val(matches, match);
  }
  return matches;
}

bool fb_span_is_empty(fb_span span) { return span.start == span.end; }

char *fb_span_text(const char *text, fb_span span) { return g_strndup(text + span.start, span.end - span.start); }
