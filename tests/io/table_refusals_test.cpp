// Files that could be misread, and so must be refused with their cause.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

using namespace std::string_literals;

struct Refused {
  std::string text;
  std::string message;
  TableOptions options = {};
  TableShape shape = {};
};

void expect_refused(const std::vector<Refused>& cases) {
  for (const Refused& refused : cases) {
    EXPECT_THAT(refusal_of(refused.text, refused.options, refused.shape),
                testing::HasSubstr(refused.message))
        << refused.text;
  }
}

TEST(TableRefusals, ABadValueIsNamedWithItsPlace) {
  for (const std::string cell :
       {"abc", "NA",  "nan",  "-inf",    "1e999",  "1.2.3", "1e",
        "-",   ".",   "--1",  "+-1",     "0x10",   "5kg",   "(5)",
        "5-",  "50%", "#N/A", "#DIV/0!", "1.#INF", "1_000", "2024-01-05"}) {
    for (const char separator : {' ', '\t', ',', ';'}) {
      // A space stands for the separator, and @ for the cell.
      for (const auto& [pattern, place] : {std::pair{"1.5 2\n@ 2\n1.5 2\n", "line 2, column 1"},
                                           {"1.5 2\n1.5 2\n1 @\n", "line 3, column 2"},
                                           {"@ 2\n1.5 2\n1.5 2\n", "line 1, column 1"},
                                           {"x y\n1 @\n1.5 2\n1.5 2\n", "line 2, column 2"}}) {
        std::string text = pattern;
        std::replace(text.begin(), text.end(), ' ', separator);
        text.replace(text.find('@'), 1, cell);
        expect_refused({{text, fmt::format("t, {}: '{}'", place, cell)}});
      }
    }
  }
}

TEST(TableRefusals, ABadFirstRowIsNoHeader) {
  expect_refused({{"name,v\na,\nb,2\nc,3\n", "line 2, column 2"},
                  {"NA,NA\n1,2\n3,4\n", "line 1, column 1"},
                  {"1.5kg 2m\n1 2\n3 4\n", "line 1, column 1"},
                  {"p\nabout 1\n2\n3\n", "line 2, column 1"},
                  {"1O\n2\n3\n", "line 1, column 1"},
                  {"1,\n2,3\n4,5\n", "line 1, column 2: a value is missing"},
                  {"3\n1 2\n3 4\n5 6\n", "line 1, column 2"},
                  {"1,\nfoo,bar\n2,3\n4,5\n", "line 1, column 2"},
                  {"1 2 oops\n1 2\n3 4\n", "line 1, column 3"},
                  {"x,2020\n1,2\n3,4\n", "--header"}});
}

TEST(TableRefusals, AnUnreadableFirstValueIsNoName) {
  for (const std::string cell : {"\uff11", "\uff0d\uff11.5", "\u0661", "=\"1\"", "\u00a55",
                                 "\u22480.5", "\u2014", "none", "N.A.", "Null"}) {
    expect_refused(
        {{cell + "\n2\n3\n", "line 1, column 1"}, {"p\n" + cell + "\n2\n3\n", "line 2, column 1"}});
  }
}

TEST(TableRefusals, RowsMustBeOfOneWidth) {
  expect_refused({{"1 2\n3\n5 6\n", "line 2, column 2: a value is missing"},
                  {"1 2\n3 4 5\n5 6\n", "line 2, column 3: '5' is an extra cell"},
                  {"1\t2\t3\n4\t\t6\n", "line 2, column 2: a value is missing"},
                  {"1\t\t3\n\t5\t6\n7\t8\t\n", "a value is missing"},
                  {"a\tb\tc\n1\t2\n4\t\t6\n", "line 2: 2 cells"},
                  {"1 2 3\n4 6\n7 8 9\n", "line 2, column 3", {.columns = {"1", "2"}}},
                  {"1\n\"\"\n3\n", "line 2, column 1: a value is missing"},
                  {"x,y\n1,234,5\n2,345,6\n3,456,7\n", "line 2: 3 cells"},
                  {"x,y\n1,5,2,5\n", "a number with a comma in it needs quotes"},
                  {"a,b,c\n1,2\n3,4\n", "the header in line 1 names 3"}});
}

TEST(TableRefusals, DoubtfulMarksAreNotGuessed) {
  expect_refused({{"1,234\t5\n", "--decimal"},
                  {"\"1,234\",5.5\n", "--decimal", {.drop_invalid = true}},
                  {"500\t1\n1,000\t2\n", "line 2, column 1: '1,000' may have three decimals"},
                  {"x,y\n1,300\n2,\"1,200\"\n", "--decimal"},
                  {"1.234;0,5\n", "--decimal"},
                  {"999;1\n1.000;2\n", "--decimal"},
                  {"1,5;2,5\n3.5;4\n", "line 2, column 1: '3.5' does not fit"},
                  {"1,5\n2,25\n", "--decimal comma", {}, {1, 1, "", true}},
                  {"1,5\n2\n3\n", "--decimal comma", {}, {1, 1, "", true}}});
}

TEST(TableRefusals, FootersAreNoData) {
  expect_refused({{"1,2\n3,4\nTotal,6\n", "line 3, column 1"},
                  {"1 2\n3 4\nEnd of data\n", "line 3, column 1"},
                  {"x,y\n1,2\nx,y\n3,4\n", "line 3, column 1"}});
}

TEST(TableRefusals, ColumnsAreNotGuessed) {
  const TableShape pairs{2, 2, "x and y"};
  expect_refused(
      {{"a,b,c\n1,2,3\n", "3 columns (a, b, c), but should have 2 columns (x and y)", {}, pairs},
       {"1\n2\n", "has 1 column", {}, pairs},
       {",x,y\n5,1,2\n9,3,4\n", "choose with --columns"},
       {"a,b\n1,2\n", "no column 'c'", {.columns = {"a", "c"}}},
       {"1,2\n", "no column '0'", {.columns = {"0"}}},
       {"1,2\n", "no column '3'", {.columns = {"3"}}},
       {"a,a\n1,2\n", "both named", {.columns = {"a"}}},
       {"a,b\n1,2\n", "twice", {.columns = {"a", "1"}}},
       {"a,b\n1,2\n", "should name 2 columns", {.columns = {"a"}}, pairs}});
}

TEST(TableRefusals, OtherKindsOfFileAreNamed) {
  expect_refused({{"", "t is empty"},
                  {"\ufeff\n \n# nothing\n", "t is empty"},
                  {",,\n", "t is empty"},
                  {"x,y\n", "no rows of numbers"},
                  {"1:2\n3:4\n", "line 1, column 1: '1:2'"},
                  {"1 2\n", "leaves nothing", {.skip_rows = 5}},
                  {"1 nan\n", "no rows left", {.drop_invalid = true}},
                  {"\xff\xfe"
                   "1\0 \0"s,
                   "UTF-16"},
                  {"1\0 \0\x32\0\n\0"s, "UTF-16"},
                  {"\x7f"
                   "ELF\2\1\1\0\0\0\0"s,
                   "binary"},
                  {"PK\3\4", ".xlsx"},
                  {"\x1f\x8b\x08", "gzip"},
                  {"1.0000000 2.0000000\n3.0000000 \x1b[0m\xff\n", R"('\x1b[0m\xff')"}});
  EXPECT_THAT(refusal_by([] { read_table(Input("no such file"), {}); }),
              testing::HasSubstr("cannot open"));
  EXPECT_THAT(refusal_by([] { read_table(Input("."), {}); }), testing::HasSubstr("folder"));
}

}  // namespace
}  // namespace penta::io
