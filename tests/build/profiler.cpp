/// A Kokkos Tools library that prints each kernel with the regions around it.

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace {

std::vector<std::string> open_regions;

void print_kernel(const char* label) {
  std::string path;
  for (const std::string& region : open_regions) path += region + " > ";
  std::fprintf(stderr, "kernel: %s%s\n", path.c_str(), label);
}

}  // namespace

extern "C" {

void kokkosp_push_profile_region(const char* name) { open_regions.emplace_back(name); }
void kokkosp_pop_profile_region() { open_regions.pop_back(); }

void kokkosp_begin_parallel_for(const char* label, std::uint32_t /*device*/,
                                std::uint64_t* /*id*/) {
  print_kernel(label);
}

void kokkosp_parse_args(int count, char** arguments) {
  for (int i = 1; i < count; ++i) std::fprintf(stderr, "argument %d: %s\n", i, arguments[i]);
}

void kokkosp_print_help(char* /*program*/) { std::puts("the profiler's help"); }

void kokkosp_finalize_library() { std::fprintf(stderr, "%zu regions open\n", open_regions.size()); }
}
