# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,746' headline-cpu.gp > headline-cpu.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.8954
set bmargin at screen 0.2252
set tics nomirror out scale 0.5 font ",16"
set label "Intel(R) Xeon(R) Processor, OpenMP, 16 threads" at screen 0.5419, screen 0.9665 center font "sans:Bold,17"
set label "top edge: the measured peak of arithmetic or bandwidth, whichever bounds the kernel" at screen 0.5419, screen 0.9223 center font ",14"
set key at screen 0.5094, screen 0.0536 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "456" at -0.1900, 62.8058 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "328" at 0.1900, 45.1967 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "44.9" at 0.8100, 65.4263 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "7.25" at 1.1900, 10.5664 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "440" at 1.8100, 60.5634 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "423" at 2.1900, 58.2952 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "47.6" at 3.0000, 69.3039 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "48.3" at 4.0000, 70.3429 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
-0.1900 62.8058
0.8100 65.4263
1.8100 60.5634
3.0000 69.3039
4.0000 70.3429
END
$bars1 << END
0.1900 45.1967
1.1900 10.5664
2.1900 58.2952
END
set xtics scale 0 font ",15"  (""."Cholesky"."\n"."grid 96"."\n"."in Gflop/s"."\n"."vs lapack" 0, ""."Solves"."\n"."grid 96"."\n"."in GB/s"."\n"."vs lapack" 1, ""."Matmul"."\n"."size 4,096"."\n"."in Gflop/s"."\n"."vs blas" 2, ""."Distance"."\n"."size 67,108,864"."\n"."in GB/s" 3, ""."Regression"."\n"."size 67,108,864"."\n"."in GB/s" 4)
set ylabel "share of the measured peak (%)"
set format y "%g"
set yrange [0:100]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:4.6]
set boxwidth 0.3648
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "fastest peer"

unset multiplot
