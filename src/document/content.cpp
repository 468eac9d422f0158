#include "document/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace penta::report {
namespace {

std::string with_commas(double value) {
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
  return value < 0 ? "-" + digits : digits;
}

std::string three_digits(double value) {
  const double magnitude = std::abs(value);
  if (magnitude == 0) return "0";
  if (magnitude < 1e-4 || magnitude >= 1e9) return fmt::format("{:.2e}", value);
  if (magnitude >= 99.95) return with_commas(value);
  return fmt::format("{:#.3g}", value);
}

bool is_blank(const Cell& cell) {
  const double* value = std::get_if<double>(&cell);
  return value != nullptr ? !std::isfinite(*value) : std::get<std::string>(cell).empty();
}

/// Each `trim` drops the empty parts, and says whether anything is left.
bool trim(const Heading& /*heading*/) { return true; }
bool trim(const Paragraph& paragraph) { return !paragraph.text.empty(); }
bool trim(const Bullets& bullets) { return !bullets.items.empty(); }
bool trim(const Commands& commands) { return !commands.lines.empty(); }
bool trim(const Picture& picture) { return !picture.file.empty(); }
bool trim(const Density& density) { return !density.columns.empty(); }

bool trim(Table& table) {
  const auto has_figures = [&] {
    return std::ranges::any_of(table.columns,
                               [](const Column& column) { return column.format != Format::text; });
  };
  const bool is_about_figures = has_figures();
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    if (std::ranges::all_of(table.rows, [&](const auto& row) { return is_blank(row[column]); })) {
      table.columns.erase(table.columns.begin() + column);
      for (auto& row : table.rows) row.erase(row.begin() + column);
    }
  }
  return is_about_figures ? has_figures() : !table.columns.empty();
}

bool trim(Curves& curves) {
  const auto fits = [](const Axis& axis, double value) {
    return std::isfinite(value) && (axis.scale == Scale::linear || value > 0);
  };
  for (Series& series : curves.series) {
    std::erase_if(series.points, [&](Point point) {
      return !fits(curves.x, point.x) || !fits(curves.y, point.y);
    });
  }
  std::erase_if(curves.series, [](const Series& series) { return series.points.empty(); });
  return std::ranges::any_of(curves.series, [](const Series& series) {
    return series.stroke == Stroke::marks ||
           (series.stroke != Stroke::guide && series.points.size() > 1);
  });
}

bool trim(Bars& bars) {
  std::erase_if(bars.bars,
                [](const Bar& bar) { return !std::isfinite(bar.value) || bar.value <= 0; });
  return !bars.bars.empty();
}

bool trim(Figure& figure) {
  std::vector<Panel> kept;
  for (Panel& panel : figure.panels) {
    if (std::visit([](auto& chart) { return trim(chart); }, panel))
      kept.push_back(std::move(panel));
  }
  figure.panels = std::move(kept);
  return !figure.panels.empty();
}

}  // namespace

std::string format_as(Format format, double value) {
  if (!std::isfinite(value)) return "–";
  switch (format) {
    case Format::count:
      return value == std::floor(value) ? with_commas(value) : fmt::format("{}", value);
    case Format::precise:
      return fmt::format("{:.12g}", value);
    case Format::seconds:
      return format_seconds(value);
    case Format::ratio:
      return three_digits(value) + "×";
    case Format::share:
      return (value < 0.001 ? fmt::format("{:.2g}", 100 * value)
                            : fmt::format("{:.1f}", 100 * value)) +
             "%";
    default:
      return three_digits(value);
  }
}

std::string counted(double count, const std::string& noun) {
  return fmt::format("{} {}{}", format_as(Format::count, count), noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (!text.empty() && !part.empty()) text += separator;
    text += part;
  }
  return text;
}

void Document::heading(int level, std::string text) {
  std::erase_if(waiting_, [&](const Heading& earlier) { return earlier.level >= level; });
  waiting_.push_back({level, std::move(text)});
}

void Document::add(Content content) {
  if (!std::visit([](auto& part) { return trim(part); }, content)) return;
  contents_.insert(contents_.end(), waiting_.begin(), waiting_.end());
  waiting_.clear();
  contents_.push_back(std::move(content));
}

void Document::append(const Document& other) {
  for (const Content& content : other.contents_) {
    if (const auto* title = std::get_if<Heading>(&content)) {
      heading(title->level, title->text);
    } else {
      add(content);
    }
  }
}

}  // namespace penta::report
