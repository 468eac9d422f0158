#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <penta/error.hpp>

#include "core/backend.hpp"

namespace penta {

/// In the order that lists and tables show them.
enum class Role { reference, rung, peer };

struct Variant {
  std::string name;
  Role role = Role::rung;
  std::string description;  ///< a sentence or two on how it is parallelised, for `list` and reports
  std::vector<Backend> backends = {Backend::serial, Backend::openmp, Backend::cuda};
  bool takes_block = true;   ///< if not, parse_request() refuses `--block`
  bool one_team = false;     ///< it is held against one multiprocessor's peak, or one core's
  std::string missing = {};  ///< for a peer that was not built, what to install
};

/// A workload's variants, each with the function that sets it up. The workload adds its rungs,
/// lowest first; baselines/ adds the reference and the peers.
template <class Factory>
class VariantTable {
 public:
  void add(Variant variant, Factory factory) {
    const auto place = std::ranges::upper_bound(variants_, variant.role, {}, &Variant::role);
    factories_.insert(factories_.begin() + (place - variants_.begin()), std::move(factory));
    variants_.insert(place, std::move(variant));
  }

  [[nodiscard]] const std::vector<Variant>& variants() const { return variants_; }

  [[nodiscard]] const Factory& factory(const std::string& name) const {
    const auto found = std::ranges::find(variants_, name, &Variant::name);
    if (found == variants_.end()) throw InputError("unknown variant '" + name + "'");
    return factories_[found - variants_.begin()];
  }

 private:
  std::vector<Variant> variants_;
  std::vector<Factory> factories_;
};

}  // namespace penta
