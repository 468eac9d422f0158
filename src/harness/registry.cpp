#include "harness/registry.hpp"

#include <penta/error.hpp>

#include "core/text.hpp"

namespace penta {

const Registration& Registry::find(const std::string& name) const {
  std::vector<std::string> names;
  for (const Registration& entry : entries) {
    names.push_back(entry.workload->description().name);
    if (names.back() == lower_case(name)) return entry;
  }
  throw InputError("unknown workload '" + name + "'; there are " + join_words(names, "and"));
}

}  // namespace penta
