#include "kit/publish/paper.h"

#include "kit/audit/range.h"
#include "kit/publish/pandoc.h"
#include "kit/publish/paper_plates.h"
#include "kit/publish/paper_tex.h"
#include "kit/publish/variants.h"

// One paper in the making. All its files are written to the scratch folder, which is all that TeX can see.
typedef struct {
  fb_store *store;
  fb_plotters *plotters;
  const fb_variation *audit; // NULL if there is no appendix
  fb_paper_options options;
  fb_output *output;
  fb_document *document;
  const char *scratch;
  char *stem, *plain_stem;
  GPtrArray *sources; // the addresses of the files that LaTeX needs
} paper;

static char *stem_of(const char *name) { return g_strdelimit(g_strdup(name), "/", '-'); }

// The same in letters that any TeX reads, for the bibliography and the folder of figures.
static char *plain_stem_of(const char *name) {
  g_autofree char *plain = g_strcanon(g_str_to_ascii(name, "C"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
  if (g_str_is_ascii(name) && *plain != '-') return g_steal_pointer(&plain);

  // Two names in other letters may come to the same in these.
  return g_strdup_printf("paper-%08x", g_str_hash(name));
}

void fb_paper_addresses(const char *name, GPtrArray *results, GPtrArray *others) {
  static const char *const endings[] = {".pdf", ".docx", ".tex", ".arxiv.tar.gz"};
  g_autofree char *stem = stem_of(name);
  g_autofree char *plain_stem = plain_stem_of(name);
  for (size_t i = 0; i < FB_COUNT(endings); i++) g_ptr_array_add(results, g_strconcat(stem, endings[i], NULL));

  g_ptr_array_add(others, g_strconcat(stem, ".bbl", NULL));
  g_ptr_array_add(others, g_strconcat(plain_stem, ".bib", NULL));
  g_ptr_array_add(others, g_strconcat(plain_stem, FB_PLATES_FOLDER, NULL));
}

static bool put(const paper *self, const char *address, GBytes *bytes, GError **error) {
  g_autofree char *path = g_build_filename(self->scratch, address, NULL);
  return bytes && fb_write_bytes(path, bytes, error);
}

static json_t *claims_of(const fb_document *document) {
  json_t *claims = json_object();
  FB_EACH_IN(finding, fb_finding, document->review->findings) {
    if (!finding->formula || !finding->verdict.measured) continue;
    g_autofree char *arguments = fb_claim_command(finding->formula);
    g_autofree char *command = arguments ? g_strconcat(fb_get_program_prefix(), arguments, NULL) : NULL;

    g_autofree char *key = fb_formula_key(finding->claim->formula);
    json_object_set_new(claims, key,
                        json_pack("{ss ss}", "measured", finding->verdict.measured, "command", command ? command : ""));
  }
  return claims;
}

// By the digits of a claim's text and its formula, since "2.1 s" and "under 3 s" of one formula fare differently.
static json_t *list_audit_ranges(const paper *self) {
  json_t *ranges = json_object();
  const fb_notebook *notebook = self->document->review->notebook;
  FB_EACH_IN(claim, fb_claim, notebook->claims) {
    g_autofree char *range = self->audit ? fb_describe_audit_range(fb_variation_find(self->audit, claim)) : NULL;
    if (!range) continue;

    g_autofree char *formula_key = fb_formula_key(claim->formula);
    g_autoptr(GString) key = g_string_new(claim->struck ? "struck " : "");
    for (size_t i = claim->start; i < claim->end; i++)
      if (g_ascii_isdigit(notebook->plain->str[i])) g_string_append_c(key, notebook->plain->str[i]);
    g_string_append_printf(key, " %s", formula_key);
    json_object_set_new(ranges, key->str, json_string(range));
  }
  return ranges;
}

static bool uses_natbib(const paper *self) {
  return fb_same_name(fb_document_setting(self->document, "cite-method"), "natbib");
}

// Runs a filter over the notebook as it is printed, and takes in what it remarks.
static json_t *run_filter(const paper *self, const char *filter, unsigned targets, const GArray *plates, json_t *more) {
  fb_document *document = self->document;
  json_t *images = json_object();
  if (plates) {
    FB_EACH_IN(image, fb_plate, plates) {
      const char *address = g_str_equal(filter, "word") ? image->for_word : image->for_latex;
      json_object_set_new(images, image->source, json_string(address));
    }
  }

  g_autoptr(json_t) request = fb_pandoc_request(document->review->notebook, document->name, targets);
  json_object_update_new(request, json_pack("{sb sb sb ss so so}", "printed", true, "appendix", self->options.appendix,
                                            "natbib", uses_natbib(self), "stem", self->plain_stem, "images", images,
                                            "claims", claims_of(document)));
  json_object_set_new(request, "audit_ranges", list_audit_ranges(self));
  if (more) json_object_update(request, more);

  json_t *report = fb_pandoc_run(request, filter, self->scratch, &document->error);
  fb_document_add_remarks(document, report);
  return report;
}

static bool put_text(const paper *self, const char *address, const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  return put(self, address, bytes, &self->document->error);
}

// A journal's classes and styles lie beside its template.
static bool take_journal(const paper *self, json_t *request) {
  GError **error = &self->document->error;
  g_autofree char *text = fb_read_text(self->options.journal, error);
  g_autofree char *folder = g_path_get_dirname(self->options.journal);
  g_autoptr(GDir) entries = text ? g_dir_open(folder, 0, error) : NULL;
  if (!entries) return false;
  if (!strstr(text, "$body$") || !strstr(text, "header-includes"))
    return fb_error(error, "the template %s needs $header-includes$ before \\begin{document}, and $body$ after it",
                    self->options.journal);

  json_object_set_new(request, "template", json_string(fb_after_bom(text)));
  json_object_set_new(request, "template_path", json_string(self->options.journal));
  for (const char *name; (name = g_dir_read_name(entries));) {
    if (!g_regex_match_simple("^\\w.*\\.(cls|sty|bst|clo|cfg|def|rtx|fd)$", name, 0, 0)) continue;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = fb_file_bytes(path, error);
    if (!put(self, name, bytes, error)) return false;
    g_ptr_array_add(self->sources, g_strdup(name));
  }
  return true;
}

// Publishes a file of the scratch folder. Its address is the paper's stem and then `ending`, or its own if that is
// NULL.
static bool publish(const paper *self, const char *file, const char *ending) {
  g_autofree char *path = g_build_filename(self->scratch, file, NULL);
  g_autofree char *address = ending ? g_strconcat(self->stem, ending, NULL) : g_strdup(file);
  g_autoptr(GBytes) bytes = fb_file_bytes(path, &self->document->error);
  if (bytes) fb_output_add(self->output, address, bytes);
  return bytes != NULL;
}

static int by_name(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

// arXiv has no LuaTeX, and its XeTeX cannot look a font up by name.
static bool check_arxiv_engine(fb_document *document) {
  const char *engine = fb_document_setting(document, "pdf-engine");
  if (!*engine || g_str_equal(engine, "pdflatex")) return true;
  fb_document_notice(
      document, "pdf-engine:", "there is no archive for arXiv, since that needs pdflatex and pdf-engine is %s", engine);
  return false;
}

// What arXiv asks for: the LaTeX, and all that it reads.
static bool publish_sources(const paper *self, bool has_bbl) {
  g_autoptr(GStrvBuilder) line = g_strv_builder_new();
  g_strv_builder_add_many(line, "tar", "--mtime=@946684800", "--owner=0", "--group=0", "--mode=644", "-czf",
                          "sources.tar.gz", FB_TEX_JOB ".tex", NULL);
  if (has_bbl) g_strv_builder_add(line, FB_TEX_JOB ".bbl");

  g_ptr_array_sort(self->sources, by_name);
  for (guint i = 0; i < self->sources->len; i++) {
    if (!publish(self, self->sources->pdata[i], NULL)) return false;
    g_strv_builder_add(line, self->sources->pdata[i]);
  }

  if (!publish(self, FB_TEX_JOB ".tex", ".tex") || (has_bbl && !publish(self, FB_TEX_JOB ".bbl", ".bbl"))) return false;
  if (!check_arxiv_engine(self->document)) return true;

  g_auto(GStrv) arguments = g_strv_builder_end(line);
  const fb_tool tar = {.arguments = (const char *const *)arguments, .goal = "paper", .folder = self->scratch};
  g_autoptr(GBytes) printed = fb_tool_run(tar, &self->document->error);
  return printed && publish(self, "sources.tar.gz", ".arxiv.tar.gz");
}

// NULL, with a problem or a notice, if there is none to run.
static const char *engine_of(fb_document *document) {
  const char *engine = fb_document_setting(document, "pdf-engine");
  if (!*engine) engine = "pdflatex";
  g_autofree char *hint = fb_format_install_hint("paper", "TeX Live");

  if (!g_strv_contains((const char *const[]){"pdflatex", "xelatex", "lualatex", NULL}, engine))
    fb_document_problem(document, "pdf-engine:", "pdf-engine is pdflatex, xelatex or lualatex, not '%s'", engine);
  else if (!fb_has_program(engine))
    fb_document_notice(document, "pdf-engine:", "there is no PDF, since %s is not installed; %s", engine,
                       g_str_equal(engine, "xelatex") ? "it is in the package texlive-xetex" : hint);
  else return engine;
  return NULL;
}

static bool make_latex(const paper *self, const GArray *plates) {
  g_autoptr(json_t) journal = json_object();
  g_autofree char *width = g_strdup_printf("%.0f", self->options.figure_width / FB_MM);
  if (self->options.journal && self->options.figure_width > 0)
    json_object_set_new(journal, "column_mm", json_string(width));
  if (self->options.journal && !take_journal(self, journal)) return false;
  g_autoptr(json_t) report = run_filter(self, "latex", FB_TARGET_PDF, plates, journal);
  const char *tex = fb_json_string(report, "tex");
  if (!fb_document_is_sound(self->document) || !put_text(self, FB_TEX_JOB ".tex", tex)) return false;

  const char *bib = fb_json_string(report, "bib");
  g_autofree char *bib_name = g_strconcat(self->plain_stem, ".bib", NULL);
  if (*bib && !put_text(self, bib_name, bib)) return false;
  if (*bib) g_ptr_array_add(self->sources, g_steal_pointer(&bib_name));

  const char *engine = engine_of(self->document);
  const bool has_bbl = engine && *bib && uses_natbib(self);
  if (engine && !(fb_tex_compile(self->document, self->scratch, engine, tex, has_bbl) &&
                  publish(self, FB_TEX_JOB ".pdf", ".pdf")))
    return false;
  return publish_sources(self, has_bbl);
}

static void make_word(const paper *self, const GArray *plates) {
  json_decref(run_filter(self, "word", FB_TARGET_DOCX, plates, NULL));
  if (fb_document_is_sound(self->document)) publish(self, "paper.docx", ".docx");
}

typedef struct {
  paper common;
  GArray *documents;
} press;

static void make_paper(void *context, size_t index) {
  const press *work = context;
  fb_document *document = &g_array_index(work->documents, fb_document, index);
  g_auto(fb_scratch) scratch = fb_scratch_new(&document->error);
  if (!scratch) return;

  g_autofree char *stem = stem_of(document->name);
  g_autofree char *plain_stem = plain_stem_of(document->name);
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
  paper self = work->common;
  self.document = document;
  self.scratch = scratch;
  self.stem = stem;
  self.plain_stem = plain_stem;
  self.sources = sources;

  // In print, an <img> is an image like any other, so the site's list would miss some.
  g_autoptr(json_t) outline = run_filter(&self, "page", FB_TARGET_PRINT, NULL, NULL);
  const fb_plate_job job = {.store = self.store,
                            .plotters = self.plotters,
                            .options = self.options,
                            .document = document,
                            .folder = scratch,
                            .stem = plain_stem};
  g_autoptr(GArray) plates = fb_plates_make(job, json_object_get(outline, "images"));
  FB_EACH_IN(plate, fb_plate, plates) g_ptr_array_add(sources, g_strdup(plate->for_latex));

  if (fb_document_is_sound(document) && make_latex(&self, plates) && self.options.docx) make_word(&self, plates);
}

bool fb_papers_make(fb_store *store, GArray *documents, fb_paper_options options, fb_output *output, GError **error) {
  if (fb_documents_problem_count(documents)) return true;

  g_autoptr(fb_plotters) plotters = fb_plotters_new();
  g_autoptr(fb_variation) audit = options.appendix ? fb_load_document_audits(store, documents) : NULL;
  press work = {.common = {.store = store, .plotters = plotters, .audit = audit, .options = options, .output = output},
                .documents = documents};
  fb_threads *threads = fb_store_threads(store);
  threads->each(threads, documents->len, make_paper, &work);
  return fb_documents_succeeded(documents, error);
}
