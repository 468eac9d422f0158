#include "report/node_names.hpp"

#include <fmt/format.h>

#include <map>

#include "core/text.hpp"

namespace penta::report {

NodeNames::NodeNames(const std::vector<StoredCase>& cases) {
  std::map<std::string, std::string> hosts;
  for (const StoredCase& stored : cases) {
    const Origin& origin = stored.origin;
    const std::string& first =
        hosts.try_emplace(origin.machine_name, origin.machine.host).first->second;
    if (first != origin.machine.host) shared_names_.insert(origin.machine_name);
    several_gpus_ = several_gpus_ || origin.gpu_ordinal() > 0;
  }
}

const std::string& NodeNames::node_of(const Origin& origin) const {
  return shared_names_.contains(origin.machine_name) ? origin.machine.host : origin.machine_name;
}

std::string NodeNames::device_of(const StoredCase& stored) const {
  const std::string& node = node_of(stored.origin);
  if (stored.planned.backend != "cuda" || !several_gpus_) return node;
  return fmt::format("{} GPU {}", node, stored.origin.gpu_ordinal());
}

std::string first_few(std::vector<std::string> names) {
  constexpr std::size_t most = 6;
  if (const std::size_t count = names.size(); count > most) {
    names.resize(most - 1);
    names.push_back(fmt::format("{} more", count - names.size()));
  }
  return join_words(names, "and");
}

const std::string& hardware_of(const StoredCase& stored) {
  return stored.planned.backend == "cuda" ? stored.origin.gpu() : stored.origin.cpu();
}

std::vector<const StoredCase*> newest_on_each_device(const Results& results,
                                                     const NodeNames& names) {
  return newest_attempts(results.cases, [&](const StoredCase& stored) {
    return names.device_of(stored) + '\n' + hardware_of(stored);
  });
}

}  // namespace penta::report
