// The blobs through one bloom. The model has none: they are found by labelling each frame, and followed by
// their overlap with the frame before.
#include "studies/ripple/questions.h"

constexpr int GROWTH_FRAMES = 40;
constexpr int SPECK = 4; // a region of fewer samples than this is a frayed tip, not a blob
#define SLIVER 3.0       // length over width

typedef struct {
  ripple_moments ink;
  int source;
  bool bridges;    // it holds ink of two sources
  uint32_t parent; // a blob that it overlaps in the frame before
  uint32_t heir;   // and in the frame after
  bool merged;     // it has several parents
  bool pinched;    // or several heirs
} blob;

typedef struct {
  ripple_survey survey;
  blob *blobs; // by label
  size_t regions;
  ripple_moments sources[RIPPLE_MOST_SOURCES];
} frame;

static frame *new_frame(fb_run *run) {
  frame *self = fb_alloc(run, 1, sizeof *self);
  self->survey = ripple_survey_new(run);
  self->blobs = fb_alloc(run, self->survey.count / 2 + 2, sizeof(blob));
  return self;
}

static void add_ink(frame *self, size_t sample) {
  const size_t row = sample / self->survey.side;
  const size_t column = sample % self->survey.side;
  const int source = self->survey.sources[sample];
  blob *owner = &self->blobs[self->survey.labels[sample]];

  if (owner->ink.count > 0 && owner->source != source) owner->bridges = true;
  owner->source = source;
  ripple_add_sample(&owner->ink, (double)column, (double)row);
  ripple_add_sample(&self->sources[source], (double)column, (double)row);
}

static void take(frame *self, ripple_shape shape) {
  const ripple_survey *survey = &self->survey;
  ripple_survey_take(survey, shape);
  ripple_survey_mend(survey, shape);
  self->regions = ripple_survey_label(survey);

  memset(self->blobs, 0, (self->regions + 1) * sizeof *self->blobs);
  memset(self->sources, 0, sizeof self->sources);
  for (size_t i = ripple_next_ink(survey, 0); i < survey->count; i = ripple_next_ink(survey, i + 1)) add_ink(self, i);
}

static frame *resting_frame(fb_run *run) {
  frame *self = new_frame(run);
  take(self, ripple_shape_at(run, 0));
  return self;
}

static bool is_lit(const frame *self, int source) { return self->sources[source].count > 0; }

// In square pitches.
static double sample_area(fb_run *run, const frame *self) {
  const ripple_params *params = fb_params(run);
  return pow(self->survey.step / params->pitch, 2);
}

static double ink_area(fb_run *run, const frame *self) {
  double samples = 0;
  for (size_t label = 1; label <= self->regions; label++) samples += self->blobs[label].ink.count;
  return samples * sample_area(run, self);
}

// How widely the blobs that were there at rest are scattered, against their places in the lattice. Turning the
// picture leaves this as it is, and zooming does not.
static double apparent_pitch(fb_run *run, const frame *now, const frame *rest) {
  const ripple_params *params = fb_params(run);
  const int columns = 2 * params->grid_nx + 1;
  ripple_moments seen = {0};
  ripple_moments places = {0};

  for (int source = 0; source < RIPPLE_MOST_SOURCES; source++) {
    if (!is_lit(rest, source) || !is_lit(now, source)) continue;

    const ripple_moments ink = now->sources[source];
    const int row = source / columns;
    ripple_add_sample(&seen, ink.x / ink.count, ink.y / ink.count);
    ripple_add_sample(&places, source % columns, row);
  }

  if (places.count < 2) return NAN;
  return now->survey.step * sqrt(ripple_ellipse_of(seen).scatter / ripple_ellipse_of(places).scatter);
}

void ripple_growth(fb_run *run, fb_table *table) {
  fb_run *bloom = ripple_lasting(run, 1);
  const frame *rest = resting_frame(bloom);
  frame *now = new_frame(run);

  for (int i = 0; i <= GROWTH_FRAMES; i++) {
    const double blooms = (double)i / GROWTH_FRAMES;
    take(now, ripple_shape_at(bloom, blooms));

    const ripple_growth_row row = {
        .t = ripple_seconds(run, blooms),
        .ink = ink_area(run, now),
        .pitch = apparent_pitch(run, now, rest),
    };
    fb_add_row(table, row);
  }
}

typedef struct {
  double merges;
  double pinches;
  ripple_moments piece; // the largest that was pinched off
} events;

static void note_overlap(events *found, const frame *before, uint32_t old_label, const frame *now, uint32_t label) {
  blob *parent = &before->blobs[old_label];
  blob *heir = &now->blobs[label];
  if (parent->ink.count < SPECK || heir->ink.count < SPECK) return;

  if (!heir->parent) heir->parent = old_label;
  if (!parent->heir) parent->heir = label;

  if (heir->parent != old_label && !heir->merged) {
    heir->merged = true;
    found->merges++;
  }

  if (parent->heir != label && !parent->pinched) {
    const ripple_moments other = now->blobs[parent->heir].ink;
    const ripple_moments smaller = other.count < heir->ink.count ? other : heir->ink;
    parent->pinched = true;
    found->pinches++;
    if (smaller.count > found->piece.count) found->piece = smaller;
  }
}

// An overlap counts only where both frames show the same source, or a fast blob would seem to join the next.
static events compare(const frame *before, const frame *now) {
  const ripple_survey was = before->survey;
  const ripple_survey is = now->survey;
  events found = {0};

  for (size_t i = ripple_next_ink(&is, 0); i < is.count; i = ripple_next_ink(&is, i + 1))
    if (was.ink[i] && was.sources[i] == is.sources[i]) note_overlap(&found, before, was.labels[i], now, is.labels[i]);
  return found;
}

static void count_blobs(ripple_census_row *row, const frame *now, const frame *rest) {
  for (size_t label = 1; label <= now->regions; label++) {
    const blob *each = &now->blobs[label];
    if (each->ink.count < SPECK) continue;

    const bool sliver = !each->bridges && ripple_ellipse_of(each->ink).elongation > SLIVER;
    row->blobs++;
    row->bridges += each->bridges;
    row->slivers += sliver;
    row->rim_slivers += sliver && !is_lit(rest, each->source);
  }
}

static void enter_events(fb_run *run, ripple_census_row *row, const frame *now, events found) {
  row->merges = found.merges;
  row->pinches = found.pinches;
  row->blobs_at_merge = found.merges > 0 ? row->blobs : NAN;
  row->blobs_at_pinch = found.pinches > 0 ? row->blobs : NAN;

  row->piece = found.piece.count * sample_area(run, now);
  row->piece_x = ripple_survey_place(&now->survey, found.piece.x / found.piece.count);
  row->piece_y = ripple_survey_place(&now->survey, found.piece.y / found.piece.count);
}

void ripple_census(fb_run *run, fb_table *table) {
  fb_run *bloom = ripple_lasting(run, 1);
  const frame *rest = resting_frame(bloom);
  frame *frames[] = {new_frame(run), new_frame(run)};

  for (int i = 0; i <= RIPPLE_CENSUS_FRAMES; i++) {
    const double blooms = (double)i / RIPPLE_CENSUS_FRAMES;
    const frame *before = frames[1 - i % 2];
    frame *now = frames[i % 2];
    take(now, ripple_shape_at(bloom, blooms));

    ripple_census_row row = {
        .t = ripple_seconds(run, blooms),
        .ink = ink_area(run, now),
        .pitch = apparent_pitch(run, now, rest),
    };
    count_blobs(&row, now, rest);
    enter_events(run, &row, now, compare(before, now));
    fb_add_row(table, row);
  }
}
