#pragma once

#include <filesystem>
#include <string>

#include "workloads/gpr/map.hpp"

namespace penta::gpr {

/// The mean and its uncertainty: two maps, or a curve in a band.
void draw_map(const std::filesystem::path& path, const Problem& problem, const Map& map,
              bool with_noise);

/// Predicted against observed values. `kind` says how they were kept from the model.
void draw_validation(const std::filesystem::path& path, const Problem& problem,
                     const Validation& validation, const std::string& kind);

}  // namespace penta::gpr
