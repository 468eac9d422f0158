#pragma once

/// What a report is made of. Every text is plain text; the writers escape it.

#include <filesystem>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace penta::report {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

enum class Format {
  text,
  count,    ///< 4,194,304
  number,   ///< three significant digits
  precise,  ///< twelve
  seconds,  ///< 12.3 ms
  ratio,    ///< 1.05×
  share,    ///< 0.853 as 85.3%
};

/// A dash for a value that is not finite.
std::string format_as(Format format, double value);

/// "1 thread", "16 threads".
std::string counted(double count, const std::string& noun);

/// The parts that are not empty.
std::string joined(const std::vector<std::string>& parts, const std::string& separator = ", ");

struct Column {
  std::string heading;
  Format format = Format::text;
};

/// A number takes the format of its column, and goes into the CSV file unrounded.
using Cell = std::variant<std::string, double>;

struct Table {
  std::string name;  ///< for its CSV file
  std::string caption;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows = {};
};

enum class Scale { linear, log10, log2 };

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
};

struct Point {
  double x = 0;
  double y = 0;
};

enum class Stroke {
  curve,
  peer,   ///< a dashed curve
  line,   ///< a curve of many points, without their marks
  marks,  ///< points alone
  guide,  ///< a grey line: an ideal or a roof
};

struct Series {
  std::string name;
  std::vector<Point> points;
  Stroke stroke = Stroke::curve;
  std::string note = {};  ///< follows the name in the legend
};

/// A limit that makes the top edge of a chart, unless the data pass it.
struct Edge {
  std::string label;
  double value = unknown;
};

struct Curves {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
  Edge top = {};
};

struct Bar {
  std::string group;   ///< bars of one group stand together, over its name; it may hold line breaks
  std::string series;  ///< sets the colour, and is shown in the legend
  double value = 0;
  std::string label;  ///< written on the bar
};

struct Bars {
  std::string title;
  std::string y_label;
  std::vector<Bar> bars = {};
  Edge top = {};
};

/// Values from 0 to 1 over a rectangle.
struct Density {
  std::string title;
  std::string x_label;
  std::string y_label;
  Point lower;  ///< the rectangle's corners
  Point upper;
  std::vector<std::vector<double>> columns;  ///< from left to right, each from the bottom up
};

using Panel = std::variant<Curves, Bars, Density>;

/// Panels are set two abreast.
struct Figure {
  std::string name;  ///< for its files
  std::string caption;
  std::vector<Panel> panels = {};
};

/// A PNG file that a case wrote.
struct Picture {
  std::string name;
  std::string caption;
  std::filesystem::path file;
};

struct Heading {
  int level = 1;
  std::string text;
};

struct Paragraph {
  std::string text;
};

struct Bullets {
  std::vector<std::string> items;
};

struct Commands {
  std::vector<std::string> lines;
};

using Content = std::variant<Heading, Paragraph, Bullets, Commands, Table, Figure, Picture>;

/// Content in order. What has nothing to show is left out: an empty list, a table with no figure in
/// it, an empty column, a curve with no point, and a heading with nothing under it.
class Document {
 public:
  void heading(int level, std::string text);
  void add(Content content);
  void append(const Document& other);

  [[nodiscard]] const std::vector<Content>& contents() const { return contents_; }

 private:
  std::vector<Content> contents_;
  std::vector<Heading> waiting_;
};

}  // namespace penta::report
