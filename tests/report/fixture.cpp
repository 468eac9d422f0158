#include "tests/report/fixture.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "bench/machine/peaks.hpp"
#include "bench/plans/plan.hpp"
#include "bench/results/record.hpp"
#include "bench/results/timings.hpp"
#include "document/markdown.hpp"
#include "io/npy.hpp"

namespace penta::test {
namespace {

constexpr double launch_seconds = 5e-6;
constexpr int default_block = 256;

std::vector<Peak> model_peaks() {
  using enum PeakKind;
  using enum PeakScope;
  return {{fma_f64, one_core, model_core_peak, 64},
          {fma_f64, all_cores, model_threads * model_core_peak},
          {fma_f32, one_core, 2 * model_core_peak},
          {fma_f32, all_cores, 2 * model_threads * model_core_peak},
          {read_bandwidth, one_core, model_core_bandwidth},
          {read_bandwidth, all_cores, model_threads * model_core_bandwidth},
          {fma_f64, one_multiprocessor, model_tensor_peak / 2 / model_multiprocessors},
          {tensor_f64, one_multiprocessor, model_tensor_peak / model_multiprocessors},
          {fma_f64, device, model_tensor_peak / 2},
          {fma_f32, device, model_tensor_peak},
          {tensor_f64, device, model_tensor_peak},
          {copy_bandwidth, device, model_gpu_bandwidth},
          {upload_bandwidth, device, model_upload_bandwidth}};
}

double share_of_roof(const Variant& variant, int block) {
  if (variant.role == Role::peer) return model_peer_share;
  if (variant.name == "tuned" || variant.name == "one-team") return model_tuned_share;
  // The plain variants gain with their block up to the default one, and lose beyond.
  return 0.1 * std::min(1.0 * block / default_block, 1.0 * default_block / block);
}

double model_seconds(const PlannedCase& planned, const Variant& variant, int threads, int block,
                     const Work& work) {
  const bool gpu = planned.backend == "cuda";
  const bool tensor = planned.workload == "matmul" || planned.workload == "gpr";
  const double gpu_peak =
      model_tensor_peak / (tensor ? 1 : 2) / (variant.one_team ? model_multiprocessors : 1);
  const double roof =
      std::max(work.flops / (gpu ? gpu_peak : threads * model_core_peak),
               work.bytes / (gpu ? model_gpu_bandwidth : threads * model_core_bandwidth));
  return std::max(roof / 1e9 / share_of_roof(variant, block), gpu ? launch_seconds : 0);
}

/// Two bins a column are full. With one start of the second iterate, the upper half of the values
/// of a has one.
std::filesystem::path write_diagram(const PlannedCase& planned,
                                    const std::filesystem::path& folder) {
  constexpr std::int64_t bins = 8;
  const std::int64_t steps = std::stoi(planned.size);
  const auto has = [&](const char* option, const char* value) {
    return planned.options.contains(option) && planned.options.at(option).front() == value;
  };
  const bool loses_a_branch = has("starts", "1") && has("map", "second-iterate");
  std::vector<double> values(steps * bins);
  for (std::int64_t step = 0; step < steps; ++step) {
    values[step * bins + 2] = 1;
    values[step * bins + 5] = loses_a_branch && step >= steps / 2 ? 0 : 1;
  }
  std::filesystem::path path = folder / (planned.id + ".npy");
  io::write_npy(path, values.data(), {steps, bins});
  return path;
}

/// A thread for each element of a matrix, or for each pair, start or value of a.
void set_launch(StoredOutcome& outcome, const PlannedCase& planned, const Variant& variant,
                Block block) {
  constexpr double plenty = 1e6;
  const double size =
      variant.name == "per-start" || planned.size.empty() ? plenty : std::stod(planned.size);
  outcome.block = block;
  outcome.grid_rows = outcome.grid_cols = 1;
  if (variant.one_team) return;
  outcome.grid_cols = variant.name == "tuned" ? plenty : std::ceil(size / block.cols);
  if (planned.workload == "matmul") outcome.grid_rows = std::ceil(size / block.rows);
}

StoredCase model_case(const PlannedCase& planned) {
  const Workload& workload = *catalogue().find(planned.workload).workload;
  const Variant& variant = *std::ranges::find(workload.variants(), planned.variant, &Variant::name);
  OptionTexts problem = planned.options;
  for (const char* name : {"variant", "backend", "block", "threads"}) problem.erase(name);
  const PhaseWork work = workload.estimate(parse_request(workload, problem)).work;

  const bool parallel = planned.backend == "openmp" && !variant.one_team;
  const int asked = planned.threads == 0 ? model_threads : planned.threads;
  const int threads = parallel ? asked : 1;
  const int edge = planned.block.empty() ? default_block : std::stoi(planned.block);
  const int rows = planned.block.find('x') == std::string::npos ? 1 : edge;

  StoredCase stored{.planned = planned, .origin = model_origin(), .date = "2026-01-02T03:04:05Z"};
  StoredOutcome& outcome = stored.outcome.emplace();
  outcome.threads = threads;
  outcome.precision = problem.contains("precision") ? problem["precision"][0] : "f64";
  outcome.result.numbers = {{"mean", 0.75},
                            {"probe", 2048},
                            {"q", 1.5},
                            {"l", 3.5},
                            {"c", 9},
                            {"distance", 5},
                            {"solve_residual", variant.role == Role::peer ? 1e-16 : 2e-16}};
  if (variant.takes_block) set_launch(outcome, planned, variant, {rows, edge});
  outcome.params.numbers = {{"jitter", 0.05},     {"noise", 0.01}, {"transient", 1000},
                            {"iterations", 2000}, {"bins", 8},     {"starts", 8}};
  outcome.check_error = 1e-16;
  outcome.summary = "the summary of " + planned.variant + "\n";
  outcome.summary_repeat = 3;
  outcome.work = work;
  const std::string& main = workload.description().main_phase;
  double total = 0;
  const auto add_phase = [&](const std::string& phase, double time) {
    set_times(stored, phase, {time, 1.01 * time, 0.99 * time});
    total += time;
  };
  for (const auto& [phase, counts] : work) {
    if (phase == main || phase == "solve")
      add_phase(phase, model_seconds(planned, variant, threads, rows * edge, counts));
  }
  if (planned.backend == "cuda")
    add_phase("upload", work.at(main).bytes / 1e9 / model_upload_bandwidth);
  add_phase("total", total);
  return stored;
}

}  // namespace

Origin model_origin(const std::string& cpu) {
  const Machine machine{.host = "node1",
                        .cpu = {.model = cpu, .cores = model_threads, .threads = model_threads},
                        .gpus = {{.name = "Model GPU",
                                  .capability = 90,
                                  .multiprocessors = model_multiprocessors,
                                  .clock_mhz = 2000,
                                  .warp_size = 32}},
                        .backends = {"serial", "openmp", "cuda"},
                        .build = {.commit = "abc123", .cuda_architecture = "90"}};
  return origin_of(machine, "", "digest");
}

Results model_results(const std::string& plan_name, const std::filesystem::path& folder) {
  const Plan plan = load_plan(catalogue(), plan_name);
  Results results{.plans = {plan.name}, .peaks = {{model_origin(), model_threads, model_peaks()}}};
  for (const Task& task : plan.tasks) {
    if (task.planned.threads > model_threads) continue;
    StoredCase& stored = results.cases.emplace_back(model_case(task.planned));
    stored.plan = plan.name;
    stored.listed_in = {plan.name};
    if (task.planned.keep == ".npy" && !folder.empty())
      stored.output = write_diagram(task.planned, folder);
  }
  return results;
}

void set_times(StoredCase& stored, const std::string& phase, const std::vector<double>& times) {
  Round round;
  for (const double time : times) round.repetitions.push_back({{phase, time}});
  stored.timings[phase] = timings_of({round}).at(phase);
}

StoredCase& matmul_case(Results& results, const std::string& variant, const std::string& backend) {
  return *std::ranges::find_if(results.cases, [&](const StoredCase& stored) {
    return stored.planned.workload == "matmul" && stored.planned.variant == variant &&
           stored.planned.backend == backend;
  });
}

report::Report report_of(const Results& results, const report::Options& options) {
  return report::make_report(catalogue(), results, options);
}

const report::Table& table_named(const report::Report& made, const std::string& name) {
  for (const report::Content& content : made.document.contents()) {
    const auto* table = std::get_if<report::Table>(&content);
    if (table != nullptr && table->name == name) return *table;
  }
  throw std::runtime_error("the report has no table " + name);
}

const std::vector<report::Bar>& bars_of(const report::Report& made, const std::string& name) {
  for (const report::Content& content : made.document.contents()) {
    const auto* figure = std::get_if<report::Figure>(&content);
    if (figure != nullptr && figure->name == name)
      return std::get<report::Bars>(figure->panels.back()).bars;
  }
  throw std::runtime_error("the report has no figure " + name);
}

report::Value value_in(const report::Table& table, const std::vector<std::string>& row,
                       const std::string& column) {
  const auto holds = [](const std::vector<report::Cell>& cells, const std::string& text) {
    return std::ranges::any_of(cells, [&](const report::Cell& cell) {
      const auto* value = std::get_if<report::Value>(&cell);
      return (value != nullptr ? report::format_as(report::Format::count, value->number)
                               : report::without_code_marks(std::get<std::string>(cell))) == text;
    });
  };
  const auto index =
      std::ranges::find(table.columns, column, &report::Column::heading) - table.columns.begin();
  std::vector<report::Value> found;
  for (const auto& cells : table.rows) {
    if (std::ranges::all_of(row, [&](const std::string& text) { return holds(cells, text); })) {
      found.push_back(std::get<report::Value>(cells.at(index)));
    }
  }
  if (found.size() == 1) return found.front();
  throw std::runtime_error(report::counted(static_cast<double>(found.size()), "row") + " of " +
                           table.name + " hold " + report::joined(row, " | "));
}

double number_in(const report::Table& table, const std::vector<std::string>& row,
                 const std::string& column) {
  return value_in(table, row, column).number;
}

std::vector<std::string> answers_in(const report::Report& made) {
  std::vector<std::string> answers =
      std::get<report::Bullets>(made.document.contents().at(1)).items;
  for (std::string& answer : answers) answer = report::without_code_marks(answer);
  return answers;
}

std::string text_of(const report::Report& made) {
  std::string text = to_markdown(made.document.contents(), {}, report::Dialect::github);
  std::erase(text, '\\');
  return text;
}

}  // namespace penta::test
