#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace penta {

enum class OptionKind { flag, integer, real, text, choice, input_file, output_file };

/// One `--name`, declared once for the command line, plans and help.
struct Option {
  std::string name;
  OptionKind kind = OptionKind::text;
  std::string help;
  std::string default_value = {};  ///< the value when it is not given; empty for none
  /// The words of a choice, or the extensions of an output file (".png"). Letter case is ignored.
  std::vector<std::string> choices = {};
  double min = std::numeric_limits<double>::lowest();  ///< inclusive; numbers are always finite
  double max = std::numeric_limits<double>::max();
  bool positive = false;  ///< refuses zero and below
  bool repeatable = false;
  std::vector<std::string> excludes = {};  ///< options that cannot be given with this one
  std::vector<std::string> needs = {};     ///< options that must be
};

Option flag_option(std::string name, std::string help, std::vector<std::string> excludes = {});

/// Options as typed: names without dashes, and one text for each time given. A flag's is "true".
using OptionTexts = std::map<std::string, std::vector<std::string>>;

/// Option values that have passed their declarations.
class Arguments {
 public:
  /// Throws InputError for an unknown option, a bad value, a clash, or an output file that names
  /// an input or cannot be created.
  Arguments(const std::vector<Option>& declared, const OptionTexts& texts);

  /// Whether the user gave it. Otherwise the getters return the default value.
  [[nodiscard]] bool given(const std::string& name) const;
  [[nodiscard]] std::int64_t integer(const std::string& name) const;
  [[nodiscard]] double real(const std::string& name) const;
  [[nodiscard]] const std::string& text(const std::string& name) const;
  [[nodiscard]] const std::vector<std::string>& texts(const std::string& name) const;

 private:
  OptionTexts given_;
  OptionTexts values_;
};

/// Reads "0.5,0.25" as finite numbers. Errors name `option`.
std::vector<double> parse_number_list(const std::string& text, const std::string& option);

}  // namespace penta
