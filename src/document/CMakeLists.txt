penta_library(document
  SOURCES content.cpp gnuplot.cpp
  LINK penta_io)
