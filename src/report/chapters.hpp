#pragma once

/// The parts of a report, in their order there. Each has a file of its own.

#include <string>
#include <vector>

#include "report/dataset.hpp"

namespace penta::report {

/// What a reader must know before trusting the figures: gaps, failures, mixed hardware or builds.
std::vector<std::string> warnings_about(const Dataset& dataset);

/// Each workload's time, rate, speedup over Serial and efficiency.
Table summary_table(const Dataset& dataset);

void write_summary(Document& document, const Dataset& dataset);
void write_machines(Document& document, const Dataset& dataset);
void write_peers(Document& document, const Dataset& dataset);
void write_workload(Document& document, const Dataset& dataset, const Section& section);
void write_roofline(Document& document, const Dataset& dataset);
void write_gaps(Document& document, const Dataset& dataset);
void write_appendix(Document& document, const Dataset& dataset);

/// The parts of a workload's chapter.
void write_ladder(Document& document, const Section& section);
void write_sizes(Document& document, const Section& section);
void write_scaling(Document& document, const Section& section);
std::vector<std::string> observations_of(const Section& section);

/// Every case and phase, whatever became of it. It goes into a CSV file only.
Table all_cases_table(const Dataset& dataset);

}  // namespace penta::report
