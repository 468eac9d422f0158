#include <gtest/gtest.h>

#include <cstdio>

#include <penta/error.hpp>

#include "core/backend.hpp"

/// Every test runs under one Runtime, since a process can start Kokkos only once.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (testing::GTEST_FLAG(list_tests)) return RUN_ALL_TESTS();
  try {
    const penta::Runtime runtime;
    return RUN_ALL_TESTS();
  } catch (const penta::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
