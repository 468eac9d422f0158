#include "core/environment.hpp"

#include <cstdlib>

namespace penta {
namespace {

void set_variables(const ScopedEnvironment::Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (value) {
      setenv(name.c_str(), value->c_str(), 1);
    } else {
      unsetenv(name.c_str());
    }
  }
}

}  // namespace

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return {};
  return value;
}

ScopedEnvironment::ScopedEnvironment(const Variables& variables) {
  for (const auto& [name, value] : variables) before_[name] = environment_variable(name);
  set_variables(variables);
}

ScopedEnvironment::~ScopedEnvironment() { set_variables(before_); }

}  // namespace penta
