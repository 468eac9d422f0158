#include "harness/section/measurement.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace penta::report {

std::string format_settings(const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) {
    parts.push_back(value == "true" ? name : fmt::format("{} {}", name, value));
  }
  return joined(parts);
}

const Phase& phase_of(Run run, const std::string& phase) {
  static const Phase absent;
  return run != nullptr && run->phases.contains(phase) ? run->phases.at(phase) : absent;
}

Value seconds(Run run, const std::string& phase) { return phase_of(run, phase).seconds; }

Value rate(Run run, const std::string& phase) { return phase_of(run, phase).rate; }

double result_of(Run run, const std::string& key) {
  return run != nullptr && run->result.contains(key) ? run->result.at(key) : unknown;
}

double param_of(Run run, const std::string& key) {
  return run != nullptr && run->params.contains(key) ? run->params.at(key) : unknown;
}

Value speedup(Run run, Run baseline, const std::string& phase) {
  Value ratio = seconds(baseline, phase) / seconds(run, phase);
  if (run == baseline) ratio.noise = 0;
  return ratio;
}

Value efficiency(Run run, Run baseline, const std::string& phase) {
  if (run == nullptr || baseline == nullptr || run->backend == "serial" ||
      variant_of(run) != variant_of(baseline) || run->machine != baseline->machine ||
      on_gpu(run) != on_gpu(baseline)) {
    return {};
  }
  const auto processors = [](Run each) -> double {
    if (!on_gpu(each)) return each->threads;
    return each->variant.one_team ? each->block_threads : unknown;
  };
  return processors(baseline) == 1 ? speedup(run, baseline, phase) / processors(run) : Value();
}

std::string setting_of(Run run, const std::string& name, const std::string& default_value) {
  return run->settings.contains(name) ? run->settings.at(name) : default_value;
}

std::string text_of(Run run, const std::string& key) {
  return run->texts.contains(key) ? run->texts.at(key) : "";
}

bool on_gpu(Run run) { return run->backend == "cuda"; }

bool on_one_core(Run run) { return !on_gpu(run) && run->threads == 1; }

bool is_emulated(Run run) { return run->method != ProductMethod::native; }

int backend_order(Run run) {
  if (on_gpu(run)) return 2;
  return run->backend == "serial" ? 0 : 1;
}

std::string place_of(Run run) {
  std::string place = on_gpu(run) ? "CUDA" : "Serial";
  if (run->backend == "openmp") place = "OpenMP, " + counted(run->threads, "thread");
  return run->machine.empty() ? place : fmt::format("{} [{}]", place, run->machine);
}

std::string variant_of(Run run) {
  if (run->tuning.empty()) return run->variant.name;
  return fmt::format("{} ({})", run->variant.name, format_settings(run->tuning));
}

std::string variant_and_place(Run run) { return variant_of(run) + " on " + place_of(run); }

std::string settings_of(Run run) { return format_settings(run->settings); }

std::string size_of(Run run) {
  if (std::isnan(run->size)) return "";
  return run->size_option + " " + format_as(Format::count, run->size);
}

std::string method_of(Run run) {
  constexpr std::array labels{"", "FP32 emulated in TF32", "FP32 emulated in FP16",
                              "FP64 emulated in INT8"};
  return labels.at(static_cast<std::size_t>(run->method));
}

std::string problem_of(Run run) { return run->problem; }

std::string block_of(Run run) { return run->block; }

std::string launch_grid(Run run) { return run->grid; }

std::string variant_name(Run run) {
  return code(run->variant.name) + variant_of(run).substr(run->variant.name.size());
}

std::string variant_name_and_place(Run run) { return variant_name(run) + " on " + place_of(run); }

}  // namespace penta::report
