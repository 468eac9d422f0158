penta_test(peaks SOURCES peaks.cpp LINK penta_machine)
