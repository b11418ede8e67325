# Turns a page of the manual into a shell script; see follow.sh.

inside && /^```$/ {
  if (quoted) print "END_OF_BLOCK"
  inside = quoted = wanted = 0
  next
}

inside {
  if (wanted) print
  next
}

/^```/ { inside = 1 }

/^```sh$/ { wanted = 1 }

/^```diff$/ {
  print "git apply -p0 --recount <<\\END_OF_BLOCK"
  wanted = quoted = 1
}

/^```[a-z]+ file=/ {
  path = substr($2, length("file=") + 1)
  print "mkdir -p \"$(dirname " path ")\""
  print "cat > " path " <<\\END_OF_BLOCK"
  wanted = quoted = 1
}
