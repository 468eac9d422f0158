#include "io/process.hpp"

#include <csignal>

#include <penta/error.hpp>

#include "document/gnuplot.hpp"
#include "io/files.hpp"
#include "tests/support/errors.hpp"

namespace penta {
namespace {

TEST(Process, GivesTheChildItsInputFolderAndEnvironment) {
  const TemporaryFolder folder;
  write_file(folder.path() / "here", "file ");
  const Finished finished =
      run_command({.arguments = {"sh", "-c", R"(cat here -; echo "$WORD $0" >&2; exit 7)", "a; b"},
                   .environment = {{"WORD", "word"}},
                   .folder = folder.path(),
                   .input = "input"});
  EXPECT_EQ(finished.status, 7);
  EXPECT_EQ(finished.out, "file input");
  EXPECT_EQ(finished.err, "word a; b\n");
}

TEST(Process, CarriesMoreThanAPipeHolds) {
  const std::string text(1 << 22, 'x');
  EXPECT_TRUE(run_command({.arguments = {"cat"}, .input = text}).out == text);
}

TEST(Process, KillsAChildThatOverstays) {
  const Finished finished = run_command({.arguments = {"sleep", "60"}, .timeout_seconds = 0.05});
  EXPECT_EQ(finished.status, 128 + SIGKILL);
}

TEST(Process, SaysWhenAProgramIsMissing) {
  EXPECT_TRUE(is_installed("sh"));
  EXPECT_FALSE(is_installed("penta-absent"));
  PENTA_EXPECT_ERROR(run_command({.arguments = {"penta-absent"}}), ResourceError,
                     "cannot run penta-absent");
}

TEST(Gnuplot, QuotedTextStaysText) {
  if (!is_installed("gnuplot")) GTEST_SKIP() << "gnuplot is not installed";
  const std::string text = R"(it's "a" `echo b` @c \n 1"; print 2 # µ 5'7" @1 \0)";
  const Finished finished =
      run_command({.arguments = {"gnuplot"}, .input = "print " + gnuplot::quoted(text) + "\n"});
  EXPECT_EQ(finished.err, text + "\n");
}

TEST(Gnuplot, AFailedScriptLeavesNoPicture) {
  if (!is_installed("gnuplot")) GTEST_SKIP() << "gnuplot is not installed";
  const TemporaryFolder folder;
  const std::filesystem::path picture = folder.path() / "picture.png";
  PENTA_EXPECT_ERROR(gnuplot::render_png("plot absent(x)", folder.path(), picture, 200, 200),
                     ResourceError, "absent");
  EXPECT_FALSE(exists(picture));
  gnuplot::render_png("plot x", folder.path(), picture, 200, 200);
  EXPECT_EQ(read_file(picture).substr(1, 3), "PNG");
}

}  // namespace
}  // namespace penta
