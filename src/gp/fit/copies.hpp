#pragma once

/// Rows that repeat an earlier row exactly. Two equal values at one point are the strongest
/// evidence for zero noise that there can be, so a few such rows make a fit collapse.

#include <span>
#include <vector>

#include "gp/observations.hpp"

namespace penta::gp {

/// Finds equal points. It is a hash table with linear probing, since std::unordered_map would take
/// as long as reading the file.
class PointIndex {
 public:
  explicit PointIndex(const Points& points);

  /// Both return the first row to be inserted with those coordinates, or -1 if there is none.
  Index insert(Index row);
  [[nodiscard]] Index find(std::span<const double> point) const { return slots_[slot_of(point)]; }

 private:
  [[nodiscard]] std::size_t slot_of(std::span<const double> point) const;

  const Points& points_;
  std::vector<Index> slots_;
};

struct Copies {
  std::vector<Index> rows;  ///< in rising order
  /// Whether they are what replicated measurements with few digits give by chance.
  bool by_chance = false;
};

Copies copies_in(const Observations& observations);

/// The rows from 0 to `count` that are not among the copies.
std::vector<Index> distinct_rows(Index count, const Copies& copies);

}  // namespace penta::gp
