#include "document/csv.hpp"

#include "io/files.hpp"
#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

TEST(Csv, TextStaysText) {
  EXPECT_EQ(csv_text("mean"), "mean");
  EXPECT_EQ(csv_text("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(csv_text("-007"), "-007");
  EXPECT_EQ(csv_text("-1+A1"), "'-1+A1");
  EXPECT_EQ(csv_text("@SUM(1,2)"), "\"'@SUM(1,2)\"");
}

TEST(Csv, NumbersReadBackExactly) {
  const TemporaryFolder folder;
  const std::vector<double> a{0.1, -1.0 / 3, 5e-324};
  const std::vector<double> b{1.7976931348623157e308, 1.234, 7};
  write_csv(folder.path() / "t.csv", {{"a, in m", a}, {"b", b}});
  const Table table = read_table(Input(folder.path() / "t.csv"), {});
  EXPECT_EQ(rows_of(table), (Rows{{a[0], b[0]}, {a[1], b[1]}, {a[2], b[2]}}));
  EXPECT_EQ(table.names, (std::vector<std::string>{"a, in m", "b"}));
}

}  // namespace
}  // namespace penta::io
