#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace penta::test {

/// The folder that PENTA_REFERENCE_DATA names, or an empty path.
std::filesystem::path reference_data();

}  // namespace penta::test

/// Opens a test that reads reference_data().
#define PENTA_SKIP_WITHOUT_REFERENCE_DATA()  \
  if (penta::test::reference_data().empty()) \
  GTEST_SKIP() << "set PENTA_REFERENCE_DATA to the folder of reference data"
