penta_library(report
  SOURCES appendix.cpp baselines.cpp compare.cpp dataset.cpp gaps.cpp ladder.cpp machines.cpp
          observations.cpp peers.cpp publish.cpp reading.cpp report.cpp roofline.cpp scaling.cpp
          summary.cpp workload_chapter.cpp
  LINK penta_bench penta_section
  PRIVATE penta_io)

# Reports wait on gnuplot and pandoc, so their own code is compiled for a short build.
target_compile_options(penta_report PRIVATE -O1)
