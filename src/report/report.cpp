#include "report/report.hpp"

#include "report/chapters.hpp"

namespace penta::report {

Report make_report(const Registry& registry, const Results& results) {
  const Dataset dataset(registry, results);
  Document document;
  write_summary(document, dataset);
  write_machines(document, dataset);
  write_peers(document, dataset);
  for (const Section& section : dataset.sections()) write_workload(document, dataset, section);
  write_roofline(document, dataset);
  write_gaps(document, dataset);
  write_appendix(document, dataset);
  return {std::move(document), all_cases_table(dataset), warnings_about(dataset)};
}

}  // namespace penta::report
