penta_library(quadreg_baselines SOURCES reference.cpp LINK penta_quadreg)
