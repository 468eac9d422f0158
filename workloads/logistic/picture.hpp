#pragma once

#include <filesystem>
#include <string>

#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

/// The map, as the summary and the title of a picture write it.
std::string formula_of(const Problem& problem);

/// The diagram, at the shape of a slide. For a single value of a, its density as a curve.
void write_png(const std::filesystem::path& path, const Problem& problem, const Answer& answer);

/// The same name, ending in .gp.
std::filesystem::path script_beside(std::filesystem::path data);

/// Lines of `a x density`, and a gnuplot script beside them.
void write_dat(const std::filesystem::path& path, const Problem& problem, const Answer& answer);

}  // namespace penta::logistic
