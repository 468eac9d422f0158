#include "core/text.hpp"

#include <gtest/gtest.h>

namespace penta {
namespace {

TEST(Text, AmountsKeepThreeDigitsAcrossTheirUnits) {
  EXPECT_EQ(format_bytes(1023), "1023 bytes");
  EXPECT_EQ(format_bytes(1.5 * (1 << 30)), "1.50 GiB");
  EXPECT_EQ(format_seconds(0.0123), "12.3 ms");
  EXPECT_EQ(format_seconds(0.99996), "1.00 s");
  EXPECT_EQ(format_seconds(9.996e-6), "10.0 µs");
}

TEST(Text, JoinsWordsAsPeopleDo) {
  EXPECT_EQ(join_words({"a"}), "a");
  EXPECT_EQ(join_words({"a", "b"}), "a or b");
  EXPECT_EQ(join_words({"a", "b", "c"}, "and"), "a, b and c");
}

}  // namespace
}  // namespace penta
