#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "io/files.hpp"
#include "io/npy.hpp"
#include "tests/support/workloads.hpp"

namespace penta::distance {

/// Writes two points, and runs the workload on them.
class DistanceFiles : public testing::Test {
 protected:
  template <class P, class Q = P>
  OptionTexts arrays(const std::vector<P>& p, const std::vector<Q>& q) {
    io::write_npy(path("p.npy"), p.data(), {std::ssize(p)});
    io::write_npy(path("q.npy"), q.data(), {std::ssize(q)});
    return {{"p", {path("p.npy")}}, {"q", {path("q.npy")}}};
  }

  OptionTexts texts(const std::string& p, const std::string& q) {
    write_file(path("p.txt"), p);
    write_file(path("q.txt"), q);
    return {{"p", {path("p.txt")}}, {"q", {path("q.txt")}}};
  }

  static Json checked(const std::string& line, const OptionTexts& files = {}) {
    Json json = test::run_json("distance", line, files);
    EXPECT_TRUE(json["check"]["passed"].get<bool>()) << line << ": " << json["check"].dump();
    return json;
  }

  static double distance_of(const std::string& line, const OptionTexts& files) {
    return checked(line, files)["result"]["distance"].get<double>();
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_.path() / name; }

 private:
  TemporaryFolder folder_;
};

}  // namespace penta::distance
