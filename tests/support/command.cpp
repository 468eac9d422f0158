#include "tests/support/command.hpp"

#include <cstdlib>

namespace penta::test {

std::filesystem::path penta_binary() {
  const char* named = std::getenv("PENTA_BINARY");
  return std::filesystem::absolute(named != nullptr ? named : PENTA_BINARY);
}

Finished run_penta(const std::vector<std::string>& arguments, Command settings) {
  settings.arguments = arguments;
  settings.arguments.insert(settings.arguments.begin(), penta_binary().string());
  return run_command(settings);
}

}  // namespace penta::test
