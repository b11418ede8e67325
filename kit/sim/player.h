// What a window or a page shows and its user changes, with no window in it: the run, its twin under a control, and
// the passing of time. Every change becomes part of the run, so that it can be replayed.
#pragma once

#include "kit/sim/side.h"

// Owns its sides and its specs.
typedef struct {
  fb_threads *threads;
  const fb_background *background; // may be set at any time, to take slow steps elsewhere
  fb_spec *opening;                // the run as it was opened, which resets go back to
  fb_spec *configured;             // that run under the user's settings and toggled scripts, which a restart plays
  fb_side *run;
  fb_side *twin;              // or NULL
  const fb_control *compared; // the twin's control

  int64_t target;   // the tick that is wanted; the sides may be on their way
  int64_t furthest; // the end of what has happened: before it, the player is replaying
  int64_t stop_at;  // pauses on reaching this tick, if it is positive
  double speed;     // against the clock's own rate of play
  double owed;      // the part of a tick that has come due
  bool paused;
  bool still; // a change applies to the whole run, so that it shows with no time passing

  fb_hands hands; // the user's, now; `actions` are the held ones
} fb_player;

// With `replay`, the run has already happened to its end, and stops there.
fb_player *fb_player_new(const fb_spec *spec, fb_threads *threads, bool replay, fb_fault **error);

// The same for a side that exists already, which it takes over. It opens wherever that side stands.
fb_player *fb_player_of(fb_side *run, bool replay);
void fb_player_free(fb_player *player);

double fb_player_rate(const fb_player *player); // ticks in a second of play, at normal speed

// Lets real time pass, and steps for at most `budget` seconds. An error pauses the player on the last good tick.
bool fb_player_advance(fb_player *player, double elapsed, double budget, fb_fault **error);
bool fb_player_seeking(const fb_player *player);
void fb_player_seek(fb_player *player, int64_t tick);
bool fb_player_settle(fb_player *player, double budget, fb_fault **error); // goes on with a seek; no time passes

// The parameters at the tick that is wanted. Valid until a side is next asked for its own.
const void *fb_player_params(fb_player *player);

// A press or an action takes over a replay, and drops the later inputs. A hovering pointer or a change does not.
void fb_player_point(fb_player *player, double x, double y, bool present, bool pressed);
void fb_player_act(fb_player *player, int action, bool down);
void fb_player_add_input(fb_player *player, fb_input input); // at the tick that is wanted

bool fb_player_compare(fb_player *player, const fb_control *control, fb_fault **error); // NULL ends it

// The run up to now, which keeps any later inputs. The caller frees it.
fb_spec *fb_player_recording(const fb_player *player);

// Parameters, controls and keys. See player_settings.c.

// Changes every parameter that differs: live ones from now on, others by stepping the run again from zero.
bool fb_player_change(fb_player *player, const void *params, fb_fault **error);
bool fb_player_set(fb_player *player, const fb_param *row, const char *value, fb_fault **error);

// Like fb_player_seek, but the user's later changes move back to that tick, so that their settings stay as they are.
void fb_player_scrub(fb_player *player, int64_t tick);

// Goes to tick zero of `configured`, which has none of the user's pointer or actions.
bool fb_player_restart(fb_player *player, fb_fault **error);

// The parameters that toggling `control` would give, with the control's script for inputs. The caller frees it.
fb_spec *fb_player_preview_toggle(fb_player *player, const fb_control *control);

bool fb_player_has_control(fb_player *player, const fb_control *control);
bool fb_player_toggle(fb_player *player, const fb_control *control, fb_fault **error);

// Presses or releases one of the study's own keys.
bool fb_player_use_key(fb_player *player, const fb_key *key, bool down, fb_fault **error);
