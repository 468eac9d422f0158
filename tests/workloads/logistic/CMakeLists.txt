penta_test(logistic SOURCES diagram_test.cpp duration_test.cpp orbits_test.cpp LINK penta_test_workloads)
