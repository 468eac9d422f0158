// Files of many blocks, which several threads read.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "io/files.hpp"
#include "io/text/cells.hpp"
#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

constexpr int big_rows = 120000;

/// `pattern` makes a row of the numbers i and -i.
std::string big_text(std::string_view pattern) {
  std::string text;
  for (int i = 0; i < big_rows; ++i) text += fmt::format(fmt::runtime(pattern), i, -i);
  return text;
}

void expect_big_rows(const Table& table) {
  ASSERT_EQ(table.rows(), big_rows);
  for (int i = 0; i < big_rows; ++i) {
    ASSERT_TRUE(table.columns[0][i] == i && table.columns[1][i] == -i) << "row " << i;
  }
}

TEST(BigTable, RowsAndLinesSurviveTheCutsBetweenBlocks) {
  const TableOptions options{.columns = {"1", "2"}};
  for (const auto& [pattern, height] : {std::pair{"{} {}\n", 1},
                                        {"{}.0,{}\r\n", 1},
                                        {"{};{}\r", 1},
                                        {"{},{}\r\r\n", 2},
                                        {"{},{},\"a\n5,5,b\"\n", 2}}) {
    const std::string text = big_text(pattern);
    const Table table = table_of(text, options);
    expect_big_rows(table);
    EXPECT_EQ(table.lines.size(), 1) << pattern;
    EXPECT_THAT(refusal_of(fmt::format("{0}oops\n{0}again\n", text), options),
                testing::HasSubstr(fmt::format("line {}, column 1", big_rows * height + 1)));
  }
}

TEST(BigTable, ACutInsideCrLfAddsNoLine) {
  for (std::size_t shift = 0; shift < 5; ++shift) {
    std::string text(shift, ' ');
    while (text.size() < 2 * block_bytes) text += "1 2\r\n";
    const auto lines = static_cast<std::int64_t>(text.size() / 5);
    EXPECT_EQ(table_of(text).place_of(lines - 1), fmt::format("t, line {}", lines));
    EXPECT_EQ(table_of(text, {.skip_rows = lines - 3}).rows(), 3);
  }
}

TEST(BigTable, APipeReadsLikeAFile) {
  const TemporaryFolder folder;
  const std::string text = big_text("{}\t{}\n");
  write_file(folder.path() / "file", text);
  expect_big_rows(read_table(Input(folder.path() / "file"), {}));

  const std::string pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
  const std::jthread writer([&] { std::ofstream(pipe) << text; });
  expect_big_rows(read_table(Input(pipe), {}));
}

TEST(BigTable, ASingleRowMayBeOfAnyLength) {
  const TableShape vector{1, 1, "", true};
  const std::string row = big_text("{}, {}, ");
  const Table table = table_of("title\n" + row + "\n", {}, vector);
  ASSERT_EQ(table.rows(), 2 * big_rows);
  for (int i = 0; i < 2 * big_rows; ++i)
    ASSERT_EQ(table.columns[0][i], i % 2 == 0 ? i / 2 : -(i / 2));
  EXPECT_EQ(table.place_of(big_rows), "t, line 2");
  EXPECT_THAT(refusal_of(row + "\n1\n", {}, vector), testing::HasSubstr("several rows"));
  EXPECT_THAT(refusal_of(row + "\n", {.columns = {"1"}}),
              testing::HasSubstr("line 1: a line may be at most"));
}

TEST(BigTable, LateSurprisesAreErrors) {
  const std::string message = fmt::format("line {}, column 2", big_rows + 1);
  EXPECT_THAT(refusal_of(big_text("{},,{}\n") + "1,2,3\n"), testing::HasSubstr(message));
  EXPECT_THAT(refusal_of(big_text("{};{}\n") + "1;1.000\n"), testing::HasSubstr(message));
  EXPECT_EQ(table_of(big_text("{};{}\n") + "1;2,5\n").columns[1].back(), 2.5);
}

}  // namespace
}  // namespace penta::io
