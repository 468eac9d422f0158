#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <type_traits>
#include <utility>

#include <penta/error.hpp>

#include "core/host_loop.hpp"
#include "core/random.hpp"
#include "harness/table_options.hpp"
#include "io/npy.hpp"
#include "io/wording.hpp"
#include "workloads/distance/problem.hpp"

namespace penta::distance {
namespace {

/// One point, as its file holds it.
struct PointFile {
  std::string source;
  std::variant<HostArray<std::int32_t>, HostArray<float>, HostArray<double>> values;
  std::optional<Precision> precision = {};
  std::vector<std::int64_t> dropped = {};  ///< the places of its invalid values
  std::vector<io::LineRun> spacing = {};
  double rounding = 0;  ///< the most that reading moved a value

  [[nodiscard]] std::int64_t length() const {
    return std::ssize(dropped) +
           std::visit([](const auto& kept) { return std::ssize(kept); }, values);
  }
};

/// A plain .npy vector is read in its own type, which for most takes half the memory of a table.
PointFile read_vector(io::Input input, const std::string& label, Remarks& remarks) {
  io::NpyReader reader(std::move(input));
  reader.take_row_as_vector();
  const io::NpyHeader& header = reader.header();
  if (header.size() != header.shape.at(0)) {
    throw InputError(fmt::format("{} is a matrix of shape {}, not a vector; choose with --columns",
                                 reader.name(), header.shape_name()));
  }
  remarks.lines.emplace_back(
      label, fmt::format("{}: {} of {}", reader.name(), io::counted(header.size(), "value"),
                         header.type_name()));
  PointFile file{.source = reader.name(), .precision = header.precision()};
  const int signed_bytes =
      header.element_bytes + (header.kind == io::NpyKind::unsigned_integer ? 1 : 0);
  if (file.precision == Precision::f32) {
    file.values = reader.read<float>();
  } else if (signed_bytes <= 4) {
    file.values = reader.read<std::int32_t>();
  } else {
    file.values = reader.read<double>();
  }
  file.rounding = reader.rounding(0);
  return file;
}

/// Where the values lie, counted from the first; nothing if each is on the line after the last.
std::vector<io::LineRun> spacing_of(const io::Table& table) {
  std::vector<io::LineRun> runs = table.lines;
  if (table.dropped > 0 || (runs.size() == 1 && runs.front().step <= 1)) return {};
  for (io::LineRun& run : runs) run.line -= table.lines.front().line;
  return runs;
}

PointFile read_point(const Arguments& arguments, const std::string& label, Remarks& remarks) {
  io::TableOptions options = table_options(arguments);
  if (options.columns.size() > 2) {
    throw InputError("--columns takes one column for both files, or one for --p and one for --q");
  }
  if (options.columns.size() == 2) options.columns = {options.columns[label == "p" ? 0 : 1]};

  io::Input input(arguments.text(label));
  if (io::is_npy(input) && options.columns.empty() && options.skip_rows == 0 &&
      !options.drop_invalid && options.missing.empty()) {
    return read_vector(std::move(input), label, remarks);
  }
  io::Table table =
      io::read_table(std::move(input), {1, 1, "the coordinates of " + label, true}, options);
  remark_on_table(table, label, remarks);
  for (std::size_t i = 0; i < table.gaps.size(); ++i) table.gaps[i] += static_cast<std::int64_t>(i);
  return {table.source,      std::move(table.columns.front()),
          table.precision,   std::move(table.gaps),
          spacing_of(table), table.rounding.front()};
}

/// Leaves out the partners of the other point's invalid values, so that the pairs stay together.
void drop_partners(PointFile& file, const std::vector<std::int64_t>& others) {
  if (others.empty()) return;
  auto& values = std::get<HostArray<double>>(file.values);
  auto own = file.dropped.begin();
  std::size_t kept = 0;
  std::int64_t place = 0;
  for (std::size_t i = 0; i < values.size(); ++i, ++place) {
    for (; own != file.dropped.end() && *own == place; ++own) ++place;
    if (!std::ranges::binary_search(others, place)) values[kept++] = values[i];
  }
  values.resize(kept);
  if (kept == 0) throw InputError("no pair of --p and --q has two valid values");
}

/// Whether all values are integers that a 32-bit signed one can hold once `offset` is taken off.
bool fits_integers(const PointFile& file, std::int64_t offset) {
  if (file.precision) return false;
  const auto fits = [offset](double value) {
    const double moved = value - static_cast<double>(offset);
    return moved >= -0x1p31 && moved < 0x1p31 && std::trunc(value) == value;
  };
  return std::visit([&](const auto& values) { return std::ranges::all_of(values, fits); },
                    file.values);
}

template <class T>
HostArray<T> convert(PointFile file, std::int64_t offset) {
  auto* same = std::get_if<HostArray<T>>(&file.values);
  if (same != nullptr && offset == 0) return std::move(*same);
  const auto convert_all = [&](const auto& values) {
    require_host_memory(static_cast<double>(values.size()) * sizeof(T), file.source);
    HostArray<T> converted(values.size());
    std::ranges::transform(values, converted.begin(), [&](double value) {
      if (std::is_same_v<T, float> && std::abs(value) > std::numeric_limits<float>::max()) {
        throw InputError(
            fmt::format("{} holds {}, which is too large for --precision f32", file.source, value));
      }
      return static_cast<T>(value - static_cast<double>(offset));
    });
    return converted;
  };
  return std::visit(convert_all, file.values);
}

template <class T>
Points points_as(PointFile& p, PointFile& q, std::int64_t offset = 0) {
  PointsOf<T> points{.offset = offset};
  points.p = convert<T>(std::move(p), offset);
  points.q = convert<T>(std::move(q), offset);
  return points;
}

/// The distance by a plain loop, once the values are rounded to T. It is infinite where squares
/// overflow, and then no comparison with it warns.
template <class T>
double distance_as(const PointFile& p, const PointFile& q) {
  const auto sum_squares = [](const auto& a, const auto& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const double step = static_cast<double>(static_cast<T>(a[i])) - static_cast<T>(b[i]);
      sum += step * step;
    }
    return sum;
  };
  return std::sqrt(std::visit(sum_squares, p.values, q.values));
}

/// Points that lie close together and far from the origin differ only in their last digits.
void warn_of_lost_digits(const PointFile& p, const PointFile& q, bool narrowed, Remarks& remarks) {
  const double bound = std::sqrt(static_cast<double>(p.length())) * (p.rounding + q.rounding);
  if (bound == 0 && !narrowed) return;
  const double distance = distance_as<double>(p, q);
  if (bound > 1e-9 * distance) {
    remarks.warnings.push_back(fmt::format(
        "the values have more digits than f64 holds, so the distance may be off by {:.2g}; "
        "subtract a common offset in the files",
        bound));
  }
  if (narrowed && std::abs(distance_as<float>(p, q) - distance) > 1e-5 * distance) {
    remarks.warnings.push_back(fmt::format(
        "rounding the values to f32 moved the distance from {:.7g}; use --precision f64",
        distance));
  }
}

Points read_points(const Request& request, Remarks& remarks) {
  PointFile p = read_point(request.arguments, "p", remarks);
  PointFile q = read_point(request.arguments, "q", remarks);
  if (p.length() != q.length()) {
    throw InputError(fmt::format("the points differ in length: {} has {}, but {} has {}", p.source,
                                 io::counted(p.length(), "value"), q.source, q.length()));
  }
  // A spreadsheet saves an empty cell of a lone column as an empty line.
  if (!p.spacing.empty() && !q.spacing.empty() && p.spacing != q.spacing) {
    remarks.warnings.push_back(fmt::format(
        "{} and {} have empty lines or comments at different places; if those stand for missing "
        "values, the pairs are out of step",
        p.source, q.source));
  }
  drop_partners(p, q.dropped);
  drop_partners(q, p.dropped);

  for (const std::int64_t offset : {std::int64_t{0}, std::int64_t{1} << 31U}) {
    if (fits_integers(p, offset) && fits_integers(q, offset)) {
      return points_as<std::int32_t>(p, q, offset);
    }
  }
  const bool both_f32 = p.precision == Precision::f32 && q.precision == Precision::f32;
  const Precision precision =
      request.precision.value_or(both_f32 ? Precision::f32 : Precision::f64);
  warn_of_lost_digits(p, q, precision == Precision::f32 && !both_f32, remarks);
  return with_real(precision, [&](auto real) { return points_as<decltype(real)>(p, q); });
}

/// Integers from 0 to 99, or reals from -1 to 1. Each page is filled by the thread that will read
/// it.
template <class T>
Points random_points(std::int64_t size, std::uint64_t seed) {
  constexpr std::int64_t chunk = 4096;
  PointsOf<T> points{.p = HostArray<T>(size), .q = HostArray<T>(size)};
  const CounterRandom for_p(seed, 0);
  const CounterRandom for_q(seed, 1);
  const auto draw = [](const CounterRandom& random, std::int64_t i) {
    return std::is_integral_v<T> ? static_cast<T>(random.bits(i) % 100)
                                 : static_cast<T>(random.symmetric(i));
  };
  for_each_on_host("penta::distance::generate", blocks_to_cover(size, chunk), [&](std::int64_t k) {
    for (std::int64_t i = k * chunk; i < std::min(size, (k + 1) * chunk); ++i) {
      points.p[i] = draw(for_p, i);
      points.q[i] = draw(for_q, i);
    }
  });
  return points;
}

Points generate_points(const Request& request) {
  const std::int64_t size = request.arguments.integer("size");
  if (request.arguments.text("fill") == "integers")
    return random_points<std::int32_t>(size, request.seed);
  return with_real(request.precision.value_or(Precision::f64),
                   [&]<class T>(T) { return random_points<T>(size, request.seed); });
}

}  // namespace

Problem read_problem(const Request& request) {
  const Arguments& arguments = request.arguments;
  require_memory(request.backend, estimate(request).footprint, "distance");
  Problem problem;
  problem.points =
      arguments.given("p") ? read_points(request, problem.remarks) : generate_points(request);
  problem.size = std::visit([](const auto& points) { return points.size(); }, problem.points);
  if (problem.holds<float>()) problem.precision = Precision::f32;
  require_memory(request.backend, working_memory(request, problem), "distance");
  return problem;
}

}  // namespace penta::distance
