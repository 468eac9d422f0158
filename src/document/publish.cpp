#include "document/publish.hpp"

#include <fmt/format.h>

#include <cctype>
#include <map>
#include <set>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "document/gnuplot.hpp"
#include "document/inventory.hpp"
#include "document/markdown.hpp"
#include "document/pandoc.hpp"
#include "document/plot_script.hpp"
#include "document/table_text.hpp"
#include "io/files.hpp"

namespace penta::report {
namespace {

/// Turns names, which may hold users' text, into distinct and harmless file names.
class FileNames {
 public:
  std::string take(const std::string& name) {
    constexpr std::size_t longest = 80;
    std::string stem;
    for (const char letter : lower_case(name.substr(0, longest))) {
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
        stem += letter;
      } else if (!stem.empty() && stem.back() != '-') {
        stem += '-';
      }
    }
    if (stem.ends_with('-')) stem.pop_back();
    std::string unique = stem;
    while (!taken_.insert(unique).second) unique = fmt::format("{}-{}", stem, 1 + ++repeats_[stem]);
    return unique;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw ResourceError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
}

void write_tables(const std::vector<Content>& contents, const std::filesystem::path& folder,
                  Inventory& inventory) {
  make_folder(folder);
  FileNames names;
  for (const Content& content : contents) {
    const auto* table = std::get_if<Table>(&content);
    if (table == nullptr) continue;
    const std::filesystem::path file = folder / (names.take(table->name) + ".csv");
    write_file(file, to_csv(*table));
    inventory.add(file);
  }
}

/// Gives each figure the name of its files, and returns those that were drawn.
std::set<std::string> write_figures(std::vector<Content>& contents,
                                    const std::filesystem::path& folder,
                                    std::set<std::string>& errors, Inventory& inventory) {
  make_folder(folder);
  FileNames names;
  std::set<std::string> drawn;
  const auto attempt = [&](const std::string& name, const auto& write_png) {
    try {
      write_png(folder / (name + ".png"));
      drawn.insert(name);
      inventory.add(folder / (name + ".png"));
    } catch (const Error& error) {
      errors.insert(error.what());
    }
  };
  for (Content& content : contents) {
    if (auto* figure = std::get_if<Figure>(&content)) {
      figure->name = names.take(figure->name);
      const PlotScript script = plot_script(*figure);
      write_file(folder / (figure->name + ".gp"), script.text);
      inventory.add(folder / (figure->name + ".gp"));
      attempt(figure->name, [&](const std::filesystem::path& png) {
        gnuplot::render_png(script.text, folder, png, script.width, script.height);
      });
    } else if (auto* picture = std::get_if<Picture>(&content)) {
      picture->name = names.take(picture->name);
      attempt(picture->name,
              [&](const std::filesystem::path& png) { write_file(png, read_file(picture->file)); });
    }
  }
  return drawn;
}

}  // namespace

Published publish(const FrontMatter& front, const Document& document,
                  const std::filesystem::path& folder, const std::vector<std::string>& formats) {
  std::vector<Content> contents = document.contents();
  Inventory inventory(folder);
  write_tables(contents, folder / "tables", inventory);
  std::set<std::string> errors;
  const std::set<std::string> drawn =
      write_figures(contents, folder / "figures", errors, inventory);

  Published published{.documents = {folder / "report.md"},
                      .figure_errors = {errors.begin(), errors.end()}};
  write_file(published.documents.front(),
             joined({"# " + escape_markdown(front.title), escape_markdown(front.author),
                     to_markdown(contents, drawn, Dialect::github)},
                    "\n\n"));
  inventory.replace_earlier();
  for (const std::string& format : std::set(formats.begin(), formats.end())) {
    if (format == "md") continue;
    try {
      const std::filesystem::path file = folder / ("report." + format);
      convert(to_markdown(contents, drawn, Dialect::pandoc), front, file);
      published.documents.push_back(file);
    } catch (const ResourceError& error) {
      published.document_errors.emplace_back(error.what());
    }
  }
  return published;
}

}  // namespace penta::report
