#include "gp/models/model_type.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <penta/error.hpp>

#include "gp/covariance/covariance.hpp"
#include "gp/models/polynomials.hpp"

namespace penta::gp {
namespace {

PhaseWork dense_work(const ModelChoice& choice, const ModelSize& size) {
  const auto n = static_cast<double>(size.points);
  const auto queries = static_cast<double>(size.queries);
  const double element = size.element_bytes();
  const double triangles = choice.method == GpMethod::lu ? 2 : 1;
  const double matrix_bytes = triangles * n * n / 2 * element;
  const double input_bytes = (n * (size.dimensions + 1) + queries * size.dimensions) * element;
  PhaseWork work = {{"upload", {.bytes = input_bytes}},
                    {"assemble", {.bytes = matrix_bytes}},
                    {"factor", {.flops = triangles * n * n * n / 3, .bytes = 2 * matrix_bytes}},
                    {"solve", {.flops = 2 * n * n, .bytes = n * n * element}},
                    {"predict", {.flops = 2 * n * queries, .bytes = input_bytes}}};
  if (size.variance) {
    work["predict"].flops += triangles * n * n * queries;
    work["predict"].bytes += matrix_bytes;
  }
  return with_total(work);
}

Footprint dense_footprint(const ModelChoice& /*choice*/, const ModelSize& size) {
  const Index n = size.points;
  const bool host = size.host();
  const Index trend = monomial_count(size.trend, size.dimensions);
  // Beside the matrix: the data, the weights, a trend's basis and its solves, and the workspaces.
  Index rows = n + 5 * size.dimensions + 12 + 6 * trend;
  if (size.variance) rows += panel_queries(n, GpMethod::cholesky, host);
  if (size.inverse) rows += host ? 192 : 768;
  return {.host_bytes = 48.0 * n * trend,
          .device_bytes = static_cast<double>(rows) * padded(n, host) * size.element_bytes()};
}

/// Its products are no measure of the hardware, so it counts nothing and has no rate.
PhaseWork kronecker_work(const ModelChoice& choice, const ModelSize& size) {
  PhaseWork work = dense_work(choice, size);
  for (auto& [phase, part] : work) part = {};
  return work;
}

Footprint kronecker_footprint(const ModelChoice& /*choice*/, const ModelSize& size) {
  const auto n = static_cast<double>(size.points);
  const auto m = static_cast<Index>(std::sqrt(n));
  const double panels = 3.0 * m * panel_queries(m, GpMethod::cholesky, size.host());
  return {n * (32 + 5 * size.element_bytes()), (6 * n + panels) * size.element_bytes()};
}

/// Only the factorisations count, although the covariances of so small a matrix take longer.
PhaseWork vecchia_work(const ModelChoice& choice, const ModelSize& size) {
  const auto n = static_cast<double>(size.points);
  const double block = std::min<double>(choice.neighbors + 1, n);
  const double of_query = std::min(2.0 * choice.neighbors, n) + 1;
  const double bytes = n * (8 * (size.dimensions + 2) + 4 * block);
  return with_total({{"upload", {.bytes = bytes}},
                     {"assemble", {}},
                     {"factor", {.flops = n * block * block * block / 3, .bytes = bytes}},
                     {"solve", {}},
                     {"predict", {.flops = size.queries * of_query * of_query * of_query / 3}}});
}

Footprint vecchia_footprint(const ModelChoice& choice, const ModelSize& size) {
  const auto n = static_cast<double>(size.points);
  const double sides = 1 + monomial_count(size.trend, size.dimensions);
  const double panel = std::min(std::max(size.queries, size.points), vecchia_panel_queries);
  // The neighbours, the table of points and the conditionals; on the host also the trees.
  const double mirrored = n * (4 * (choice.neighbors + 1) + 8 * (size.dimensions + 2 * sides + 2)) +
                          panel * 8 * (choice.neighbors + size.dimensions + 2 * sides + 3);
  return {mirrored + n * (24 * size.dimensions + 24 * sides + 90),
          size.host() ? 0 : mirrored + vecchia_workspace_bytes};
}

bool fits_in_memory(const ModelChoice& choice, const ModelSize& size) {
  try {
    require_memory_for(choice, size);
    return true;
  } catch (const ResourceError&) {
    return false;
  }
}

/// In the order of ModelKind.
constexpr std::array<ModelType, 3> model_types{{
    {.name = "dense",
     .exact = true,
     .any_points = true,
     .any_kernel = true,
     .triangular_factors = true,
     .joint_posterior = true,
     .work = dense_work,
     .footprint = dense_footprint},
    {.name = "kronecker",
     .exact = true,
     .any_points = false,
     .any_kernel = false,
     .triangular_factors = false,
     .joint_posterior = false,
     .work = kronecker_work,
     .footprint = kronecker_footprint},
    {.name = "vecchia",
     .exact = false,
     .any_points = true,
     .any_kernel = true,
     .triangular_factors = false,
     .joint_posterior = true,
     .work = vecchia_work,
     .footprint = vecchia_footprint},
}};

}  // namespace

const ModelType& type_of(ModelKind kind) { return model_types[static_cast<int>(kind)]; }

void require_memory_for(const ModelChoice& choice, const ModelSize& size) {
  // Reading the limits takes longer than training a model that is smaller than a thread's stack.
  constexpr double negligible_bytes = 1 << 20;
  const Footprint footprint = type_of(choice.kind).footprint(choice, size);
  if (footprint.host_bytes + footprint.device_bytes < negligible_bytes) return;
  require_memory(size.backend, footprint,
                 fmt::format("a Gaussian process of {} points", size.points));
}

ModelChoice choose_model(ModelChoice choice, const std::vector<std::string>& offered,
                         std::optional<Index> neighbors, const ModelSize& size, bool fitted) {
  if (neighbors && (*neighbors < 0 || *neighbors > most_neighbors)) {
    throw InputError(
        fmt::format("a point can have up to {} neighbours, not {}", most_neighbors, *neighbors));
  }
  std::optional<ModelKind> approximate;
  for (const std::string& name : offered) {
    const auto kind = static_cast<ModelKind>(
        std::ranges::find(model_types, name, &ModelType::name) - model_types.begin());
    (type_of(kind).exact ? choice.kind : approximate.emplace()) = kind;
  }
  if (choice.method != GpMethod::cholesky) approximate = {};
  if (!neighbors && approximate &&
      ((fitted && size.points > most_points_of_exact_fit) || !fits_in_memory(choice, size))) {
    neighbors = default_neighbors;
  }
  if (neighbors.value_or(0) == 0) return choice;
  if (!approximate) {
    throw InputError(
        "only the method cholesky of the variants tuned and reference conditions on neighbours");
  }
  choice.kind = *approximate;
  choice.neighbors = *neighbors;
  choice.cache = std::make_shared<NeighborCache>();
  return choice;
}

Index panel_queries(Index size, GpMethod method, bool host) {
  // A sixteenth of the matrix, or what it takes to keep the hardware busy if that is more.
  const Index least_elements = Index{1} << (host ? 20 : 23);
  Index queries = std::max(size / 16, least_elements / padded(std::max<Index>(size, 1), host));
  if (method == GpMethod::lu) queries /= 2;  // it keeps both k and K'⁻¹ k
  constexpr Index tile = 128;
  return std::max(tile, queries - queries % tile);
}

}  // namespace penta::gp
