#include "kit/claims/report.h"

#include "kit/claims/exhibits.h"
#include "kit/claims/links.h"
#include "kit/claims/result_blocks.h"
#include "kit/claims/uncovered.h"

static void choose_study(fb_review *review, const fb_project *project, const fb_study *given) {
  const fb_notebook *notebook = review->notebook;
  if (given && !notebook->study) {
    review->study = given;
    return;
  }

  g_autoptr(GError) error = NULL;
  g_autofree char *name = fb_notebook_study_name(notebook);
  review->study = fb_study_find(project, name, &error);

  // A file's name need not be a study's, but one in the front matter must. Only the file that names it reports that.
  if (error && notebook->study_offset) fb_review_add(review, notebook->study_offset, "study", g_strdup(error->message));
}

static void plan_claim(fb_review *review, fb_binder *binder, const fb_claim *claim) {
  fb_finding *finding = fb_review_add(review, claim->offset, claim->struck ? "retraction" : "claim", NULL);
  finding->claim = claim;

  g_autofree char *text = g_strstrip(g_strdup(claim->formula));
  if (fb_same_name(text, "given")) {
    finding->kind = "given";
    return;
  }

  g_autoptr(GError) error = NULL;
  finding->formula = fb_formula_parse(text, &error);
  if (finding->formula) fb_bind(binder, finding->formula, review->study, &error);
  else g_prefix_error(&error, "cannot read the formula: ");

  if (error) finding->verdict.problem = g_strdup(error->message);
}

static void judge_claims(const fb_review *review) {
  FB_EACH_IN(finding, fb_finding, review->findings) {
    fb_verdict *verdict = &finding->verdict;
    if (!finding->formula || verdict->problem) continue;

    *verdict = fb_judge(review->notebook, finding->claim, finding->formula);
  }
}

fb_batch *fb_foresee_claims(fb_store *store, const GPtrArray *notebooks) {
  fb_batch *batch = fb_batch_new(store);
  fb_binder *binder = fb_binder_new(store, batch, NULL);

  for (guint i = 0; i < notebooks->len; i++) {
    const fb_notebook *notebook = notebooks->pdata[i];
    g_autofree char *name = fb_notebook_study_name(notebook);
    const fb_study *study = fb_study_find(fb_store_project(store), name, NULL);

    FB_EACH_IN(claim, fb_claim, notebook->claims) {
      g_autoptr(fb_formula) formula = fb_formula_parse(claim->formula, NULL);
      if (formula) fb_bind(binder, formula, study, NULL);
    }
  }

  fb_binder_free(binder);
  return batch;
}

static fb_report *new_report(fb_store *store, const GPtrArray *notebooks, char *const *controls) {
  fb_report *report = g_new(fb_report, 1);
  report->reviews = g_array_new(FALSE, FALSE, sizeof(fb_review));
  report->batch = fb_batch_new(store);
  report->binder = fb_binder_new(store, report->batch, controls);

  for (guint i = 0; i < notebooks->len; i++) {
    const fb_review review = fb_review_of(notebooks->pdata[i]);
    g_array_append_val(report->reviews, review);
  }
  return report;
}

fb_report *fb_verify(fb_store *store, const GPtrArray *notebooks, fb_verify_options options) {
  fb_report *report = new_report(store, notebooks, options.controls);
  g_autoptr(fb_exhibits) exhibits = fb_exhibits_new(store, report->batch);
  g_autoptr(fb_pages) pages = fb_pages_new(notebooks);

  FB_EACH_IN(review, fb_review, report->reviews) {
    choose_study(review, fb_store_project(store), options.study);
    FB_EACH_IN(flaw, fb_flaw, review->notebook->flaws)
      fb_review_add(review, flaw->offset, flaw->kind, g_strdup(flaw->reason));
    FB_EACH_IN(claim, fb_claim, review->notebook->claims) plan_claim(review, report->binder, claim);

    fb_find_uncovered(review, fb_binder_lexicon(report->binder, review->study), options.strict);
    fb_check_links(review, pages);
    fb_exhibits_plan(exhibits, review);
  }

  fb_binder_run(report->binder);

  fb_exhibits_check(exhibits);
  FB_EACH_IN(review, fb_review, report->reviews) {
    judge_claims(review);
    fb_check_result_blocks(review, store);
    fb_review_place(review);
  }
  return report;
}

void fb_report_free(fb_report *report) {
  FB_EACH_IN(review, fb_review, report->reviews) fb_review_clear(review);
  g_array_unref(report->reviews);
  fb_binder_free(report->binder);
  fb_batch_free(report->batch);
  g_free(report);
}

size_t fb_report_count(const fb_report *report, const char *kind, bool failing) {
  size_t count = 0;
  FB_EACH_IN(review, fb_review, report->reviews)
    FB_EACH_IN(finding, fb_finding, review->findings) {
      const bool is_of_kind = !kind || g_str_equal(finding->kind, kind);
      if (is_of_kind && (!failing || finding->verdict.problem)) count++;
    }
  return count;
}
