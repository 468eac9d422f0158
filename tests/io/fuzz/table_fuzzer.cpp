// The last byte chooses the options, so that an ordinary table serves as a seed.

#include <cstddef>

#include "tests/io/fuzz/invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 0) penta::io::check_table_reader({data, data + size - 1}, data[size - 1]);
  return 0;
}
