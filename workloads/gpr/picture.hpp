#pragma once

#include <filesystem>
#include <functional>

#include "workloads/gpr/input.hpp"

namespace penta::gpr {

bool wants_picture(const Arguments& arguments);

/// Throws unless the data can be drawn, here. Call it before the slow work.
void require_picture(const Input& input);

/// The mean and its uncertainty over the range of the data: two maps, or a curve in a band.
void draw_picture(const std::filesystem::path& path, const Input& input,
                  const Hyperparameters& hyperparameters,
                  const std::function<Prediction(const gp::Points&)>& predict);

}  // namespace penta::gpr
