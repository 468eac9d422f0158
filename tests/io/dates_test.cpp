#include "io/dates.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

using testing::HasSubstr;
using testing::Not;

/// From the seconds that `date -u +%s` gives.
double years_at(double seconds) { return 1970 + seconds / (365.2425 * 86400); }

TEST(Dates, IsoSpellingsAreYearsFrom1970) {
  const double noon = 1706616000;  // 30 January 2024
  for (const auto& [text, seconds] : std::vector<std::pair<std::string, double>>{
           {"1970-01-01", 0},
           {"1958-03-29", -371174400},
           {"2024-01", 1704067200},
           {"2024-01-30T12:00", noon},
           {"2024-01-30 12:00:00", noon},
           {"2024-01-30T12:00:00Z", noon},
           {"2024-01-30 12:00:00 UTC", noon},
           {"2024-01-30 13:00:00+01:00", noon},
           {"2024-01-30T06:30:00-0530", noon},
           {"2024-01-30 14:00:00+02", noon},
           {"2024-01-30T12:00:00.250000000", noon + 0.25}}) {
    EXPECT_EQ(read_date(text), years_at(seconds)) << text;
  }
  for (const char* text :
       {"2024", "2023-02-29", "2024-13", "2024-01-30T25:00", "2024-01-30x", "2024-01-30 12:00 PM",
        "2024-01-30 12:00:00 CET", "2024-01-30T12:00-x", "2024-01-30T12:00:s", "1e5-01-01"}) {
    EXPECT_EQ(read_date(text), std::nullopt) << text;
  }
}

TEST(Dates, AreWrittenAsTheyAreRead) {
  for (const char* text : {"1958-03-29", "2024-02-29T23:59:59", "2031-07-01T00:00:00.125"}) {
    EXPECT_EQ(format_date(read_date(text).value()), text);
  }
  EXPECT_EQ(format_date(1e20), "1e+20");
}

TEST(Dates, AColumnOfThemIsRead) {
  const Rows expected{{years_at(1706616000), 1.5}, {years_at(1706702400), 2}};
  for (const char* text : {"t,v\n2024-01-30 12:00:00,1.5\n2024-01-31 12:00:00,2\n",
                           "2024-01-30T12:00Z 1.5\n2024-01-31T12:00Z 2\n",
                           "2024-01-30 12:00:00 1.5\n2024-01-31 12:00:00 2\n",
                           "Datum;Zeit;Wert\n2024-01-30;12:00;1,5\n2024-01-31;12:00;2\n",
                           ",v\n2024-01-30 12:00:00,1.5\n2024-01-31 12:00:00,2\n"}) {
    const Table table = table_of(text, {}, {2, 2});
    EXPECT_EQ(rows_of(table), expected) << text;
    EXPECT_EQ(table.is_date, (std::vector{true, false}));
    EXPECT_THAT(table.summary(), HasSubstr("1970 plus years of 365.2425 days"));
  }
  for (const char* text : {"t\n2024-01-30 12:00\n", "site,t\nA,2024-01-30 12:00\n"}) {
    EXPECT_EQ(rows_of(table_of(text)), (Rows{{years_at(1706616000)}})) << text;
  }
  EXPECT_THAT(refusal_of("2024-01-30,1\n2024-01-31,1\n5,2\n"), HasSubstr("'5' is not a date"));
  EXPECT_THAT(refusal_of("2024-01-30,1\n2024-02-30,2\n"), HasSubstr("not a valid date"));
}

TEST(Dates, OtherSpellingsAreNamedAsDates) {
  for (const std::string cell : {"30.01.2024", "1/30/2024", "30/01/24 12:00", "2024/01/30",
                                 "30-Jan-24", "Jan-24", "30 January 2024", "Jan 30, 2024"}) {
    const std::string refusal = refusal_of(fmt::format("t;v\n{0};1\n{0};2\n", cell));
    EXPECT_THAT(refusal, HasSubstr("'" + cell + "' is a date"));
    EXPECT_THAT(refusal, Not(HasSubstr("--drop-invalid")));
  }
  EXPECT_THAT(table_of("20240130 1\n20240131 2\n20240201 4\n").warnings,
              testing::ElementsAre(HasSubstr("looks like dates")));
}

}  // namespace
}  // namespace penta::io
