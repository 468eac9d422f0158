// Random tables, written in random styles.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include "tests/io/fuzz/invariants.hpp"
#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

class RandomTable {
 public:
  explicit RandomTable(std::uint64_t seed) : dice_(seed) {
    width_ = 2 + dice_.below(dice_.one_in(10) ? 40 : 3);
    for (std::size_t row = 3 + dice_.below(dice_.one_in(10) ? 300 : 6); row > 0; --row) {
      cells_.emplace_back();
      values.emplace_back();
      for (std::size_t column = 0; column < width_; ++column) add_number();
    }
  }

  /// Spoils a cell, and returns its row and column.
  std::pair<std::size_t, std::size_t> spoil() {
    const std::size_t row = dice_.below(cells_.size());
    const std::size_t column = dice_.below(width_);
    const bool shows_gaps = separator_ == "," || separator_ == ";" || separator_ == "\t";
    cells_[row][column] = dice_.among({"NA", "nan", "1e", "7x", "#N/A", shows_gaps ? "" : "?"});
    return {row, column};
  }

  /// Also fills `lines`.
  std::string write() {
    std::string text = dice_.one_in(5) ? "\ufeff" : "";
    int line = 0;
    const auto add_line = [&](const std::string& contents) {
      text += contents + line_end_;
      ++line;
    };
    if (dice_.one_in(2)) {
      if (dice_.one_in(2))
        add_line(dice_.among({"Results", "Run 7 of 9; warm, dry", "\"A title\""}));
      std::vector<std::string> names;
      for (std::size_t column = 0; column < width_; ++column)
        names.push_back(fmt::format("c{}", column));
      add_line(joined(names));
    }
    for (const std::vector<std::string>& row : cells_) {
      if (dice_.one_in(10)) add_line(dice_.among({"", "  ", "# 1, 2; \"3"}));
      add_line(joined(row));
      lines.push_back(line);
    }
    if (dice_.one_in(4)) text.resize(text.size() - line_end_.size());
    return text;
  }

  Rows values;
  std::vector<int> lines;

 private:
  void add_number() {
    const auto whole = static_cast<double>(dice_.below(dice_.one_in(2) ? 2000 : 200000000)) - 999;
    std::string text;
    switch (dice_.below(4)) {
      case 0:
        text = fmt::format("{:.0f}", whole);
        break;
      case 1:
        text = fmt::format("{:.{}e}", whole * 1e-40, dice_.below(18));
        break;
      default:
        text = fmt::format("{:.{}f}", whole / 77, values.size() == 1 ? 2 : 1 + dice_.below(7));
    }
    if (values.size() <= 2 && values.back().empty()) text = "0.25";  // shows the decimal mark
    values.back().push_back(std::strtod(text.c_str(), nullptr));
    if (decimal_comma_) std::replace(text.begin(), text.end(), '.', ',');
    if (dice_.one_in(9)) std::replace(text.begin(), text.end(), 'e', 'D');
    if (text[0] != '-' && dice_.one_in(9)) text.insert(0, "+");
    cells_.back().push_back(text);
  }

  std::string joined(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
      if (&cell != &cells.front()) line += separator_;
      if (padded_) line.append(dice_.below(3), ' ');
      line += quoted_ ? '"' + cell + '"' : cell;
    }
    return trailing_separator_ ? line + separator_ : line;
  }

  Dice dice_;
  std::string separator_ = dice_.among({" ", "   ", "\t", ",", ";"});
  std::string line_end_ = dice_.among({"\n", "\r\n", "\r"});
  bool quoted_ = dice_.one_in(5);
  bool padded_ = dice_.one_in(3);
  bool trailing_separator_ = dice_.one_in(5);
  bool decimal_comma_ = (separator_ != "," || quoted_) && dice_.one_in(2);
  std::size_t width_ = 0;
  std::vector<std::vector<std::string>> cells_;
};

constexpr std::uint64_t table_seeds = 1500;

TEST(TableProperties, EveryStyleReadsBackExactly) {
  for (std::uint64_t seed = 0; seed < table_seeds; ++seed) {
    RandomTable random(seed);
    const std::string text = random.write();
    SCOPED_TRACE(text.substr(0, 500));
    const Table table = table_of(text);
    ASSERT_EQ(rows_of(table), random.values);
    for (std::int64_t row = 0; row < table.rows(); ++row) {
      ASSERT_EQ(table.place_of(row), fmt::format("t, line {}", random.lines[row]));
    }
  }
}

TEST(TableProperties, OneBadCellIsFoundOrDropped) {
  for (std::uint64_t seed = 0; seed < table_seeds; ++seed) {
    RandomTable random(seed);
    const auto [row, column] = random.spoil();
    const std::string text = random.write();
    SCOPED_TRACE(text.substr(0, 500));
    ASSERT_THAT(refusal_of(text), testing::StartsWith(fmt::format(
                                      "t, line {}, column {}:", random.lines[row], column + 1)));
    const Table table = table_of(text, {.drop_invalid = true});
    random.values.erase(random.values.begin() + static_cast<std::ptrdiff_t>(row));
    ASSERT_EQ(rows_of(table), random.values);
    ASSERT_EQ(table.dropped, 1);
  }
}

TEST(TableProperties, DamagedTextIsReadOrRefused) {
  for (std::uint64_t seed = 0; seed < table_seeds; ++seed) {
    Dice dice(seed);
    const std::string text = dice.damaged(RandomTable(seed).write());
    EXPECT_NO_THROW(check_table_reader(text, static_cast<std::uint8_t>(dice.bits()))) << text;
  }
}

}  // namespace
}  // namespace penta::io
