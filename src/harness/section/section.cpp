#include "harness/section.hpp"

#include <algorithm>
#include <limits>

namespace penta {

report::Runs Section::comparable() const {
  return runs_.where([&](report::Run run) {
    return std::ranges::find(traits.apart, run->variant.name) == traits.apart.end();
  });
}

report::Runs Section::top_rung() const {
  const report::Runs all = comparable();
  report::Run top = all.most([](report::Run run) {
    if (run->variant.name == "tuned") return std::numeric_limits<double>::max();
    return run->variant.role == Role::rung ? run->rank : -1.0;
  });
  return top != nullptr ? all.variant(top->variant.name) : all;
}

std::vector<std::string> Section::shown_phases() const {
  std::vector<std::string> phases{main_phase()};
  phases.insert(phases.end(), traits.more_phases.begin(), traits.more_phases.end());
  return phases;
}

std::vector<std::string> Section::kernel_phases() const {
  std::vector<std::string> phases = shown_phases();
  if (main_phase() != "total") std::erase(phases, "total");
  return phases;
}

std::string Section::title_of(report::Run run, const std::string& phase) const {
  if (traits.title) return traits.title(run, phase);
  return phase == main_phase() ? description_.name : description_.name + " " + phase;
}

report::Run Section::fastest_on_one_core(report::Run run, const std::string& phase) const {
  return comparable().where(report::on_one_core).like(run, report::problem_of).fastest(phase);
}

}  // namespace penta
