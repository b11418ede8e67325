# Reads the output of `make --print-data-base`, and prints the source files that the target `goal` depends on.
/^\t/ { has_recipe[target] = 1; next }
/^#/ || !/^[^ ]+:( |$)/ || /=/ { next }
{
  target = substr($1, 1, length($1) - 1)
  $1 = ""
  prerequisites[target] = prerequisites[target] $0
}

function visit(name,    count, names, i) {
  if (name in visited) return
  visited[name] = 1
  if (!(name in has_recipe)) print name
  count = split(prerequisites[name], names, " ")
  for (i = 1; i <= count; i++) visit(names[i])
}

END { visit(goal) }
