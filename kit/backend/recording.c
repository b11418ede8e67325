#include "kit/backend/recording.h"

#include "kit/sim/activity.h"

constexpr double MAX_SERIES_BYTES = 8e9;

size_t fb_count_series(const fb_study *study) {
  size_t count = 0;
  FB_EACH(def, study->series) count++;
  return count;
}

static size_t count_samples(const fb_spec *spec) { return (size_t)spec->ticks + 1; }

static int64_t get_row_ticks(const fb_spec *spec, const fb_trace_def *trace) {
  return trace->every > 0 ? trace->every : MAX(fb_spec_tick(spec, trace->interval), 1);
}

static size_t count_rows(const fb_spec *spec, const fb_trace_def *trace, int64_t tick) {
  return (size_t)(tick / get_row_ticks(spec, trace)) + 1;
}

// How many values lie before `last`, or in all if it is NULL.
static size_t get_trace_offset(const fb_spec *spec, const fb_trace_def *last) {
  size_t offset = 0;
  FB_EACH(trace, spec->study->traces) {
    if (trace == last) break;
    offset += count_rows(spec, trace, spec->ticks) * trace->width(spec->params);
  }
  return offset;
}

size_t fb_get_trace_bytes(const fb_spec *spec) { return get_trace_offset(spec, NULL) * sizeof(float); }

static size_t get_series_bytes(const fb_spec *spec) {
  return fb_count_series(spec->study) * count_samples(spec) * sizeof(double);
}

size_t fb_get_sample_bytes(const fb_recording *recording) {
  return get_series_bytes(recording->spec) + (recording->traces ? fb_get_trace_bytes(recording->spec) : 0);
}

const double *fb_get_series(const fb_recording *recording, const fb_series_def *series) {
  return recording->series + (size_t)(series - recording->spec->study->series) * count_samples(recording->spec);
}

fb_recorded_trace fb_get_trace(const fb_recording *recording, const fb_trace_def *trace) {
  const fb_spec *spec = recording->spec;
  return (fb_recorded_trace){.values = recording->traces + get_trace_offset(spec, trace),
                             .row_count = count_rows(spec, trace, spec->ticks),
                             .width = trace->width(spec->params),
                             .interval = fb_spec_time(spec, get_row_ticks(spec, trace))};
}

void fb_recording_free(fb_recording *recording) {
  if (!recording) return;
  fb_sim_free(recording->sim);
  g_free(recording->series);
  g_free(recording->traces);
  g_free(recording);
}

fb_recording *fb_recording_new(const fb_spec *spec, bool has_traces, GError **error) {
  if ((double)get_series_bytes(spec) > MAX_SERIES_BYTES) {
    fb_set_error(error, "the series of %zu ticks of %s would pass the limit of 8 GB; shorten the duration",
                 (size_t)spec->ticks, spec->study->name);
    return NULL;
  }

  g_autoptr(fb_recording) recording = g_new(fb_recording, 1);
  *recording = (fb_recording){.spec = spec,
                              .series = g_try_malloc(get_series_bytes(spec) + 1),
                              .traces = has_traces ? g_try_malloc0(fb_get_trace_bytes(spec) + 1) : NULL};
  if (recording->series && (recording->traces || !has_traces)) return g_steal_pointer(&recording);

  fb_set_error(error, "not enough memory to record %g %s of %s", fb_spec_duration(spec), fb_clock_of(spec->study).unit,
               spec->study->name);
  return NULL;
}

void fb_sample_present(fb_recording *recording) {
  const fb_spec *spec = recording->spec;
  const fb_moment now = fb_sim_now(recording->sim);
  const fb_activity activity = {.spec = spec, .kind = "series", .tick = now.tick};
  const fb_activity *outer = fb_enter_activity(&activity);

  double *samples = recording->series + now.tick;
  FB_EACH(def, spec->study->series)
    samples[(size_t)(def - spec->study->series) * count_samples(spec)] = def->sample(&now);

  FB_EACH(trace, recording->traces ? spec->study->traces : NULL) {
    if (now.tick % get_row_ticks(spec, trace)) continue;
    const size_t row = count_rows(spec, trace, now.tick) - 1;
    trace->sample(&now, recording->traces + get_trace_offset(spec, trace) + row * trace->width(spec->params));
  }

  fb_enter_activity(outer);
  recording->tick = now.tick;
}

// Serializing.

typedef struct {
  int64_t tick;
  uint64_t hash;
  double seconds;
  int64_t is_resumable;
} sample_header;

typedef void part_visitor(void *context, void *part, size_t size);

// Each series and trace, as far as it is filled.
static void visit_parts(const fb_recording *recording, part_visitor *visit, void *context) {
  const fb_spec *spec = recording->spec;
  for (size_t i = 0; i < fb_count_series(spec->study); i++)
    visit(context, recording->series + i * count_samples(spec), ((size_t)recording->tick + 1) * sizeof(double));

  FB_EACH(trace, recording->traces ? spec->study->traces : NULL)
    visit(context, recording->traces + get_trace_offset(spec, trace),
          count_rows(spec, trace, recording->tick) * trace->width(spec->params) * sizeof(float));
}

static void write_part(void *context, void *part, size_t size) {
  const fb_sink *sink = context;
  sink->write(sink->context, part, size);
}

void fb_write_samples(const fb_recording *recording, fb_sink sink) {
  sample_header header = {.tick = recording->tick,
                          .hash = recording->hash,
                          .seconds = recording->seconds,
                          .is_resumable = recording->is_resumable};
  write_part(&sink, &header, sizeof header);
  visit_parts(recording, write_part, &sink);
}

typedef struct {
  const char *bytes;
  size_t size, offset;
  bool is_truncated;
} byte_reader;

static void read_part(void *context, void *part, size_t size) {
  byte_reader *reader = context;
  reader->is_truncated |= size > reader->size - reader->offset;
  if (reader->is_truncated) return;

  memcpy(part, reader->bytes + reader->offset, size);
  reader->offset += size;
}

size_t fb_read_samples(fb_recording *recording, const char *bytes, size_t size) {
  byte_reader reader = {.bytes = bytes, .size = size};
  sample_header header = {.tick = -1};
  read_part(&reader, &header, sizeof header);
  if (header.tick < 0 || header.tick > recording->spec->ticks) return 0;

  recording->tick = header.tick;
  recording->hash = header.hash;
  recording->seconds = header.seconds;
  recording->is_resumable = header.is_resumable;
  visit_parts(recording, read_part, &reader);
  return reader.is_truncated ? 0 : reader.offset;
}

GBytes *fb_serialize_recording(const fb_recording *recording, size_t checkpoint_bytes) {
  GString *bytes = g_string_new(NULL);
  fb_write_samples(recording, fb_string_sink(bytes));
  fb_sim_write(recording->sim, checkpoint_bytes, fb_string_sink(bytes));
  return g_string_free_to_bytes(bytes);
}

bool fb_deserialize_recording(fb_recording *recording, GBytes *serialized, fb_threads *threads,
                              size_t checkpoint_bytes) {
  gsize size;
  const char *bytes = g_bytes_get_data(serialized, &size);
  const size_t offset = fb_read_samples(recording, bytes, size);

  fb_sim_free(recording->sim);
  recording->sim =
      offset ? fb_sim_read(recording->spec, threads, checkpoint_bytes, bytes + offset, size - offset) : NULL;
  if (recording->sim && fb_sim_snapshot(recording->sim)->tick != recording->tick)
    g_clear_pointer(&recording->sim, fb_sim_free);
  return recording->sim != NULL;
}
