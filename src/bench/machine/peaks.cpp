#include "bench/machine/peaks.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace penta {
namespace {

struct PeakName {
  std::string_view key;
  std::string_view label;
};

/// In the order of their enumerations.
constexpr std::array<PeakName, 6> peak_kind_names{{{"fma_f64", "FP64 FMA"},
                                                   {"fma_f32", "FP32 FMA"},
                                                   {"tensor_f64", "FP64 tensor core"},
                                                   {"read_bandwidth", "memory read"},
                                                   {"copy_bandwidth", "memory copy"},
                                                   {"upload_bandwidth", "pinned upload"}}};
constexpr std::array<PeakName, 4> peak_scope_names{{{"one_core", "one core"},
                                                    {"all_cores", "all cores"},
                                                    {"one_multiprocessor", "one multiprocessor"},
                                                    {"device", "whole device"}}};

PeakName peak_name(PeakKind kind) { return peak_kind_names.at(static_cast<std::size_t>(kind)); }
PeakName peak_name(PeakScope scope) { return peak_scope_names.at(static_cast<std::size_t>(scope)); }

template <class Enum>
Enum peak_keyed(const auto& names, const Json& json) {
  const auto key = json.get<std::string>();
  const auto found = std::ranges::find(names, key, &PeakName::key);
  if (found == names.end()) throw std::runtime_error("unknown kind or scope of peak '" + key + "'");
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::optional<Peak> find_peak(const std::vector<Peak>& peaks, PeakKind kind, PeakScope scope) {
  for (const Peak& peak : peaks) {
    if (peak.kind == kind && peak.scope == scope) return peak;
  }
  return {};
}

void merge_peaks(std::vector<Peak>& kept, const std::vector<Peak>& again) {
  for (const Peak& peak : again) {
    const auto same = std::ranges::find_if(kept, [&](const Peak& other) {
      return other.kind == peak.kind && other.scope == peak.scope;
    });
    if (same == kept.end()) {
      kept.push_back(peak);
    } else {
      same->measured = std::max(same->measured, peak.measured);
      same->rounds.insert(same->rounds.end(), peak.rounds.begin(), peak.rounds.end());
    }
  }
}

std::string label_of(PeakKind kind) { return std::string(peak_name(kind).label); }
std::string label_of(PeakScope scope) { return std::string(peak_name(scope).label); }
std::string unit_of(PeakKind kind) { return kind < PeakKind::read_bandwidth ? "Gflop/s" : "GB/s"; }

void to_json(Json& json, const Peak& peak) {
  json = {{"kind", peak_name(peak.kind).key},
          {"scope", peak_name(peak.scope).key},
          {"unit", unit_of(peak.kind)},
          {"measured", peak.measured}};
  if (peak.theoretical) json["theoretical"] = *peak.theoretical;
  if (!peak.rounds.empty()) json["rounds"] = peak.rounds;
}

void from_json(const Json& json, Peak& peak) {
  peak = {.kind = peak_keyed<PeakKind>(peak_kind_names, json.at("kind")),
          .scope = peak_keyed<PeakScope>(peak_scope_names, json.at("scope")),
          .measured = json.at("measured").get<double>()};
  if (json.contains("theoretical")) peak.theoretical = json.at("theoretical").get<double>();
  peak.rounds = json.value("rounds", std::vector<double>{});
  const auto is_a_rate = [](double rate) { return rate > 0; };
  if (!is_a_rate(peak.measured) || !std::ranges::all_of(peak.rounds, is_a_rate)) {
    throw std::runtime_error("a peak is not above zero");
  }
}

}  // namespace penta
