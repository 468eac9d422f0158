// Files that would give a wrong answer without a word, if they were read naively.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "io/npy.hpp"
#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const TableOptions x_and_y{.columns = {"x", "y"}};
const TableShape two_columns{2, 2, "x and y"};

std::string warnings_of(const std::string& text, const TableOptions& options = {}) {
  return fmt::to_string(fmt::join(table_of(text, options).warnings, "\n"));
}

TEST(MissingCodes, AreLeftOutByValueOrByWord) {
  const Table table = table_of("x;y\n1;2,5\n2;-99,990\n3;M\n-9999;4\n5;\n6;7\n",
                               {.missing = {"-99.99", "m", "-9.999e3", ""}});
  EXPECT_EQ(rows_of(table), (Rows{{1, 2.5}, {6, 7}}));
  EXPECT_EQ(table.missing, 4);
  EXPECT_THAT(table.summary(), HasSubstr("without 4 rows"));
  EXPECT_EQ(table.place_of(1), "t, line 7");
  EXPECT_EQ(table_of("1 -99 2\n3 4 5\n", {.columns = {"1", "3"}, .missing = {"-99"}}).rows(), 2);
  EXPECT_EQ(rows_of(table_of("-99\n1\n2\n", {.row_limit = 1, .missing = {"-99"}})), (Rows{{1}}));
}

TEST(MissingCodes, MatchInTheArraysOwnPrecision) {
  const TemporaryFolder folder;
  const std::vector<float> values{1, -99.99F, 3, -99.99F};
  write_npy(folder.path() / "a", values.data(), {4});
  EXPECT_THAT(read_table(folder.path() / "a", {}).warnings,
              ElementsAre(HasSubstr("--missing -99.99")));
  EXPECT_EQ(rows_of(read_table(folder.path() / "a", {}, {.missing = {"-99.99"}})),
            (Rows{{1}, {3}}));
}

TEST(MissingCodes, FarOffNinesAreWarnedOf) {
  const auto warnings = [](std::string values) {
    std::ranges::replace(values, ' ', '\n');
    return warnings_of(values);
  };
  EXPECT_THAT(warnings("315.7 -99.99 317.1 -99.99"), HasSubstr("give --missing -99.99"));
  EXPECT_THAT(warnings("250 999 10 999 350"), HasSubstr("--missing 999"));
  EXPECT_THAT(warnings("0 400 -9.99 35 -9.99"), HasSubstr("--missing -9.99"));
  EXPECT_THAT(warnings("0 -9999 54 3"), HasSubstr("--missing -9999"));
  EXPECT_THAT(warnings("1 9.9e37 2 9.9e37"), HasSubstr("--missing 9.9e+37"));
  EXPECT_THAT(warnings("1 999 -999 2 999 -999"), HasSubstr("--missing -999 --missing 999"));
  for (const char* ordinary : {"9 4 1 0 1 4 9", "-9 -4 0 -4 -9", "50 99 80 99 95", "1 2 3 999",
                               "99.9 99.9 100", "9.99 9.99", "1 900 2 900", "1 -500 2 -500"}) {
    EXPECT_EQ(warnings(ordinary), "") << ordinary;
  }
}

const std::string squares = "name,x,y\na,1,1\nb,2,4\nc,3,9\nd,4,16\n";

TEST(SummaryRows, TheWholeTrailingRunIsRefusedOrDropped) {
  for (const char* tail :
       {"Mean,2.5,7.5\nSD,1.29,6.56\n", "Total,10,30\nMean,2.5,7.5\n", "All,10,30\n",
        ",,\nMin,1,1\nMax,4,16\nAverage:,2.5,7.5\nStd. Dev.,1.3,6.6\nn,4,4\n",
        "count,4,4\nmean,2.5,7.5\nstd,1.3,6.6\nmin,1,1\n25%,1.75,3.25\nmax,4,16\n",
        "Mittelwert,2.5,7.5\nStabw.,1.3,6.6\n", "Mean (n=4),2.5,7.5\n", "Grand Total,10,30\n"}) {
    EXPECT_THAT(refusal_of(squares + tail, x_and_y), HasSubstr("sum up the others")) << tail;
    const Table table = table_of(squares + tail, {.drop_invalid = true}, {.keep_labels = true});
    EXPECT_EQ(rows_of(table), (Rows{{1, 1}, {2, 4}, {3, 9}, {4, 16}})) << tail;
    EXPECT_THAT(table.labels.at(0).cells, ElementsAre("a", "b", "c", "d"));
  }
  EXPECT_THAT(refusal_of(squares + "Mean,2.5,7.5\nSD,1.29,6.56\n"),
              HasSubstr("line 6: the last 2 rows are labelled 'Mean' and 'SD'"));
}

TEST(SummaryRows, ThoseThatMayBeDataAreWarnedOf) {
  EXPECT_THAT(warnings_of(squares + "SD,5,25\n", x_and_y), HasSubstr("line 6 is labelled 'SD'"));
  EXPECT_THAT(warnings_of(squares + "Subtotal,10,30\ne,5,25\n", x_and_y), HasSubstr("'Subtotal'"));
  EXPECT_THAT(warnings_of(squares + ",10,30\n", x_and_y), HasSubstr("line 6 holds the sum"));
  EXPECT_THAT(warnings_of(squares + "keskiarvo,2.5,7.5\nhajonta,1.3,6.6\n", x_and_y),
              HasSubstr("line 6 holds the sum or mean"));
  EXPECT_EQ(table_of(squares + "Max,5,25\nTotal,15,55\n", {.drop_invalid = true}).rows(), 5);
  const std::string ranges = "of,x,y\nrange 1,1,1\nrange 2,2,4\nrange 3,4,9\n";
  EXPECT_EQ(warnings_of(ranges, x_and_y), "");
  EXPECT_EQ(table_of(ranges + "Mean,2.3,4.7\n", {.drop_invalid = true}).rows(), 3);
  EXPECT_EQ(warnings_of("x,y,wet\n1,1,Y\n2,4,N\n3,9,Y\n4,16,N\n", x_and_y), "");
  EXPECT_EQ(warnings_of("x,y,of\n1,1,mean\n2,4,mean\n", x_and_y), "");
}

TEST(CommentMarks, RowsThatStartWithOneAreWarnedOfOrRead) {
  for (const char* text :
       {"id,x,y\n#1,1,1\nA2,2,4\n%3,3,9\n", "id x y\n#1 1 1\nA2 2 4\n%3 3 9\n"}) {
    EXPECT_THAT(warnings_of(text, x_and_y), HasSubstr("took 2 lines of t that could be data as "
                                                      "comments, from '#1' in line 2 on"));
    EXPECT_EQ(rows_of(table_of(text, {.comments = false})), (Rows{{1, 1}, {2, 4}, {3, 9}}));
  }
  EXPECT_EQ(warnings_of("x,y\n1,1\n#2,4\n3,9\n"), "");
  EXPECT_THAT(refusal_of("colour,x\n#ff0000,1\n#00ff00,2\n"), HasSubstr("--no-comments"));
  EXPECT_THAT(refusal_of("x id y\n1 a 1\n2 #2 4\n3 c 9\n"), HasSubstr("--no-comments"));
}

TEST(CommentMarks, AHeaderMayHoldOne) {
  for (const char* header : {"x #day y", "x No.# y", "x day y # in metres"}) {
    EXPECT_EQ(rows_of(table_of(header + std::string("\n1 7 2\n"), x_and_y)), (Rows{{1, 2}}));
  }
  for (const char* text : {"#,x,y\n7,1,2\n", "# x y\n7 1 2\n", "Run 1#,x,y\n7,1,2\n"}) {
    EXPECT_EQ(rows_of(table_of(text, x_and_y)), (Rows{{1, 2}})) << text;
  }
  EXPECT_EQ(rows_of(table_of("%RH,y\n1,2\n", {.columns = {"y", "%RH"}})), (Rows{{2, 1}}));
  EXPECT_EQ(rows_of(table_of("#runs y\n1 2\n", {.columns = {"y", "#runs"}})), (Rows{{2, 1}}));
}

TEST(DecimalMarks, AColumnThatCanMeanTwoThingsNamesTheOption) {
  EXPECT_THAT(warnings_of("1;300\n2;1,200\n"),
              HasSubstr("line 2, column 2: took '1,200' to have three decimals; if it is in the "
                        "thousands, give --decimal point"));
  for (const char* text : {"1\t50\n2\t1.500\n3\t12.000\n", "750\n1.250\n", "1;1.500\n2;2.750\n"}) {
    EXPECT_THAT(warnings_of(text), HasSubstr("--decimal comma")) << text;
  }
  std::string long_file;
  while (long_file.size() < 300'000) long_file += "1000000 5\n";
  EXPECT_THAT(warnings_of(long_file + "1 1.500\n"), HasSubstr("--decimal comma"));
}

TEST(DecimalMarks, RoundThousandsBesideSmallWholeNumbersAreInDoubt) {
  for (const std::string column : {"1 10 100 1.000 10.000 100.000", "5 8 1.200 1.500"}) {
    std::string points = column;
    std::ranges::replace(points, ' ', '\n');
    EXPECT_THAT(warnings_of(points), HasSubstr("--decimal comma")) << column;
  }
  EXPECT_THAT(refusal_of("1\t5\n2\t50\n3\t5,000\n4\t50,000\n"), HasSubstr("--decimal"));
  EXPECT_THAT(warnings_of("1;5\n2;50\n3;5,000\n4;50,000\n"), HasSubstr("--decimal point"));
  EXPECT_EQ(warnings_of("100\n99.500\n98.000\n"), "");
  EXPECT_EQ(warnings_of("1.125\n2\n4.500\n9\n"), "");
}

TEST(DecimalMarks, PointsInASingleRowAreReadWithAWarning) {
  const Table table = table_of("-4.034;513;1\n", {}, {1, 1, "", true});
  EXPECT_EQ(rows_of(table), (Rows{{-4.034}, {513}, {1}}));
  EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("--decimal comma")));
}

TEST(DecimalMarks, ValuesOfOneSizeAreOrdinary) {
  for (const char separator : {'\t', ';'}) {
    for (const char mark : {'.', ','}) {
      const Table table =
          table_of(fmt::format("1{0}100\n2{0}99{1}500\n3{0}98{1}125\n", separator, mark));
      EXPECT_EQ(rows_of(table), (Rows{{1, 100}, {2, 99.5}, {3, 98.125}}));
      EXPECT_THAT(table.warnings, ElementsAre());
    }
  }
  EXPECT_EQ(warnings_of("1 1.500\n2 12.000\n"), "");
  EXPECT_EQ(warnings_of("0.5 500\n1 1.500\n"), "");
}

TEST(LostDigits, AreMeasuredForEachColumn) {
  EXPECT_THAT(table_of("1700000000000000001 1700000000000000 0.1\n"
                       "1700000000000000100 9007199254740992 1.7e18\n")
                  .rounding,
              ElementsAre(100, 0, 0));
  const TemporaryFolder folder;
  const std::vector<std::int64_t> values{1700000000000000100, 5};
  write_npy(folder.path() / "a", values.data(), {1, 2});
  EXPECT_THAT(read_table(folder.path() / "a", {}).rounding, ElementsAre(100, 0));
}

TEST(TextColumns, AreLeftOutWithANote) {
  for (const char* text :
       {"x,y,remarks\n0,1,\n1,2,windy\n2,5,\n", "x,y,remarks\n0,1\n1,2,windy\n2,5\n",
        "x y remarks\n0 1\n1 2 windy\n2 5\n", "x,remarks,y\n0,NA,1\n1,\"3 gusts\",2\n2,calm,5\n"}) {
    const Table table = table_of(text, {}, two_columns);
    EXPECT_EQ(rows_of(table), (Rows{{0, 1}, {1, 2}, {2, 5}})) << text;
    EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("(remarks) of t, for holding only text")));
  }
  EXPECT_THAT(warnings_of("x,y,remarks\n0,1,\n1,2,\n"),
              HasSubstr("(remarks) of t, for being empty"));
  EXPECT_THAT(refusal_of("t,note,v\n2024-01-30,a,about 1\n2024-01-31,b,2\n"),
              HasSubstr("line 2, column 3"));
  EXPECT_THAT(refusal_of("x,y\na,1\nb,2\n", {}, two_columns), HasSubstr("no numbers in column 1"));
  std::string long_file;
  while (long_file.size() < 300'000) long_file += "1000000,none yet\n";
  EXPECT_THAT(refusal_of(long_file + "1,2\n", {.drop_invalid = true}),
              HasSubstr("held only text so far"));
}

TEST(TextColumns, CanBeKeptAsLabels) {
  const Table table = table_of("site,x\nA1,1\nbad,\n\"B \"\"2\"\"\",2\n", {.drop_invalid = true},
                               {.keep_labels = true});
  EXPECT_EQ(table.labels.at(0).name, "site");
  EXPECT_THAT(table.labels.at(0).cells, ElementsAre("A1", "B \"2\""));
}

TEST(TextColumns, RowNamesOfRAreNoData) {
  const std::string subset = "x y\n7 2 5\n12 4 17\n";
  const Rows expected{{2, 5}, {4, 17}};
  EXPECT_EQ(rows_of(table_of(subset, {}, two_columns)), expected);
  EXPECT_EQ(rows_of(table_of(subset, x_and_y)), expected);
  EXPECT_EQ(rows_of(table_of(subset, {}, {.expected_names = {"x"}})), expected);
  EXPECT_EQ(rows_of(table_of("x\ty\n7\t2\t5\n12\t4\t17\n")), expected);
  EXPECT_EQ(rows_of(table_of("rownames,x,y\n7,2,5\n12,4,17\n")), expected);
  EXPECT_THAT(warnings_of(subset), HasSubstr("R's row names"));
}

TEST(Advice, IsGivenOnlyWhereItLeavesRows) {
  EXPECT_THAT(refusal_of("x,y\n1,NA\n2,4\n"), HasSubstr("--drop-invalid"));
  for (const char* text : {"x,y\n1,5 kg\n2,6 kg\n", "1,NA\nNA,4\n", "1 nan\n2 nan\n"}) {
    EXPECT_THAT(refusal_of(text, {}, two_columns), Not(HasSubstr("--"))) << text;
  }
  EXPECT_THAT(refusal_of("1,1,1\n2,2,4\n", {}, two_columns), Not(HasSubstr("--decimal")));
  EXPECT_THAT(refusal_of("1O,2\nNA,3\n4,5\n6,7\n"), HasSubstr("--skip-rows 2"));
  const TableShape queries{.expected_names = {"x", "y"}};
  EXPECT_THAT(refusal_of("x,y\n1,NA\n", {}, queries), Not(HasSubstr("--columns")));
  EXPECT_THAT(refusal_of("x,y,z\n1,2,NA\n", {}, queries), HasSubstr("--columns"));
}

TEST(MatrixMarket, IsNotTakenForRows) {
  const std::string sparse = "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 1 5\n2 2 6\n";
  EXPECT_THAT(refusal_of(sparse), HasSubstr("is a Matrix Market file"));
  EXPECT_EQ(rows_of(table_of(sparse, {.skip_rows = 2})), (Rows{{1, 1, 5}, {2, 2, 6}}));
}

TEST(FileNames, ControlCharactersStayText) {
  const TemporaryFolder folder;
  const std::string path = folder.path() / "a\x1b[2J\n\xff.csv";
  EXPECT_THAT(refusal_by([&] { read_table(path, {}); }), HasSubstr(R"(a\x1b[2J\n\xff.csv)"));
  write_file(path, "1 2\n");
  EXPECT_THAT(read_table(path, {}).summary(), HasSubstr(R"(a\x1b[2J\n\xff.csv)"));
}

}  // namespace
}  // namespace penta::io
