#include "harness/options.hpp"

#include <penta/error.hpp>

#include "io/files.hpp"
#include "tests/support/errors.hpp"

namespace penta {
namespace {

Arguments arguments_of(const OptionTexts& texts) {
  return {{{.name = "size", .kind = OptionKind::integer, .default_value = "8", .positive = true},
           {.name = "noise", .kind = OptionKind::real, .min = 0, .max = 2},
           {.name = "fill", .kind = OptionKind::choice, .choices = {"random", "constant"}},
           {.name = "print", .kind = OptionKind::flag, .needs = {"size"}},
           {.name = "at", .repeatable = true},
           {.name = "data", .kind = OptionKind::input_file, .excludes = {"size"}},
           {.name = "query", .kind = OptionKind::input_file},
           {.name = "out", .kind = OptionKind::output_file, .choices = {".csv", ".png"}}},
          texts};
}

TEST(Options, TakeValuesAsPeopleTypeThem) {
  for (const char* text : {"1000", "+1000", " 1000 ", "1e3", "1000.0"}) {
    EXPECT_EQ(arguments_of({{"size", {text}}}).integer("size"), 1000) << text;
  }
  EXPECT_EQ(arguments_of({{"size", {"9007199254740993"}}}).integer("size"), 9007199254740993);
  EXPECT_EQ(arguments_of({{"noise", {".5"}}}).real("noise"), 0.5);
  EXPECT_EQ(arguments_of({{"fill", {"Constant"}}}).text("fill"), "constant");
  EXPECT_THAT(arguments_of({{"at", {"1", "2"}}}).texts("at"), testing::ElementsAre("1", "2"));
  EXPECT_FALSE(arguments_of({{"print", {"false"}}}).given("print"));
}

TEST(Options, FallBackWithoutCountingAsGiven) {
  const Arguments arguments = arguments_of({{"data", {"file"}}});
  EXPECT_EQ(arguments.integer("size"), 8);
  EXPECT_FALSE(arguments.given("size"));
  EXPECT_EQ(arguments.text("query"), "");
}

TEST(Options, RefusalsNameTheOptionAndTheFault) {
  const std::vector<std::pair<OptionTexts, std::string>> faults = {
      {{{"size", {"0"}}}, "--size must be above zero, not '0'"},
      {{{"size", {"1.5"}}}, "a whole number"},
      {{{"size", {"12k"}}}, "a whole number"},
      {{{"size", {"99999999999999999999"}}}, "smaller"},
      {{{"size", {""}}}, "--size needs a value"},
      {{{"size", {"1", "2"}}}, "given 2 times"},
      {{{"noise", {"nan"}}}, "a finite number"},
      {{{"noise", {"inf"}}}, "a finite number"},
      {{{"noise", {"1e999"}}}, "a finite number"},
      {{{"noise", {"0,5"}}}, "a finite number"},
      {{{"noise", {"-1"}}}, "at least 0"},
      {{{"noise", {"3"}}}, "at most 2"},
      {{{"fill", {"ones"}}}, "random or constant"},
      {{{"colour", {"red"}}}, "unknown option --colour"},
      {{{"print", {"true"}}}, "--print needs --size"},
      {{{"size", {"1"}}, {"data", {"file"}}}, "--data and --size cannot be given together"},
      {{{"data", {"-"}}, {"query", {"-"}}}, "standard input is read once"},
      {{{"out", {"plot.jpg"}}}, ".csv or .png"},
      {{{"out", {"penta-absent/plot.png"}}}, "there is no folder penta-absent"},
      {{{"out", {"."}}}, "it is a folder"}};
  for (const auto& fault : faults)
    PENTA_EXPECT_ERROR(arguments_of(fault.first), InputError, fault.second);
}

TEST(Options, AnOutputMayNotBeAnInputUnderAnyName) {
  const TemporaryFolder folder;
  const std::string data = folder.path() / "data.csv";
  write_file(data, "1");
  std::filesystem::create_symlink(data, folder.path() / "soft.csv");
  std::filesystem::create_hard_link(data, folder.path() / "hard.csv");
  for (const char* name : {"data.csv", "./data.csv", "soft.csv", "hard.csv"}) {
    const OptionTexts texts = {{"data", {data}}, {"out", {folder.path() / name}}};
    PENTA_EXPECT_ERROR(arguments_of(texts), InputError, "would overwrite the input of --data");
  }
  EXPECT_NO_THROW(arguments_of({{"data", {data}}, {"out", {folder.path() / "other.CSV"}}}));
}

TEST(Options, NumberListsHaveNoGaps) {
  EXPECT_THAT(parse_number_list("-1, +2.5,3e1", "at"), testing::ElementsAre(-1, 2.5, 30));
  for (const char* text : {"", "1,", ",1", "1,,2", "1;2", "1 2", "1,nan"}) {
    PENTA_EXPECT_ERROR(parse_number_list(text, "at"), InputError, "--at must be");
  }
}

}  // namespace
}  // namespace penta
