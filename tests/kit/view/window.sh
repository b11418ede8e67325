# The real window under Xvfb, driven by xdotool.
. "$ROOT/tests/kit/view/driving.sh"

record_pendulum() { open_view pendulum pendulum --record run.json --renderer cairo "$@"; }

pointer_keys_and_panel_replay_to_the_same_hash() {
  start_display
  open_view fieldbook grass --record run.json
  for x in 200 400 600; do
    xdotool mousemove $x 400
    moves_on
  done

  xdotool key g c d # a gust, the comparison, and dynamics off
  moves_on
  xdotool key Tab question
  moves_on
  xdotool key Escape Tab p

  click_at 1100 589 # the wind's slider
  moves_on
  xdotool key q
  replays

  holds run.json '"pointer": ['
  holds run.json '"action": "gust"'
  holds run.json '"set": "dynamics", "value": "off"'
  holds run.json '"set": "wind_speed", "value": 8.5'
  test -s grass-1.png

  fieldbook measure run.json mean_tip
  fieldbook figures run.json --only short
  fieldbook render run.json -o a.png
}

# Asking how far the run has got saves it, so that file is removed: the next one must come from closing.
record_a_kick() {
  rm -f run.json
  record_pendulum
  moves_on
  xdotool key k
  moves_on
  rm run.json
}

every_way_of_closing_keeps_the_recording() {
  start_display
  for close in 'kill -INT $view' 'kill -TERM $view' 'kill -HUP $view' 'xdotool windowclose $window'; do
    record_a_kick
    eval "$close"
    replays
    holds run.json kick
  done

  record_a_kick
  kill $server
  wait $view || true
  pendulum run run.json | diff - out
  holds run.json kick
}

the_timeline_steps_scrubs_and_sleeps() {
  start_display
  record_pendulum --paused
  xdotool key period period period comma
  comes_to_tick 2

  click_timeline 50
  comes_to_tick 600
  falls_idle

  xdotool key space
  moves_on
  xdotool windowunmap $window
  falls_idle

  kill $view
  replays
}

closing_after_a_rewind_keeps_the_rest_and_a_seek_arrives_first() {
  start_display
  record_pendulum --paused
  falls_idle

  # While it is stopped, the keys gather within one frame.
  kill -STOP $view
  xdotool key Next k Next Next Home period q
  kill -CONT $view
  replays

  grep -qx 'ticks 1' out
  holds run.json '"tick": 120, "action": "kick"'
  holds err '--duration 1 plays'
}

a_text_is_typed_into_the_run() {
  start_display
  open_view fieldbook taro --record run.json --paused --renderer cairo
  falls_idle
  xdotool mousemove 1040 600 click --repeat 25 --delay 1 5 # the wheel, to the end of the settings
  falls_idle

  click_at 1040 682 # the field for the words
  xdotool type 'quiet @ 60,80'
  xdotool click 1 key ctrl+w # neither of which ends the typing
  xdotool type ' 200x500'
  xdotool key BackSpace KP_Enter q
  replays
  holds run.json '"words": "quiet @ 60,80 200x50"'
}

# With reduced motion nothing is drawn on the way to the resting picture, which is long for a large field.
a_still_can_be_saved_before_the_first_frame() {
  start_display
  open_view fieldbook grass --reduced-motion --set blades=1000000 --size 300x200
  xdotool key p q
  wait $view
  same "$(ffprobe -v error -show_entries stream=width,height -of csv=p=0 grass-1.png)" 300,200
}

# rests_as RUN [OPTIONS]: the open view comes to rest at the end of that run.
rests_as() {
  falls_idle
  close_view
  pendulum run "$@" | diff - out
}

a_figure_opens_its_run_and_reduced_motion_its_resting_picture() {
  pendulum figures pendulum --duration 0.5 --seed 3 --out here
  start_display
  open_view pendulum here/swing.svg --renderer cairo
  rests_as here/swing.svg

  open_view pendulum pendulum --reduced-motion --renderer cairo
  rests_as pendulum --duration 1
}

without_gl_it_carries_on_in_cairo_and_says_so() {
  start_display -extension GLX
  open_view fieldbook grass --record run.json --size 600x400
  moves_on
  xdotool key q
  replays
  holds err 'carrying on with cairo'

  refused 'OpenGL 3.3 is not available' fieldbook view grass --renderer gl
}

checksum_of_a_still() {
  rm -f grass-1.png
  xdotool key p
  eventually '[ -e grass-1.png ]'
  cksum < grass-1.png
}

a_watched_shader_reloads_and_a_broken_one_keeps_the_last_picture() {
  shader=kit/scene/backdrop.glsl
  mkdir -p kit/scene
  cp "$ROOT/$shader" $shader
  start_display
  open_view fieldbook grass --watch --paused --size 300x200 --renderer gl
  first=$(checksum_of_a_still)

  echo 'uniform sampler2D fb_backdrop; void main() { colour = vec4(1.0); }' > $shader
  eventually '[ "$(checksum_of_a_still)" != "$first" ]'
  second=$(checksum_of_a_still)

  printf '\n\nvoid main() { colour = nonsense; }\n' > $shader
  eventually 'grep -q "$shader:3: .*nonsense" err'
  same "$(checksum_of_a_still)" "$second"
  close_view
}
