#include "kit/publish/document.h"

#include "kit/publish/pandoc.h"

char *fb_document_name(const char *path, const char *folder) {
  const bool is_inside = g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
  g_autofree char *file = is_inside ? g_strdup(path + strlen(folder) + 1) : g_path_get_basename(path);
  char *name = g_utf8_make_valid(file, -1);
  char *dot = strrchr(name, '.');
  if (dot && !strchr(dot, '/')) *dot = '\0';
  return name;
}

const char *fb_document_setting(const fb_document *document, const char *key) {
  return fb_json_string(json_object_get(document->outline, "settings"), key);
}

// Whether a line holds the text as a whole word, outside backticks that are not those of $`maths`$.
static bool holds_in_prose(const char *line, const char *text) {
  bool in_code = false;
  bool in_maths = false;
  const size_t length = strlen(text);
  for (const char *at = line; *at; at++) {
    const bool starts_here = !in_code && strncmp(at, text, length) == 0;
    const bool runs_on = starts_here && g_ascii_isalnum(text[length - 1]) && g_ascii_isalnum(at[length]);
    const bool runs_back = at > line && g_ascii_isalnum(*text) && g_ascii_isalnum(at[-1]);
    if (starts_here && !runs_on && !runs_back) return true;

    if (*at != '`') continue;
    if (in_maths) in_maths = false;
    else if (!in_code && at > line && at[-1] == '$') in_maths = true;
    else in_code = !in_code;
  }
  return false;
}

// Zero if the text is nowhere.
static size_t line_holding(const char *source, const char *text) {
  g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", source, 0, 0);
  bool in_fence = false;
  bool in_code = false;
  for (size_t i = 0; *text && lines[i]; i++) {
    const char *start = lines[i] + strspn(lines[i], " \t>");
    if (g_str_has_prefix(start, "```") || g_str_has_prefix(start, "~~~")) {
      in_fence = !in_fence;
      in_code = in_fence && !strstr(start, "math");
      if (!in_code && strstr(start, text)) return i + 1;
    } else if (!in_code && holds_in_prose(lines[i], text)) {
      return i + 1;
    }
  }
  return 0;
}

static size_t line_near(const fb_document *document, const char *near) {
  const char *source = document->review->notebook->text;
  g_autofree char *unescaped = g_uri_unescape_string(near, NULL); // pandoc escapes the spaces of an address
  g_autofree char *first_line = g_strndup(near, strcspn(near, "\n"));

  size_t line = line_holding(source, first_line);
  if (!line && unescaped) line = line_holding(source, unescaped);
  return MAX(line, 1);
}

// Takes over the message.
static void add_remark(fb_document *document, size_t line, char *message, bool is_notice) {
  guint place = 0;
  FB_EACH_IN(remark, fb_remark, document->remarks) {
    if (remark->line == line && g_str_equal(remark->message, message)) {
      g_free(message);
      return;
    }
    place += remark->line <= line;
  }
  const fb_remark remark = {.line = line, .message = message, .is_notice = is_notice};
  g_array_insert_val(document->remarks, place, remark);
}

void fb_document_problem(fb_document *document, const char *near, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_remark(document, line_near(document, near), g_strdup_vprintf(format, arguments), false);
  va_end(arguments);
}

void fb_document_notice(fb_document *document, const char *near, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_remark(document, line_near(document, near), g_strdup_vprintf(format, arguments), true);
  va_end(arguments);
}

static void add_listed(fb_document *document, json_t *remarks, bool are_notices) {
  size_t index;
  json_t *remark;
  json_array_foreach(remarks, index, remark) {
    size_t line = (size_t)json_integer_value(json_object_get(remark, "line"));
    if (!line) line = line_near(document, fb_json_string(remark, "near"));
    add_remark(document, line, g_strdup(fb_json_string(remark, "message")), are_notices);
  }
}

void fb_document_add_remarks(fb_document *document, json_t *report) {
  add_listed(document, json_object_get(report, "problems"), false);
  add_listed(document, json_object_get(report, "notices"), true);
}

char *fb_formula_key(const char *formula) {
  GString *key = g_string_new(NULL);
  for (const char *at = formula; *at; at++)
    if (!g_ascii_isspace(*at)) g_string_append_c(key, *at);
  g_string_replace(key, "\u00a0", "", 0);
  return g_string_free(key, FALSE);
}

// What must be the same in the claim that was checked and the claim that is shown: the formula, whether it is struck
// through, and the digits of its text.
static char *identity_of(const char *formula, bool struck, const char *text, size_t length) {
  g_autofree char *key = fb_formula_key(formula);
  GString *identity = g_string_new(struck ? "struck " : "");
  for (size_t i = 0; i < length; i++)
    if (g_ascii_isdigit(text[i])) g_string_append_c(identity, text[i]);
  g_string_append_printf(identity, " %s", key);
  return g_string_free(identity, FALSE);
}

static void free_queue(void *queue) { g_queue_free(queue); }

// The findings of the claims that were checked, as a queue for each identity.
static GHashTable *checked_claims(const fb_review *review) {
  GHashTable *checked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_queue);
  FB_EACH_IN(finding, fb_finding, review->findings) {
    const fb_claim *claim = finding->claim;
    if (!claim) continue;
    const char *text = review->notebook->plain->str + claim->start;
    g_autofree char *identity = identity_of(claim->formula, claim->struck, text, claim->end - claim->start);
    if (!g_hash_table_contains(checked, identity)) g_hash_table_insert(checked, g_strdup(identity), g_queue_new());
    g_queue_push_tail(g_hash_table_lookup(checked, identity), finding);
  }
  return checked;
}

static void match_claims(fb_document *document) {
  g_autoptr(GHashTable) checked = checked_claims(document->review);
  g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);

  size_t index;
  json_t *claim;
  json_array_foreach(json_object_get(document->outline, "claims"), index, claim) {
    const char *formula = fb_json_string(claim, "formula");
    const char *text = fb_json_string(claim, "text");
    g_autofree char *identity =
        identity_of(formula, json_is_true(json_object_get(claim, "struck")), text, strlen(text));

    // The last of a queue stays in it, since a footnote can be shown twice.
    GQueue *queue = g_hash_table_lookup(checked, identity);
    fb_finding *finding = queue ? g_queue_peek_head(queue) : NULL;
    if (queue && queue->length > 1) g_queue_pop_head(queue);
    g_ptr_array_add(document->claims, finding);

    if (finding) g_hash_table_add(shown, finding);
    else
      fb_document_problem(document, formula, "the page would show the claim '%s', which was not checked as it is shown",
                          text);
  }

  FB_EACH_IN(finding, fb_finding, document->review->findings) {
    if (!finding->claim || g_hash_table_contains(shown, finding)) continue;
    const char *reason = "this claim was checked, but the page would not show it so; look at the Markdown around it";
    add_remark(document, finding->line, g_strdup(reason), false);
  }
}

static void typeset_equations(fb_store *store, fb_document *document) {
  json_t *equations = json_object_get(document->outline, "equations");
  document->equations = fb_typeset_equations(store, equations, &document->error);

  size_t index;
  json_t *result;
  json_array_foreach(document->equations, index, result) {
    const char *problem = fb_json_string(result, "problem");
    const char *near = fb_json_string(json_array_get(equations, index), "near");
    if (*problem) fb_document_problem(document, near, "this equation will not typeset: %s", problem);
  }
}

typedef struct {
  fb_store *store;
  GArray *documents;
  unsigned targets;
} reading;

static void read_document(void *context, size_t index) {
  const reading *self = context;
  fb_document *document = &g_array_index(self->documents, fb_document, index);
  g_autoptr(json_t) request = fb_pandoc_request(document->review->notebook, document->name, self->targets);
  document->outline = fb_pandoc_outline(self->store, request, &document->error);
  if (!document->outline) return;

  fb_document_add_remarks(document, document->outline);
  match_claims(document);
  typeset_equations(self->store, document);
}

static void clear_document(void *memory) {
  fb_document *document = memory;
  FB_EACH_IN(remark, fb_remark, document->remarks) g_free(remark->message);
  g_array_unref(document->remarks);
  g_ptr_array_unref(document->claims);
  json_decref(document->equations);
  json_decref(document->outline);
  g_free(document->name);
  g_clear_error(&document->error);
}

bool fb_documents_succeeded(GArray *documents, GError **error) {
  FB_EACH_IN(document, fb_document, documents)
    if (document->error) return fb_error(error, "%s: %s", document->review->notebook->path, document->error->message);
  return true;
}

GArray *fb_documents_read(fb_store *store, const fb_report *report, const char *folder, unsigned targets,
                          GError **error) {
  g_autoptr(GArray) documents = g_array_new(FALSE, FALSE, sizeof(fb_document));
  g_array_set_clear_func(documents, clear_document);

  FB_EACH_IN(review, fb_review, report->reviews) {
    g_autofree char *name = fb_document_name(review->notebook->path, folder);
    FB_EACH_IN(other, fb_document, documents) {
      if (!g_str_equal(other->name, name)) continue;
      fb_set_error(error, "%s and %s would be published under one name; rename one", other->review->notebook->path,
                   review->notebook->path);
      return NULL;
    }
    const fb_document document = {.review = review,
                                  .name = g_steal_pointer(&name),
                                  .claims = g_ptr_array_new(),
                                  .remarks = g_array_new(FALSE, FALSE, sizeof(fb_remark))};
    g_array_append_val(documents, document);
  }

  fb_threads *threads = fb_store_threads(store);
  threads->each(threads, documents->len, read_document,
                &(reading){.store = store, .documents = documents, .targets = targets});
  return fb_documents_succeeded(documents, error) ? g_steal_pointer(&documents) : NULL;
}

bool fb_document_is_sound(const fb_document *document) {
  FB_EACH_IN(remark, fb_remark, document->remarks)
    if (!remark->is_notice) return false;
  return !document->error;
}

size_t fb_documents_problem_count(const GArray *documents) {
  size_t count = 0;
  FB_EACH_IN(document, fb_document, documents)
    FB_EACH_IN(remark, fb_remark, document->remarks) count += !remark->is_notice;
  return count;
}

char *fb_documents_remarks(const GArray *documents) {
  GString *text = g_string_new(NULL);
  FB_EACH_IN(document, fb_document, documents)
    FB_EACH_IN(remark, fb_remark, document->remarks)
      g_string_append_printf(text, "%s:%zu: %s: %s\n", document->review->notebook->path, remark->line,
                             remark->is_notice ? "note" : "error", remark->message);
  return g_string_free(text, FALSE);
}
