// Every case, so that no plan has a result that its report leaves out.

#include <fmt/format.h>

#include "harness/outcome.hpp"
#include "report/chapters.hpp"
#include "report/reading.hpp"

namespace penta::report {
namespace {

Table cases_table(const Section& section) {
  const std::string& phase = section.main_phase();
  const std::string& name = section.description().name;
  Table table{.name = name + "-cases",
              .caption = fmt::format("Every case of {}. Time, spread and rate are of the {} phase.",
                                     name, phase),
              .columns = {{"Problem"},
                          {"Variant"},
                          {"Back end"},
                          {"Block"},
                          {"Time", Format::seconds},
                          {"Spread", Format::share},
                          {rate_unit(section.description()), Format::number},
                          {"Total", Format::seconds},
                          {"Flags"}}};
  for (Run run : section.runs()) {
    const Phase& timed = phase_of(run, phase);
    table.rows.push_back({problem_of(run), variant_of(run), place_of(run), run->block,
                          timed.seconds, timed.spread, timed.rate, seconds(run, "total"),
                          joined(run->flags)});
  }
  return table;
}

}  // namespace

void write_appendix(Document& document, const Dataset& dataset) {
  if (dataset.sections().empty()) return;
  document.heading(1, "Appendix: every case");
  document.add(Paragraph{
      "The spread is the standard deviation of the repetitions over their mean. A flag is a reason "
      "to doubt a time: noisy, for a large spread; unbound, for threads that could move between "
      "cores; oversubscribed, for more threads than cores; fits-in-cache, for data small enough "
      "that its rate says little about memory."});
  for (const Section& section : dataset.sections()) document.add(cases_table(section));
}

Table all_cases_table(const Dataset& dataset) {
  Table table{.name = "cases",
              .columns = {{"id"},
                          {"workload"},
                          {"variant"},
                          {"backend"},
                          {"size"},
                          {"block"},
                          {"command"},
                          {"status"},
                          {"reason"},
                          {"hardware"},
                          {"threads", Format::count},
                          {"phase"},
                          {"median", Format::seconds},
                          {"spread", Format::share},
                          {"flags"}}};
  const auto add = [&](const PlannedCase& planned, const std::vector<Cell>& rest) {
    std::vector<Cell> row{planned.id,   planned.workload, planned.variant,  planned.backend,
                          planned.size, planned.block,    planned.command()};
    row.insert(row.end(), rest.begin(), rest.end());
    row.resize(table.columns.size());
    table.rows.push_back(std::move(row));
  };
  for (const StoredCase* stored : dataset.cases()) {
    const std::string status(name_of(stored->status));
    if (stored->status != Status::passed) {
      add(stored->planned, {status, stored->reason, hardware_of(*stored)});
      continue;
    }
    std::vector<std::string> flags;
    for (const Flag& flag : stored->flags) flags.push_back(flag.name);
    for (const auto& [phase, timing] : stored->timings) {
      add(stored->planned,
          {status, "", hardware_of(*stored), static_cast<double>(threads_of(*stored)), phase,
           timing.median, timing.spread, joined(flags, " ")});
    }
  }
  for (const PlannedCase& planned : dataset.results().missing) add(planned, {"missing"});
  return table;
}

}  // namespace penta::report
