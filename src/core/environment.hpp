#pragma once

#include <map>
#include <optional>
#include <string>

namespace penta {

/// The value of an environment variable. An empty one counts as unset.
std::optional<std::string> environment_variable(const std::string& name);

/// Sets environment variables while it lives, for a library that reads them as it starts.
/// No value means unset. Other threads must leave the environment alone meanwhile.
class ScopedEnvironment {
 public:
  using Variables = std::map<std::string, std::optional<std::string>>;

  explicit ScopedEnvironment(const Variables& variables);
  ~ScopedEnvironment();
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;

 private:
  Variables before_;
};

}  // namespace penta
