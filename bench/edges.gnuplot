# Plots edges.tsv (target, seconds, edges) as edges.svg.
set terminal svg size 720,400 font "sans-serif,13" background "white"
set output "edges.svg"
set xlabel "seconds on one core"
set ylabel "edges"
set yrange [0:]
set grid
set key outside right top
targets = "hdf5 hdf5_baseline netcdf4 netcdf3 netcdf_baseline"
colours = "#0072b2 #0072b2 #d55e00 #e69f00 #d55e00"
plot for [i = 1:words(targets)] "< grep -w '^" . word(targets, i) . "' edges.tsv" using 2:3 \
  with lines linewidth 2 linecolor rgb word(colours, i) \
  dashtype 1 + (strstrt(word(targets, i), "baseline") > 0) title word(targets, i) noenhanced
