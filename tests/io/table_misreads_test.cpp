// Files that would give a wrong answer without a word, if they were read naively.

#include <fmt/format.h>
#include <gmock/gmock.h>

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

TEST(MissingCodes, AreLeftOutByValueOrByWord) {
  const Table table = table_of("x;y\n1;2,5\n2;-99,990\n3;M\n-9999;4\n5;\n6;7\n",
                               {.missing = {"-99.99", "m", "-9.999e3", ""}});
  EXPECT_EQ(rows_of(table), (Rows{{1, 2.5}, {6, 7}}));
  EXPECT_EQ(table.missing, 4);
  EXPECT_EQ(table.place_of(1), "t, line 7");
  EXPECT_EQ(table_of("1 -99 2\n3 4 5\n", {.columns = {"1", "3"}, .missing = {"-99"}}).rows(), 2);
  EXPECT_EQ(rows_of(table_of("-99\n1\n2\n", {.row_limit = 1, .missing = {"-99"}})), (Rows{{1}}));
}

TEST(MissingCodes, MatchInTheArraysOwnPrecision) {
  const TemporaryFolder folder;
  const std::vector<float> values{1, -99.99F, 3, -99.99F};
  write_npy(folder.path() / "a", values.data(), {4});
  EXPECT_EQ(rows_of(read_table(Input(folder.path() / "a"), {}, {.missing = {"-99.99"}})),
            (Rows{{1}, {3}}));
}

TEST(CommentMarks, ALabelMayStartWithOne) {
  const Rows all{{1, 1}, {2, 4}, {3, 9}};
  for (const char* text : {"id,x,y\n#1,1,1\nA2,2,4\n%3,3,9\n", "id x y\n#1 1 1\nA2 2 4\n%3 3 9\n",
                           "id,x,y\n#1,1,1\n#2,2,4\n#3,3,9\n",
                           "colour,x,y\n#ff0000,1,1\n#00ff00,2,4\n#0000ff,3,9\n"}) {
    EXPECT_EQ(rows_of(table_of(text, x_and_y)), all) << text;
    EXPECT_EQ(rows_of(table_of(text, {}, two_columns)), all) << text;
  }
  EXPECT_EQ(table_of("x,y\n1,1\n#2,4\n3,9\n").rows(), 2);
  EXPECT_EQ(table_of("id,x,y\nA1,1,1\n# A2,2,4\nA3,3,9\n").rows(), 2);
  EXPECT_THAT(refusal_of("x id y\n1 a 1\n2 #2 4\n3 c 9\n"), HasSubstr("--no-comments"));
  EXPECT_THAT(refusal_of("x y id z\n1 2 #1 5\n2 3 #2 4\n"), HasSubstr("--no-comments"));
}

TEST(CommentMarks, ARowThatMayBeCommentedOutIsRefused) {
  const std::string text = "id,x,y\nA1,1,1\n#A2,2,4\nA3,3,9\n";
  EXPECT_THAT(refusal_of(text, {.drop_invalid = true}),
              HasSubstr("line 3, column 1: '#A2' may be a label"));
  EXPECT_EQ(table_of(text, {.comments = false}).rows(), 3);
  EXPECT_EQ(table_of(text, {.comments = true}).rows(), 2);
}

TEST(Headers, OneOfNumbersIsRefusedUntilTheUserSays) {
  for (const char* text : {"0,1\n10,200\n11,221\n12,244\n", "0,1\n0.5,1.5\n2.5,3.5\n0.25,1.0\n",
                           "0,1\n0,2\n1,3\n2,4\n", "0\t1\t2\n2\t1\t2\n1\t0\t3\n2\t2\t1\n",
                           "country,2022,2023\nA,1,2\nB,2,4\nC,3,6\n", "0,1\n3,70\n9,20\n1,45\n",
                           "of,1990,2000\nA,1950,2100\nB,2020,2500\nC,3000,3300\n",
                           "1990 2000 2010\n1 2 3\n5 4 3\n7 1 2\n"}) {
    EXPECT_THAT(refusal_of(text), HasSubstr("--no-header or --header")) << text;
    EXPECT_EQ(table_of(text, {.header = true}).rows(), 3) << text;
    EXPECT_EQ(table_of(text, {.header = false}).rows(), 4) << text;
  }
  for (const char* text :
       {"0,1\n1,2\n2,5\n3,10\n", "0 1\n1 2.7\n2 7.4\n3 20.1\n", "0,1,2\n3,4,5\n6,7,8\n9,9,9\n",
        "1990,2000\n1991,2150\n1992,2300\n1993,2310\n", "a,b\n0,1\n10,200\n11,221\n12,244\n"}) {
    EXPECT_EQ(table_of(text).rows(), 4) << text;
  }
  EXPECT_EQ(table_of("x,y\n1,2\n3,4\n", {.header = true}).rows(), 2);
}

TEST(Headers, UnitsNeverReplaceTheNames) {
  for (const char* header :
       {"time,level\n(s),(m)\n", "time,level\ns,m\n", "time,level\nsec,degrees_north\n",
        "time,level\nUTC,m/s\n", "time,level\n,furlongs\n", "Logger,Logger\ntime,level\n",
        "Author,Ada\ntime,level\n",
        "\"TOA5\",\"Site\",\"CR1000\"\n\"time\",\"level\"\n\"RN\",\"Volts\"\n\"\",\"Avg\"\n"}) {
    const std::string text = header + std::string("7,2\n8,3\n");
    EXPECT_EQ(table_of(text).names, (Names{"time", "level"})) << header;
    EXPECT_EQ(rows_of(table_of(text, {.columns = {"level", "time"}})), (Rows{{2, 7}, {3, 8}}))
        << header;
  }
}

TEST(Headers, AWordyRowIsNoTitle) {
  EXPECT_THAT(refusal_of("New York 1 2\nOslo 3 4\nRome 5 6\n"), HasSubstr("line 1, column 2"));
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

TEST(DecimalMarks, AColumnThatCanMeanTwoThingsIsRefused) {
  EXPECT_THAT(refusal_of("1;300\n2;1,200\n"),
              HasSubstr("line 2, column 2: '1,200' may have three decimals"));
  for (const char* text : {"1\t50\n2\t1.500\n3\t12.000\n", "750\n1.250\n", "1;1.500\n2;2.750\n",
                           "5\n8\n1.200\n1.500\n", "1\n10\n100\n1.000\n10.000\n",
                           "1\t5\n2\t50\n3\t5,000\n", "1;5\n2;50\n3;5,000\n4;50,000\n"}) {
    EXPECT_THAT(refusal_of(text, {.drop_invalid = true}), HasSubstr("--decimal")) << text;
  }
  EXPECT_THAT(refusal_of("-4.034;513;1\n", {}, {1, 1, "", true}), HasSubstr("--decimal"));
  std::string long_file;
  while (long_file.size() < 300'000) long_file += "1000000 5\n";
  EXPECT_THAT(refusal_of(long_file + "1 1.500\n"), HasSubstr("--decimal"));
  EXPECT_EQ(table_of(long_file + "0.25 1\n1 1.500\n").columns[1].back(), 1.5);
}

TEST(DecimalMarks, ValuesOfOneSizeAreOrdinary) {
  for (const char separator : {'\t', ';'}) {
    for (const char mark : {'.', ','}) {
      const Table table =
          table_of(fmt::format("1{0}100\n2{0}99{1}500\n3{0}98{1}125\n", separator, mark));
      EXPECT_EQ(rows_of(table), (Rows{{1, 100}, {2, 99.5}, {3, 98.125}}));
    }
  }
  for (const char* text : {"1 1.500\n2 12.000\n", "0.5 500\n1 1.500\n", "100\n99.500\n98.000\n",
                           "1.125\n2\n4.500\n9\n"}) {
    EXPECT_NO_THROW(table_of(text)) << text;
  }
}

TEST(LostDigits, AreMeasuredForEachColumn) {
  EXPECT_THAT(table_of("1700000000000000001 1700000000000000 0.1\n"
                       "1700000000000000100 9007199254740992 1.7e18\n")
                  .rounding,
              ElementsAre(100, 0, 0));
  const TemporaryFolder folder;
  const std::vector<std::int64_t> values{1700000000000000100, 5};
  write_npy(folder.path() / "a", values.data(), {1, 2});
  EXPECT_THAT(read_table(Input(folder.path() / "a"), {}).rounding, ElementsAre(100, 0));
}

TEST(TextColumns, AreLeftOutWithANote) {
  for (const char* text :
       {"x,y,remarks\n0,1,\n1,2,windy\n2,5,\n", "x,y,remarks\n0,1\n1,2,windy\n2,5\n",
        "x y remarks\n0 1\n1 2 windy\n2 5\n", "x,remarks,y\n0,NA,1\n1,\"3 gusts\",2\n2,calm,5\n"}) {
    const Table table = table_of(text, {}, two_columns);
    EXPECT_EQ(rows_of(table), (Rows{{0, 1}, {1, 2}, {2, 5}})) << text;
    EXPECT_THAT(table.notes, ElementsAre(HasSubstr("(remarks): text")));
  }
  EXPECT_THAT(notes_of("x,y,remarks\n0,1,\n1,2,\n"), HasSubstr("(remarks): empty"));
  EXPECT_THAT(refusal_of("t,note,v\n2024-01-30,a,about 1\n2024-01-31,b,2\n"),
              HasSubstr("line 2, column 3"));
  EXPECT_THAT(refusal_of("x,y\na,1\nb,2\n", {}, two_columns), HasSubstr("no data in column 1"));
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
  EXPECT_THAT(refusal_of(subset), HasSubstr("R's row names"));
  EXPECT_EQ(rows_of(table_of(subset, {.header = true})), expected);
  EXPECT_EQ(table_of(subset, {.header = false}).columns.size(), 3);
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
  EXPECT_THAT(refusal_by([&] { read_table(Input(path), {}); }), HasSubstr(R"(a\x1b[2J\n\xff.csv)"));
  write_file(path, "1 2\n");
  EXPECT_THAT(read_table(Input(path), {}).source, HasSubstr(R"(a\x1b[2J\n\xff.csv)"));
}

}  // namespace
}  // namespace penta::io
