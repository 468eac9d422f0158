#pragma once

/// What each model supports, and its work and memory. Code outside this folder asks these
/// declarations, and never tests for a model by name.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <penta/gp_options.hpp>

#include "core/memory.hpp"
#include "core/precision.hpp"
#include "core/work.hpp"

namespace penta::gp {

enum class ModelKind { dense, kronecker, vecchia };

inline constexpr Index most_neighbors = 64;
inline constexpr Index default_neighbors = 30;
inline constexpr Index most_points_of_exact_fit = 10'000;

/// Bounds on what Vecchia's model holds at a time, beside the data and its neighbours.
inline constexpr double vecchia_workspace_bytes = 512 << 20;
inline constexpr Index vecchia_panel_queries = 1 << 16;

class NeighborSearch;

/// Lets the model that predicts take over the neighbours of the fit's. It is for one set of points.
struct NeighborCache {
  std::shared_ptr<const NeighborSearch> search;
};

/// A model, and how it computes.
struct ModelChoice {
  ModelKind kind = ModelKind::dense;
  GpMethod method = GpMethod::cholesky;
  Tuning tuning = {};
  Index neighbors = 0;
  std::shared_ptr<NeighborCache> cache = {};
};

/// What work and memory depend on.
struct ModelSize {
  Index points = 0;
  Index dimensions = 2;
  Index queries = 1;
  Precision precision = Precision::f64;
  Backend backend = Backend::serial;
  Trend trend = Trend::none;
  bool variance = false;
  bool inverse = false;  ///< a gradient or leave-one-out is wanted

  [[nodiscard]] int element_bytes() const { return precision == Precision::f32 ? 4 : 8; }
  [[nodiscard]] bool host() const { return backend != Backend::cuda; }
};

struct ModelType {
  std::string_view name;
  bool exact;               ///< otherwise it conditions on neighbours, by Cholesky and in f64
  bool any_points;          ///< otherwise they are an m x m grid, by rows
  bool any_kernel;          ///< otherwise one isotropic rbf, and no trend
  bool triangular_factors;  ///< of all of K'
  bool joint_posterior;
  PhaseWork (*work)(const ModelChoice&, const ModelSize&);
  Footprint (*footprint)(const ModelChoice&, const ModelSize&);
};

const ModelType& type_of(ModelKind kind);

/// Throws ResourceError unless the model fits.
void require_memory_for(const ModelChoice& choice, const ModelSize& size);

/// Completes `choice` for a solver that offers the models of these names, the exact one first, or
/// with no name the dense one alone. `neighbors` is as in GpOptions. Throws InputError.
ModelChoice choose_model(ModelChoice choice, const std::vector<std::string>& offered,
                         std::optional<Index> neighbors, const ModelSize& size, bool fitted);

/// How many queries go through the workspace for variances at a time.
Index panel_queries(Index size, GpMethod method, bool host);

}  // namespace penta::gp
