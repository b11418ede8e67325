#include "kit/gl/encoders.h"

#include "kit/host/process.h"

// The colour space is set on the frames, since newer ffmpegs ignore the encoder's -color_primaries and -color_trc.
#define YUV                                                       \
  "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p," \
  "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
#define MP4 YUV "-movflags +faststart "
#define VP9 "-deadline realtime -cpu-used 6 -crf 32 -b:v 0"
#define PALETTE "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1"

// The best first.
static const fb_encoder encoders[] = {
    {.format = "mp4", .name = "libx264", .options = MP4 "-preset veryfast -crf 23", .for_browsers = true},
    {.format = "webm", .name = "libvpx-vp9", .options = YUV VP9, .for_browsers = true},
    {.format = "mp4", .name = "libopenh264", .options = MP4 "-b:v 4M", .for_browsers = true},
    {.format = "webm", .name = "libvpx", .options = YUV "-deadline realtime -crf 10 -b:v 4M", .for_browsers = true},
    {.format = "webm", .name = "libaom-av1", .options = YUV "-cpu-used 8 -crf 32 -b:v 0", .for_browsers = true},
    {.format = "mp4", .name = "mpeg4", .options = MP4 "-q:v 3"},
    {.format = "gif", .name = "gif", .options = PALETTE},
};

// A line for each, in which its name stands between spaces. The caller frees it.
static char *list_encoders(GError **error) {
  const char *const arguments[] = {"ffmpeg", "-hide_banner", "-encoders", NULL};
  const GSubprocessFlags pipes =
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
  g_autoptr(GSubprocess) ffmpeg = fb_process_start(arguments, "ffmpeg", pipes, error);
  if (!ffmpeg) return NULL;

  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  g_autoptr(GBytes) list = NULL;
  g_autoptr(GBytes) said = NULL;
  fb_process_converse(ffmpeg, nothing, &list, &said);
  if (g_subprocess_get_successful(ffmpeg) && g_bytes_get_size(list))
    return g_strndup(g_bytes_get_data(list, NULL), g_bytes_get_size(list));

  g_autofree char *complaint = fb_process_complaint(ffmpeg, said);
  fb_set_error(error, "ffmpeg did not list its encoders, and ended with %s", complaint);
  return NULL;
}

const fb_encoder *fb_choose_encoder(const char *format, GError **error) {
  g_autofree char *list = list_encoders(error);
  if (!list) return NULL;

  g_autoptr(GString) missing = g_string_new(NULL);
  for (const fb_encoder *encoder = encoders; encoder < encoders + G_N_ELEMENTS(encoders); encoder++) {
    const bool suits = format ? fb_same_name(format, encoder->format) : encoder->for_browsers;
    if (!suits) continue;

    g_autofree char *line = g_strdup_printf("^ V\\S+ %s ", encoder->name);
    if (g_regex_match_simple(line, list, G_REGEX_MULTILINE | G_REGEX_RAW, 0)) return encoder;
    g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", encoder->name);
  }

  fb_set_error(error, "this ffmpeg has no encoder for such a film; it would need one of: %s", missing->str);
  return NULL;
}
