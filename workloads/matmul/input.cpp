#include "workloads/matmul/input.hpp"

#include <fmt/format.h>

#include <penta/error.hpp>

#include "core/host_loop.hpp"
#include "core/random.hpp"

namespace penta::matmul_workload {
namespace {

/// Stream 0 is A and stream 1 is B, whose constant fills are 1 and 2.
template <class T>
HostArray<T> generated_matrix(const Request& request, Index size, int stream) {
  const bool constant = request.arguments.text("fill") == "constant";
  const CounterRandom random(request.seed, stream);
  HostArray<T> matrix(size * size);
  for_each_on_host("penta::matmul::generate", size, [&](Index row) {
    for (Index i = row * size; i < (row + 1) * size; ++i) {
      matrix[i] = static_cast<T>(constant ? 1 + stream : random.symmetric(i));
    }
  });
  return matrix;
}

const std::vector<std::int64_t>& extents_of(const io::NpyReader& file) {
  if (!file.header().shape.empty()) return file.header().shape;
  throw InputError(file.name() + " holds a single number, not a matrix or a vector");
}

}  // namespace

Source::Source(const Request& request) : request_(request) {
  const Arguments& arguments = request.arguments;
  if (!arguments.given("a")) {
    const Index size = arguments.integer("size");
    shape_ = {size, size, size};
    output_shape_ = {size, size};
    precision_ = request.precision.value_or(Precision::f64);
    return;
  }
  const std::vector<std::int64_t>& a = extents_of(a_.emplace(arguments.text("a")));
  const std::vector<std::int64_t>& b = extents_of(b_.emplace(arguments.text("b")));
  if (a.back() != b.front()) {
    throw InputError(fmt::format(
        "cannot multiply {} {} by {} {}: the first has {} columns, but the second has {} rows",
        a_->name(), a_->header().shape_name(), b_->name(), b_->header().shape_name(), a.back(),
        b.front()));
  }
  shape_ = {.rows = a.size() == 2 ? a.front() : 1,
            .cols = b.size() == 2 ? b.back() : 1,
            .depth = a.back()};
  if (a.size() == 2) output_shape_.push_back(shape_.rows);
  if (b.size() == 2) output_shape_.push_back(shape_.cols);
  const bool both_f32 =
      a_->header().precision() == Precision::f32 && b_->header().precision() == Precision::f32;
  precision_ = request.precision.value_or(both_f32 ? Precision::f32 : Precision::f64);
}

template <class T>
std::pair<HostArray<T>, HostArray<T>> Source::load() {
  if (a_) return {a_->read<T>(), b_->read<T>()};
  return {generated_matrix<T>(request_, shape_.rows, 0),
          generated_matrix<T>(request_, shape_.rows, 1)};
}

template std::pair<HostArray<float>, HostArray<float>> Source::load();
template std::pair<HostArray<double>, HostArray<double>> Source::load();

}  // namespace penta::matmul_workload
