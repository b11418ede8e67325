# The render command, with real ffmpeg.
probe() { ffprobe -v error -count_frames -show_entries stream=codec_name,width,height,nb_read_frames -of csv=p=0 "$1" 2>&1; }

# ffmpeg_without PATTERN: as a distribution builds it that leaves those encoders out.
ffmpeg_without() {
  fake ffmpeg "case \"\$*\" in
    *-encoders*) \$real \"\$@\" | grep -Ev ' ($1) ' ;;
    *) ! echo \"\$* \" | grep -Eq ' ($1) ' && exec \$real \"\$@\" ;;
  esac"
}

a_run_file_is_shown_at_its_end_and_a_still_may_lie_past_it() {
  pendulum run pendulum --duration 2.5 --save run.json
  pendulum render run.json -o end.png
  pendulum render pendulum --at 2.5 -o at.png
  cmp end.png at.png

  pendulum render pendulum --duration 1 --at 2.5 -o past.png
  cmp past.png at.png
}

without_egl_the_painting_stands_in() {
  fieldbook render grass -o cairo.png --size 90x60 --renderer cairo
  fieldbook render grass -o gl.png --size 90x60 --renderer gl
  never cmp -s gl.png cairo.png

  export __EGL_VENDOR_LIBRARY_FILENAMES=/none
  fieldbook render grass -o best.png --size 90x60
  cmp best.png cairo.png
  refused '--renderer cairo' fieldbook render grass -o x.png --renderer gl
}

films_have_their_frames_whatever_their_names() {
  pendulum render pendulum -o './-y %d:`x`.mp4' --from 1 --to 1.5 --fps 20 --size 101x60
  mv ./-y* a.mp4
  same "$(probe a.mp4)" h264,102,60,10

  pendulum render pendulum -o a.WEBM --duration 0.2 --size 100x60
  same "$(probe a.WEBM)" vp9,100,60,6

  for video in a.mp4 a.WEBM; do
    same "$(ffprobe -v error -show_entries stream=color_range,color_space,color_transfer,color_primaries -of csv=p=0 $video)" \
      tv,bt709,iec61966-2-1,bt709
  done

  pendulum render pendulum -o a.gif --to 0.4 --fps 10 --size 100x60
  same "$(probe a.gif)" gif,100,60,4
}

a_film_of_odd_size_has_no_border_and_a_gif_keeps_time() {
  pendulum render pendulum -o odd.mp4 --to 0.1 --size 101x61
  pendulum render pendulum -o even.mp4 --to 0.1 --size 102x62
  cmp odd.mp4 even.mp4

  pendulum render pendulum -o a.gif --to 1 --fps 50 --size 32x32
  same "$(ffprobe -v error -show_entries format=duration -of csv=p=0 a.gif)" 1.000000
  refused 'at most 50 frames a second' pendulum render pendulum -o a.gif --fps 60
}

an_ffmpeg_without_the_usual_encoders_uses_what_it_has() {
  ffmpeg_without 'libx264|libopenh264|libvpx-vp9'
  pendulum render pendulum -o a.mp4 --to 0.1 --size 64x64
  pendulum render pendulum -o a.webm --to 0.1 --size 64x64
  same "$(probe a.mp4) $(probe a.webm)" 'mpeg4,64,64,3 vp8,64,64,3'

  ffmpeg_without 'libx264|libopenh264|mpeg4'
  refused 'it would need one of: libx264, libopenh264, mpeg4' pendulum render pendulum -o b.mp4
}

a_film_that_fails_leaves_the_old_one() {
  pendulum render pendulum -o a.mp4 --to 0.1 --size 64x64
  cp a.mp4 old

  refused 'at tick 30' pendulum render pendulum -o a.mp4 --set blow_up=30 --size 64x64
  refused 'not after its start at 3 s' pendulum render pendulum -o a.mp4 --from 3 --to 2
  refused 'must end in .png' pendulum render pendulum -o a.jpg
  refused 'from 16 to 8192' pendulum render pendulum -o a.png --size 99999x10
  refused 'cannot write old/a.mp4' pendulum render pendulum -o old/a.mp4

  fake ffmpeg 'case "$*" in *-encoders*) exec $real "$@" ;; esac; head -c 99999 > /dev/null; echo "out of film" >&2; exit 3'
  refused 'out of film' pendulum render pendulum -o a.mp4

  cmp old a.mp4
  same "$(ls *.mp4* *.png *.jpg 2> /dev/null)" a.mp4
}

only_what_fieldbook_drew_is_replaced() {
  for file in a.png a.mp4 a.webm a.gif; do
    render="pendulum render pendulum --duration 0.1 -o $file"
    $render --size 32x32
    cp $file first
    $render --size 64x64
    never cmp -s first $file

    # An editor may keep the comments that it finds. The model would blow up, so it has not been stepped.
    printf x | dd of=$file bs=1 seek=45 conv=notrunc status=none
    cp $file edited
    refused "$file is not a picture that fieldbook drew" $render --set blow_up=1
    cmp edited $file
  done

  ffmpeg -v error -f lavfi -i color=size=16x16 -frames 1 photo.png
  ln -s photo.png link.png
  refused 'is not a picture that fieldbook drew' pendulum render pendulum -o photo.png
  refused 'is not a picture that fieldbook drew' pendulum render pendulum -o link.png
}
