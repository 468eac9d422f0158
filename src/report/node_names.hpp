#pragma once

/// What to call the machine that measured a case, and which of its results stand.

#include <set>
#include <string>
#include <vector>

#include "bench/results/results.hpp"

namespace penta::report {

/// A node goes by its `--machine` name, unless several hosts share that; then by its host name.
class NodeNames {
 public:
  explicit NodeNames(const std::vector<StoredCase>& cases);

  [[nodiscard]] const std::string& node_of(const Origin& origin) const;

  /// The node and, for a GPU case where any node used another GPU than its first, the GPU:
  /// "node7" or "node7 GPU 2".
  [[nodiscard]] std::string device_of(const StoredCase& stored) const;

 private:
  std::set<std::string> shared_names_;
  bool several_gpus_ = false;
};

/// "a, b and c", or for a long list "a, b, c, d, e and 95 more".
std::string first_few(std::vector<std::string> names);

/// The model of the CPU or GPU that ran it.
const std::string& hardware_of(const StoredCase& stored);

/// The newest result of each case on each CPU and GPU that attempted it.
std::vector<const StoredCase*> newest_on_each_device(const Results& results,
                                                     const NodeNames& names);

}  // namespace penta::report
