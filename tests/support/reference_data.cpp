#include "tests/support/reference_data.hpp"

#include <cstdlib>

namespace penta::test {

std::filesystem::path reference_data() {
  const char* folder = std::getenv("PENTA_REFERENCE_DATA");
  return folder != nullptr ? folder : "";
}

}  // namespace penta::test
