#pragma once

#include <gmock/gmock.h>

#include <string>

/// Expects `statement` to throw an `Error` whose message holds `text`.
#define PENTA_EXPECT_ERROR(statement, Error, text)   \
  EXPECT_THAT([&] { static_cast<void>(statement); }, \
              testing::ThrowsMessage<Error>(testing::HasSubstr(text)))
