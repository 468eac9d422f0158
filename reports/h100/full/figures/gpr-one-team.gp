# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,532' gpr-one-team.gp > gpr-one-team.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9060
set bmargin at screen 0.2669
set tics nomirror out scale 0.5 font ",16"
set label "The factor phase" at screen 0.2919, screen 0.9530 center font "sans:Bold,17"
set key at screen 0.2594, screen 0.0752 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
1 1
2 1.80188
4 3.14761
8 6.08917
16 11.5386
32 20.7679
64 35.2597
128 52.8837
256 66.5732
512 65.9808
1024 64.6262
END
$curve1 << END
128 1533.45
END
$curve2 << END
1 1
1024 1024
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "threads"
set logscale x
set xrange [0.8122523963562355:1260.6918792651943]
set xtics ("1" 1, "2" 2, "4" 4, "8" 8, "16" 16, "32" 32, "64" 64, "128" 128, "256" 256, "512" 512, "1024" 1024)
set ylabel "speedup over one GPU thread"
set logscale y
set yrange [0.625:2453.5169660194665]
set ytics ("1" 1, "10" 10, "100" 100, "1000" 1000)
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "one-team-basic", \
     $curve1 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve2 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "ideal"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9060
set bmargin at screen 0.2669
set tics nomirror out scale 0.5 font ",16"
set label "The solve phase" at screen 0.7919, screen 0.9530 center font "sans:Bold,17"
set key at screen 0.7594, screen 0.0752 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
1 1
2 1.51506
4 2.16212
8 3.95334
16 6.73614
32 10.3189
64 14.7099
128 18.4468
256 20.2514
512 18.313
1024 14.3665
END
$curve1 << END
128 128.642
END
$curve2 << END
1 1
1024 1024
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "threads"
set logscale x
set xrange [0.8122523963562355:1260.6918792651943]
set xtics ("1" 1, "2" 2, "4" 4, "8" 8, "16" 16, "32" 32, "64" 64, "128" 128, "256" 256, "512" 512, "1024" 1024)
set ylabel "speedup over one GPU thread"
set logscale y
set yrange [0.625:1638.4]
set ytics ("1" 1, "10" 10, "100" 100, "1000" 1000)
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "one-team-basic", \
     $curve1 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve2 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "ideal"

unset multiplot
