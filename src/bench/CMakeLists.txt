add_subdirectory(peaks)
