#include "tests/support/workloads.hpp"

#include <gtest/gtest.h>

#include <iterator>
#include <sstream>

#include <penta/error.hpp>

#include "harness/registry.hpp"

namespace penta::test {

OptionTexts options(std::string_view line, const OptionTexts& more) {
  std::istringstream stream{std::string(line)};
  const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  OptionTexts texts;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::vector<std::string>& values = texts[words[i].substr(2)];
    const bool has_value = i + 1 < words.size() && !words[i + 1].starts_with("--");
    values.emplace_back(has_value ? words[++i] : "true");
  }
  for (const auto& [name, values] : more) {
    texts[name].insert(texts[name].end(), values.begin(), values.end());
  }
  return texts;
}

const Workload& workload(const std::string& name) { return *catalogue().find(name).workload; }

Request request(const std::string& name, std::string_view line, const OptionTexts& more) {
  return parse_request(workload(name), options(line, more));
}

Outcome run(const std::string& name, std::string_view line, const OptionTexts& more) {
  const Request asked = request(name, line, more);
  static_cast<void>(workload(name).estimate(asked));
  return run_request(workload(name), asked);
}

Json run_json(const std::string& name, std::string_view line, const OptionTexts& more) {
  return to_json(workload(name).description(), run(name, line, more));
}

std::string refusal(const std::string& name, std::string_view line, const OptionTexts& more) {
  try {
    run(name, line, more);
  } catch (const InputError& error) {
    return error.what();
  }
  ADD_FAILURE() << "penta " << name << " " << line << " was not refused";
  return {};
}

std::vector<std::string> backends() { return names_of(built_backends()); }

std::vector<std::string> backends(const std::string& name, const std::string& variant) {
  return names_of(usable_backends(find_variant(workload(name), variant)));
}

std::vector<std::string> every_variant(const std::string& name) {
  std::vector<std::string> lines;
  for (const Variant& variant : workload(name).variants()) {
    for (const std::string& backend : backends(name, variant.name)) {
      lines.push_back("--variant " + variant.name + " --backend " + backend);
    }
  }
  return lines;
}

}  // namespace penta::test
