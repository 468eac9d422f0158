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
set label "52.0" at -0.1900, 78.664 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "45.2" at 0.1900, 68.3759 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "53.0" at 0.8100, 80.2384 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "44.3" at 1.1900, 66.9828 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.60" at 1.8100, 86.2964 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "1.39" at 2.1900, 46.3432 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "62.9" at 2.8100, 95.253 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "61.9" at 3.1900, 93.6868 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "10.8" at 4.0000, 32.5404 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.77" at 4.8100, 92.0468 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.78" at 5.1900, 92.3204 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.82" at 6.0000, 93.8298 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
-0.1900 78.664
0.8100 80.2384
1.8100 86.2964
2.8100 95.253
4.0000 32.5404
4.8100 92.0468
6.0000 93.8298
END
$bars1 << END
0.1900 68.3759
1.1900 66.9828
2.1900 46.3432
3.1900 93.6868
5.1900 92.3204
END
set xtics scale 0 font ",15"  (""."Cholesky"."\n"."grid 180"."\n"."in Tflop/s"."\n"."vs cusolver" 0, ""."LU"."\n"."grid 128"."\n"."in Tflop/s"."\n"."vs cusolver" 1, ""."Solves"."\n"."grid 180"."\n"."in TB/s"."\n"."vs cusolver" 2, ""."Matmul"."\n"."size 8,192"."\n"."in Tflop/s"."\n"."vs cublas" 3, ""."Logistic map"."\n"."a-steps 1,024"."\n"."in Tflop/s" 4, ""."Distance"."\n"."size 268,435,456"."\n"."in TB/s"."\n"."vs cub" 5, ""."Regression"."\n"."size 268,435,456"."\n"."in TB/s" 6)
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
