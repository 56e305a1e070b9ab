# Plots edges.tsv and groups.tsv (name, seconds, number) as edges.svg.
set terminal svg size 860,360 font "sans-serif,13" background "white"
set output "edges.svg"
set multiplot layout 1,2
set xlabel "minutes on one core"
set xrange [0:]
set yrange [0:]
set grid
set key right bottom
colours = "#0072b2 #56b4e9 #d55e00 #e69f00 #cc79a7 #009e73"
do for [file in "edges groups"] {
  names = system("cut -f 1 " . file . ".tsv | sort -u | xargs")
  set ylabel (file eq "edges" ? "edges" : "repeatable crash groups")
  plot for [i = 1:words(names)] "< grep '^" . word(names, i) . "\t' " . file . ".tsv" \
    using ($2 / 60):3 with steps linewidth 2 linecolor rgb word(colours, i) \
    title word(names, i) noenhanced
}
