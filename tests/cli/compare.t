# `wyl compare`. Times vary, and are left out.

$ export WYL_CC=tcc
$ wyl compare checkers/trap --pieces 2 --curves trap.svg | sed -E 's/ +[0-9]+\.[0-9]/ T/g' | tr -s ' ' | cut -d' ' -f1,2,4,6-
trap
method exceptions training_ms ns
rules 0 T T
graph 0 T T
table 0 T T
backprop 0 T T
arp 0 T T
arp_plain 0 T T
candidates 950 T T cannot express it
aq 0 T T
proof - - T
interpreter - - T

# A curve for each trained method. All but that of `candidates` end on the axis.
$ python3 - <<'END'
> from xml.dom.minidom import parse
> for line in parse("trap.svg").getElementsByTagName("polyline"):
>     heights = [170 - int(point.split(",")[1]) for point in line.getAttribute("points").split()]
>     print(line.firstChild.firstChild.data, heights[0] > 0, heights[-1] > 0)
> END
backprop True False
arp True False
arp_plain True False
candidates True True
aq True False

# The table counts the exceptions that `compile` lists.
$ early='checkers/trap --pieces 2 --method backprop --steps 1 --seed 3'
$ wyl compile $early 2>&1 > /dev/null | grep -o '[0-9]*$' > listed
$ wyl compare $early --format csv | tee table.csv | sed -n 2p | cut -d, -f3 | cmp - listed
$ cut -d, -f1,2,4,8 table.csv
concept,method,examples,remark
trap,backprop,,"did not converge"

$ wyl compare checkers/trap checkers/trap_in_2 --pieces 2 --method shared --method table --format csv | cut -d, -f1-3
concept,method,exceptions
trap,table,0
trap,shared,0
trap_in_2,table,0
trap_in_2,shared,0

# The networks learn the derived criteria on every valid position.
$ wyl derive tictactoe -o c.wyl > /dev/null
$ wyl compare c.wyl:criterion_{0..5} --pieces 9 --method backprop --format csv | cut -d, -f3 | xargs
exceptions 0 0 0 0 0 0
$ wyl compare c.wyl:criterion_{0..2} --pieces 9 --method arp --format csv | cut -d, -f3 | xargs
exceptions 0 0 0

$ wyl compare checkers/trap 2>&1 | head -n 1
wyl: error: training needs a scope, since 'trap' states no material
$ wyl compare checkers/trap --pieces 2 --method aq --method best
wyl: error: --method must be rules, graph, table, backprop, arp, arp_plain, shared, candidates, aq or proof, not 'best'
[2]
$ wyl compare checkers/trap --pieces 2 --method aq --curves nowhere/trap.svg > /dev/null
wyl: error: cannot write nowhere/trap.svg: No such file or directory
[2]
