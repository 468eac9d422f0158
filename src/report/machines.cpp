// The hardware and builds behind the results, and their peaks.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/machine/peaks.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

std::string hardware_name(const Dataset& dataset, const Origin& origin) {
  std::vector<std::string> parts;
  for (const std::string& model : {origin.cpu(), origin.gpu()}) {
    const bool lettered = dataset.letters().contains(model);
    parts.push_back(lettered ? fmt::format("{} [{}]", model, dataset.letters().at(model)) : model);
  }
  return joined(parts, " with ");
}

/// False for a build whose every result has given way to a later one.
bool is_in_use(const Dataset& dataset, const Origin& origin) {
  return std::ranges::any_of(
      dataset.cases(), [&](const StoredCase* stored) { return stored->origin.id == origin.id; });
}

/// Nodes of a cluster that differ only in their names share one table.
void add_machine_tables(Document& document, const Dataset& dataset) {
  std::map<std::string, std::vector<const Origin*>> alike;
  for (const Origin& origin : dataset.results().origins) {
    if (!is_in_use(dataset, origin)) continue;
    const BuildFacts& build = origin.machine.build;
    alike[joined({origin.cpu(), origin.gpu(), build.commit, build.compiler, build.kokkos_version})]
        .push_back(&origin);
  }
  for (const auto& [key, origins] : alike) {
    std::set<std::string> hosts;
    for (const Origin* origin : origins) hosts.insert(origin->machine.host);
    Machine machine = origins.front()->machine;
    machine.host = joined({hosts.begin(), hosts.end()});
    Table table{.name = "machine",
                .caption = fmt::format("The machine and the build: {}.",
                                       hardware_name(dataset, *origins.front())),
                .columns = {{"Fact"}, {"Value"}}};
    for (const auto& [label, text] : describe(machine)) table.rows.push_back({label, text});
    document.add(std::move(table));
  }
}

/// A case is held against the peaks of its own origin, so each of those has a table.
void add_peak_tables(Document& document, const Dataset& dataset) {
  const std::vector<StoredPeaks>& all = dataset.results().peaks;
  const auto used = [&](const StoredPeaks& stored) { return is_in_use(dataset, stored.origin); };
  const bool any_used = std::ranges::any_of(all, used);
  for (const StoredPeaks& stored : all) {
    if (any_used && !used(stored)) continue;
    const std::string hardware = fmt::format("{}, given {}", hardware_name(dataset, stored.origin),
                                             counted(stored.threads, "host thread"));
    Table table{.name = "peaks",
                .caption = fmt::format("Peaks of {}, as penta info measures them, beside the "
                                       "theoretical ones that follow from the machine's facts.",
                                       hardware),
                .columns = {{"Peak"},
                            {"Of"},
                            {"Measured", Format::number},
                            {"Theoretical", Format::number},
                            {"Unit"},
                            {"Measured over theoretical", Format::share}}};
    for (const Peak& peak : stored.peaks) {
      const double theoretical = peak.theoretical.value_or(unknown);
      table.rows.push_back({label_of(peak.kind), label_of(peak.scope), peak.measured, theoretical,
                            unit_of(peak.kind), peak.measured / theoretical});
    }
    document.add(std::move(table));
  }
}

}  // namespace

void write_machines(Document& document, const Dataset& dataset) {
  document.heading(1, "Machine");
  add_machine_tables(document, dataset);
  add_peak_tables(document, dataset);
}

}  // namespace penta::report
