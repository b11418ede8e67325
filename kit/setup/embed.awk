# Reads paths, one a line, and prints C that defines the fb_asset table `name` of those files. Each is aligned, and is
# followed by a zero byte. Compile it with --embed-dir=. so that relative paths start at the project.
BEGIN { print "#include \"kit/sim/study.h\"" }

NF {
  array = name "_" NR
  print "alignas(16) static const unsigned char " array "[] = {\n#embed \"" $0 "\" suffix(,)\n0};"
  rows = rows "  {\"" $0 "\", " array ", sizeof " array " - 1},\n"
}

END { print "const fb_asset " name "[] = {\n" rows "  {0}};" }
