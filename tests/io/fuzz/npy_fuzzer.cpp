#include <cstddef>

#include "tests/io/fuzz/invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  penta::io::check_npy_reader({data, data + size});
  return 0;
}
