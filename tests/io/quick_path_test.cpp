// The reader's SIMD steps, against their portable versions and the general path.

#include <bit>

#include "io/text/arch/byte_masks.hpp"
#include "io/text/arch/short_decimals.hpp"
#include "io/text/number.hpp"
#include "tests/io/reading.hpp"

namespace penta::io {
namespace {

TEST(QuickPath, ByteMasksAgreeWithThePortableOnes) {
  Dice dice(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text(mask_bytes, ' ');
    for (char& byte : text) byte = static_cast<char>(dice.bits());
    ASSERT_EQ(byte_masks(text.data(), ','), portable_byte_masks(text.data(), ','));
  }
}

TEST(QuickPath, ShortDecimalsAreThoseOfTheGeneralPath) {
  constexpr std::size_t count = ShortCells::capacity - 1;
  constexpr std::string_view alphabet = "012345678901234567890123456789..-/:e,";
  Dice dice(2);
  int accepted = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    ShortCells cells;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < count; ++i) {
      std::string text = dice.one_in(2) ? "-" : "";
      while (text.size() < 12) text += alphabet[dice.below(alphabet.size())];
      cells.set(i, text.data(), 1 + dice.below(11));
      texts.push_back(text.substr(0, cells.length[i]));
    }
    std::vector<double> best(count);
    std::vector<double> portable(count);
    const std::uint64_t declined = convert_decimals(cells, count, '.', best.data());
    ASSERT_EQ(declined, portable_convert_decimals(cells, 0, count, '.', portable.data()));
    for (std::size_t i = 0; i < count; ++i) {
      if ((declined >> i & 1U) != 0) continue;
      double expected = 0;
      ASSERT_EQ(read_value(texts[i], {}, expected), Fault::none) << texts[i];
      ASSERT_EQ(std::bit_cast<std::uint64_t>(best[i]), std::bit_cast<std::uint64_t>(expected))
          << texts[i];
      ASSERT_EQ(std::bit_cast<std::uint64_t>(portable[i]), std::bit_cast<std::uint64_t>(expected))
          << texts[i];
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 50000);
}

}  // namespace
}  // namespace penta::io
