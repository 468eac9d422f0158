#include "harness/options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "io/wording.hpp"

namespace penta {
namespace {

namespace fs = std::filesystem;

/// The whole text as a T, with the spaces and the plus sign that people may put around it.
template <class T>
std::optional<T> number_from(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<T> value = parse_exactly<T>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

/// Takes "1e6" as well, as far as a double holds every whole number.
std::optional<std::int64_t> whole_number_from(std::string_view text) {
  if (const auto exact = number_from<std::int64_t>(text)) return exact;
  const auto value = number_from<double>(text);
  if (!value || *value != std::trunc(*value) || std::abs(*value) >= 0x1p53) return {};
  return static_cast<std::int64_t>(*value);
}

[[noreturn]] void refuse_value(const Option& option, std::string_view wanted,
                               std::string_view text) {
  throw InputError(
      fmt::format("--{} must be {}, not '{}'", option.name, wanted, io::escaped(text)));
}

void check_number(const Option& option, const std::string& text) {
  const std::optional<double> value = number_from<double>(text);
  const bool whole = option.kind == OptionKind::integer;
  if (!value) refuse_value(option, whole ? "a whole number" : "a finite number", text);
  if (option.positive && *value <= 0) refuse_value(option, "above zero", text);
  if (*value < option.min) refuse_value(option, fmt::format("at least {}", option.min), text);
  if (*value > option.max) refuse_value(option, fmt::format("at most {}", option.max), text);
  if (whole && !whole_number_from(text)) {
    refuse_value(option, std::abs(*value) < 0x1p53 ? "a whole number" : "smaller", text);
  }
}

std::string chosen_word(const Option& option, const std::string& text) {
  const auto found = std::ranges::find(option.choices, lower_case(text), lower_case);
  if (found == option.choices.end()) refuse_value(option, join_words(option.choices), text);
  return *found;
}

/// Found out now, a bad path costs the user no finished run.
void check_output_path(const Option& option, const fs::path& path) {
  const auto refuse = [&](const std::string& reason) {
    throw InputError(
        fmt::format("cannot write --{} {}: {}", option.name, io::escaped(path.string()), reason));
  };
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_other(status)) return;
  if (fs::is_directory(status)) refuse("it is a folder");
  const std::string extension = lower_case(path.extension().string());
  if (!option.choices.empty() && std::ranges::count(option.choices, extension) == 0) {
    refuse_value(option, "a file ending in " + join_words(option.choices), path.string());
  }
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!fs::is_directory(folder, ignored)) refuse("there is no folder " + folder.string());
  if (access(folder.c_str(), W_OK | X_OK) != 0) refuse(std::strerror(errno));
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) refuse(std::strerror(errno));
}

/// The text as the getters return it.
std::string checked_value(const Option& option, const std::string& text) {
  if (text.empty()) throw InputError(fmt::format("--{} needs a value", option.name));
  if (option.kind == OptionKind::flag && text != "true" && text != "false") {
    refuse_value(option, "true or false", text);
  }
  if (option.kind == OptionKind::integer || option.kind == OptionKind::real)
    check_number(option, text);
  if (option.kind == OptionKind::output_file) check_output_path(option, text);
  return option.kind == OptionKind::choice ? chosen_word(option, text) : text;
}

void check_dependencies(const Option& option, const OptionTexts& given) {
  for (const std::string& other : option.excludes) {
    if (!given.contains(other)) continue;
    throw InputError(fmt::format("--{} and --{} cannot be given together", option.name, other));
  }
  for (const std::string& other : option.needs) {
    if (!given.contains(other))
      throw InputError(fmt::format("--{} needs --{}", option.name, other));
  }
}

struct NamedFile {
  std::string option;
  std::string path;
};

std::vector<NamedFile> files_of_kind(OptionKind kind, const std::vector<Option>& declared,
                                     const OptionTexts& given) {
  std::vector<NamedFile> files;
  for (const Option& option : declared) {
    if (option.kind != kind || !given.contains(option.name)) continue;
    for (const std::string& path : given.at(option.name)) files.push_back({option.name, path});
  }
  return files;
}

void check_files_differ(const std::vector<Option>& declared, const OptionTexts& given) {
  const std::vector<NamedFile> inputs = files_of_kind(OptionKind::input_file, declared, given);
  if (std::ranges::count(inputs, "-", &NamedFile::path) > 1) {
    throw InputError("only one input can be '-', as standard input is read once");
  }
  for (const NamedFile& output : files_of_kind(OptionKind::output_file, declared, given)) {
    for (const NamedFile& input : inputs) {
      std::error_code ignored;
      if (fs::equivalent(input.path == "-" ? "/dev/stdin" : input.path, output.path, ignored)) {
        throw InputError(fmt::format("--{} {} would overwrite the input of --{}; name another file",
                                     output.option, io::escaped(output.path), input.option));
      }
    }
  }
}

}  // namespace

Option flag_option(std::string name, std::string help, std::vector<std::string> excludes) {
  return {.name = std::move(name),
          .kind = OptionKind::flag,
          .help = std::move(help),
          .excludes = std::move(excludes)};
}

Arguments::Arguments(const std::vector<Option>& declared, const OptionTexts& texts) {
  for (const auto& [name, typed] : texts) {
    const auto option = std::ranges::find(declared, name, &Option::name);
    if (option == declared.end()) throw InputError("unknown option --" + name);
    if (typed.size() > 1 && !option->repeatable) {
      throw InputError(
          fmt::format("--{} is given {} times, but takes one value", name, typed.size()));
    }
    for (const std::string& text : typed) {
      const std::string value = checked_value(*option, text);
      if (option->kind != OptionKind::flag || value == "true") given_[name].push_back(value);
    }
  }
  for (const Option& option : declared) {
    std::vector<std::string>& values = values_[option.name];
    if (given(option.name)) {
      check_dependencies(option, given_);
      values = given_.at(option.name);
    } else if (!option.default_value.empty()) {
      values.push_back(option.default_value);
    }
  }
  check_files_differ(declared, given_);
}

bool Arguments::given(const std::string& name) const { return given_.contains(name); }

std::int64_t Arguments::integer(const std::string& name) const {
  return whole_number_from(text(name)).value();
}

double Arguments::real(const std::string& name) const {
  return number_from<double>(text(name)).value();
}

const std::string& Arguments::text(const std::string& name) const {
  static const std::string none;
  return texts(name).empty() ? none : texts(name).back();
}

const std::vector<std::string>& Arguments::texts(const std::string& name) const {
  return values_.at(name);
}

std::vector<double> parse_number_list(const std::string& text, const std::string& option) {
  std::vector<double> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const auto number = number_from<double>(std::string_view(text).substr(start, end - start));
    if (!number) {
      throw InputError(fmt::format("{}{} must be finite numbers with commas between, not '{}'",
                                   option.starts_with("--") ? "" : "--", option, text));
    }
    numbers.push_back(*number);
    start = end + 1;
  }
  return numbers;
}

}  // namespace penta
