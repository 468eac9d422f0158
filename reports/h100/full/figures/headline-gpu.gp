# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,746' headline-gpu.gp > headline-gpu.png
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
set label "NVIDIA H100 80GB HBM3" at screen 0.5419, screen 0.9665 center font "sans:Bold,17"
set label "top edge: the measured peak of arithmetic or bandwidth, whichever bounds the kernel" at screen 0.5419, screen 0.9223 center font ",14"
set key at screen 0.5094, screen 0.0536 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "53.2" at -0.1900, 80.4732 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "39.6" at 0.1900, 59.9369 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "13.5" at 0.8100, 20.4597 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "8.73" at 1.1900, 13.2073 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2.21" at 1.8100, 73.2158 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "0.806" at 2.1900, 26.7253 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "61.4" at 2.8100, 92.9654 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "59.6" at 3.1900, 90.2585 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "10.8" at 4.0000, 32.4709 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.61" at 4.8100, 86.6311 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.48" at 5.1900, 82.3477 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.35" at 6.0000, 77.8954 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
-0.1900 80.4732
0.8100 20.4597
1.8100 73.2158
2.8100 92.9654
4.0000 32.4709
4.8100 86.6311
6.0000 77.8954
END
$bars1 << END
0.1900 59.9369
1.1900 13.2073
2.1900 26.7253
3.1900 90.2585
5.1900 82.3477
END
set xtics scale 0 font ",15"  (""."Cholesky"."\n"."grid 128"."\n"."in Tflop/s"."\n"."vs cusolver" 0, ""."LU"."\n"."grid 48"."\n"."in Tflop/s"."\n"."vs cusolver" 1, ""."Solves"."\n"."grid 128"."\n"."in TB/s"."\n"."vs cusolver" 2, ""."Matmul"."\n"."size 4,096"."\n"."in Tflop/s"."\n"."vs cublas" 3, ""."Logistic map"."\n"."a-steps 1,024"."\n"."in Tflop/s" 4, ""."Distance"."\n"."size 67,108,864"."\n"."in TB/s"."\n"."vs cub" 5, ""."Regression"."\n"."size 16,777,216"."\n"."in TB/s" 6)
set ylabel "share of the measured peak (%)"
set format y "%g"
set yrange [0:100]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:6.6]
set boxwidth 0.3648
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "fastest peer"

unset multiplot
