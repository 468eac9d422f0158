# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,667' distance-ladder.gp > distance-ladder.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.8831
set bmargin at screen 0.1334
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.9625 center font "sans:Bold,17"
set label "top edge: copy bandwidth of the GPU, 3,008 GB/s" at screen 0.5419, screen 0.9130 center font ",14"
set key at screen 0.5094, screen 0.0600 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "2,769" at 0.0000, 2768.72 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2,777" at 1.0000, 2776.95 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 2768.72
END
$bars1 << END
1.0000 2776.95
END
set xtics scale 0 font ",15"  (""."tuned" 0, ""."cub" 1)
set ylabel "GB/s"
set format y "%g"
set yrange [0:3007.9455862352]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:1.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

unset multiplot
