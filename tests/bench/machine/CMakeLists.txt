penta_test(peaks SOURCES disturbance.cpp peaks.cpp LINK penta_io penta_machine)
