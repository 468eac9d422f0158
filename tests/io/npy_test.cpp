#include "io/npy.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "io/files.hpp"
#include "tests/io/fuzz/invariants.hpp"
#include "tests/io/reading.hpp"
#include "tests/support/reference_data.hpp"

namespace penta::io {
namespace {

std::string little_endian(std::uint64_t bits, std::size_t bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes; ++i) text += static_cast<char>(bits >> (8 * i));
  return text;
}

std::string npy_file(const std::string& descr, const std::string& shape, const std::string& data,
                     bool fortran = false, std::size_t version = 1) {
  const std::string dictionary =
      fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}  \n", descr,
                  fortran ? "True" : "False", shape);
  return "\x93NUMPY" + little_endian(version, 2) +
         little_endian(dictionary.size(), version == 1 ? 2 : 4) + dictionary + data;
}

template <class T = double>
std::vector<T> elements_of(const std::string& bytes) {
  const HostArray<T> elements = NpyReader(Input("a", bytes)).read<T>();
  return {elements.begin(), elements.end()};
}

/// A matrix of a random type, order, endianness and version.
struct RandomArray {
  explicit RandomArray(std::uint64_t seed) {
    Choices choices(seed);
    const std::string type =
        choices.among({"i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"});
    const bool big_endian = choices.one_in(2);
    const bool fortran = choices.one_in(2);
    const std::size_t size = type[1] - '0';
    const std::size_t rows = 1 + choices.below(choices.one_in(20) ? 5000 : 9);
    const std::size_t columns = 1 + choices.below(7);
    std::string data(rows * columns * size, '\0');
    values.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        std::string element = little_endian(draw(choices, type, values[row]), size);
        if (big_endian) std::reverse(element.begin(), element.end());
        data.replace((fortran ? column * rows + row : row * columns + column) * size, size,
                     element);
      }
    }
    bytes = npy_file(fmt::format("'{}{}'", big_endian ? '>' : '<', type),
                     fmt::format("({}, {})", rows, columns), data, fortran, 1 + choices.below(3));
  }

  /// Adds a value to `row`, and returns its bits.
  static std::uint64_t draw(Choices& choices, const std::string& type, std::vector<double>& row) {
    const int unused = 64 - 8 * (type[1] - '0');
    const std::uint64_t natural = choices.bits() >> unused;
    const std::int64_t whole = static_cast<std::int64_t>(choices.bits()) >> unused;
    const double real = static_cast<double>(whole) / 7;
    if (type == "f4")
      return std::bit_cast<std::uint32_t>(
          static_cast<float>(row.emplace_back(static_cast<float>(real))));
    if (type == "f8") return std::bit_cast<std::uint64_t>(row.emplace_back(real));
    row.push_back(type[0] == 'u' ? static_cast<double>(natural) : static_cast<double>(whole));
    return type[0] == 'u' ? natural : static_cast<std::uint64_t>(whole);
  }

  Rows values;
  std::string bytes;
};

TEST(NpyProperties, EveryKindOfArrayReadsBack) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const RandomArray array(seed);
    std::vector<double> flat;
    for (const auto& row : array.values) flat.insert(flat.end(), row.begin(), row.end());
    ASSERT_EQ(elements_of(array.bytes), flat) << "seed " << seed;
    ASSERT_EQ(rows_of(table_of(array.bytes)), array.values) << "seed " << seed;
  }
}

TEST(NpyProperties, TruncatedFilesAreRefusedAndDamagedOnesDoNoHarm) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const std::string bytes = RandomArray(seed).bytes;
    Choices choices(seed);
    const std::string start = bytes.substr(0, 6 + choices.below(bytes.size() - 6));
    EXPECT_THAT(refusal_by([&] { NpyReader(Input("a", start)); }), testing::HasSubstr("truncated"));
    EXPECT_NO_THROW(check_npy_reader(choices.damaged(bytes))) << "seed " << seed;
  }
}

TEST(Npy, ReadsHalvesBooleansAndScalars) {
  EXPECT_THAT(elements_of(npy_file("'<f2'", "(4,)", little_endian(0x7bff'0001'c100'3c00, 8))),
              testing::ElementsAre(1, -2.5, 0x1p-24, 65504));
  EXPECT_THAT(elements_of(npy_file("'|b1'", "(2L,)", little_endian(1, 2))),
              testing::ElementsAre(1, 0));
  EXPECT_THAT(elements_of(npy_file("\"|i1\"", "()", "\xff")), testing::ElementsAre(-1));
}

TEST(Npy, BadHeadersAreRefusedBeforeAnyAllocation) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is empty"},
      {"1 2 3\n", "not a .npy file"},
      {"PK\3\4", ".npz"},
      {npy_file("'<f8'", "(1000000000000,)", "12345678"), "truncated"},
      {npy_file("'<f8'", "(4294967296, 4294967296)", ""), "impossible shape"},
      {npy_file("'<f8'", "(99999999999999999999,)", ""), "impossible shape"},
      {npy_file("'<f8'", "(-1,)", ""), "impossible shape"},
      {npy_file("'<f8'", "(0, 3)", ""), "is empty"},
      {npy_file("'<i1'", "(1, 1, 1)", "1"), "3 dimensions"},
      {npy_file("'<i1'", "(1,)", "12"), "more than one array"},
      {npy_file("'<c16'", "(1,)", ""), "complex"},
      {npy_file("'|O'", "(1,)", ""), "Python objects"},
      {npy_file("[('x', '<f8')]", "(1,)", ""), "named fields"},
      {npy_file("'<i1'", "[1]", "1"), "damaged"},
      {npy_file("'<i1'", "(1,)", "1", false, 4), "version 4"}};
  for (const auto& refused : cases) {
    EXPECT_THAT(refusal_by([&] { NpyReader(Input("a", refused.first)); }),
                testing::HasSubstr(refused.second));
  }
}

TEST(Npy, BadElementsAreNamed) {
  std::string data;
  for (const double value : {1.0, 1e300, std::nan(""), 4.0})
    data += little_endian(std::bit_cast<std::uint64_t>(value), 8);
  const std::string bytes = npy_file("'<f8'", "(2, 2)", data);
  EXPECT_EQ(refusal_by([&] { elements_of(bytes); }),
            "a, element [1, 0]: nan is not a finite number");
  EXPECT_EQ(refusal_by([&] { elements_of<float>(bytes); }),
            "a, element [0, 1]: 1e+300 does not fit in float32");
  EXPECT_THAT(refusal_of(bytes), testing::HasSubstr("t, row 2, column 1: nan"));
  EXPECT_EQ(rows_of(table_of(bytes, {.drop_invalid = true})), (Rows{{1, 1e300}}));
  EXPECT_EQ(rows_of(table_of(bytes, {.columns = {"2"}, .skip_rows = 1})), (Rows{{4}}));
}

TEST(Npy, WritesTheBytesThatNumPyDoes) {
  const TemporaryFolder folder;
  const std::vector<std::int32_t> values{1, -2};
  write_npy(folder.path() / "a.npy", values.data(), {1, 2});
  EXPECT_EQ(
      read_file(folder.path() / "a.npy"),
      "\x93NUMPY" + little_endian(0x0076'0001, 4) +
          fmt::format("{:117}\n", "{'descr': '<i4', 'fortran_order': False, 'shape': (1, 2), }") +
          little_endian(0xfffffffe'00000001, 8));
}

TEST(Npy, ReadsTheReferenceFilesInEitherOrder) {
  PENTA_SKIP_WITHOUT_REFERENCE_DATA();
  for (const char* name : {"order_C.npy", "order_F.npy"}) {
    EXPECT_EQ(rows_of(read_table(Input(test::reference_data() / "inputs" / name), {})),
              (Rows{{1, 2, 3}, {4, 5, 6}}));
  }
}

}  // namespace
}  // namespace penta::io
