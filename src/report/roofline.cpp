// Every kernel's flop rate against its flops per byte, under the roofs that the peaks give.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

Point roofline_point(const Kernel& kernel) {
  const Phase& phase = phase_of(kernel.run, kernel.phase);
  return {phase.work.flops / phase.work.bytes, phase.work.flops / 1e9 / phase.seconds};
}

Curves roofline_of(const std::vector<Kernel>& kernels) {
  const Limits& limits = kernels.front().run->limits;
  Curves curves{.title = fmt::format("{}: memory gives {} GB/s", place_of(kernels.front().run),
                                     format_as(Format::number, limits.memory)),
                .x = {"flops per byte", Scale::log10},
                .y = {"Gflop/s", Scale::log10}};
  double left = limits.fma / limits.memory;
  double right = std::fmax(limits.fma, limits.tensor) / limits.memory;
  for (const Kernel& kernel : kernels) {
    const Point point = roofline_point(kernel);
    curves.series.push_back({kernel.title, {point}, Stroke::marks});
    left = std::min(left, point.x);
    right = std::max(right, point.x);
  }
  constexpr double margin = 2;
  for (const auto& [name, peak] :
       {std::pair("FMA", limits.fma), std::pair("tensor core", limits.tensor)}) {
    if (std::isnan(peak)) continue;
    curves.series.push_back({fmt::format("{} roof", name),
                             {{left / margin, left / margin * limits.memory},
                              {peak / limits.memory, peak},
                              {right * margin, peak}},
                             Stroke::guide});
  }
  return curves;
}

}  // namespace

void write_roofline(Document& document, const Dataset& dataset) {
  Figure figure{
      "roofline",
      "Roofline of the top variants at their largest sizes, under the measured peaks. Bytes are "
      "the least traffic: each input read once, and each output written once."};
  Table table{.name = "roofline",
              .caption = "The points of the roofline, each with the roof above it.",
              .columns = {{"Kernel"},
                          {"Problem"},
                          {"Back end"},
                          {"Flops per byte", Format::number},
                          {"Gflop/s", Format::number},
                          {"Roof"},
                          {"Share of roof", Format::share}}};
  for (std::vector<Kernel>& kernels : kernels_by_place(dataset)) {
    std::erase_if(kernels, [](const Kernel& kernel) {
      const Limits& limits = kernel.run->limits;
      return !std::isnormal(roofline_point(kernel).x) || std::isnan(limits.fma + limits.memory);
    });
    if (kernels.empty()) continue;
    figure.panels.emplace_back(roofline_of(kernels));
    for (const Kernel& kernel : kernels) {
      const Ceiling ceiling = ceiling_of(*kernel.section, kernel.run, kernel.phase);
      const Point point = roofline_point(kernel);
      table.rows.push_back({kernel.title, problem_of(kernel.run), place_of(kernel.run), point.x,
                            point.y, ceiling.name, ceiling.share()});
    }
  }
  document.heading(1, "Roofline");
  document.add(std::move(figure));
  document.add(std::move(table));
}

}  // namespace penta::report
