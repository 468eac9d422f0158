penta_library(logistic_baselines SOURCES reference.cpp LINK penta_logistic)
