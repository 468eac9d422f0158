#pragma once

/// `--sigma`: the column of `--data` that holds the standard error of each value.

#include <string>
#include <vector>

#include "harness/options.hpp"
#include "io/table.hpp"

namespace penta {

Option sigma_option();

struct TableWithErrors {
  io::Table table;                  ///< without that column
  std::vector<double> errors = {};  ///< empty without `--sigma`; none is below zero
  std::string error_name = {};      ///< the column's, if it has one
};

/// Reads `--data`. `shape` and `options` leave the column of errors out.
TableWithErrors read_with_errors(const Arguments& arguments, io::TableShape shape,
                                 io::TableOptions options);

/// Whether people give this name to standard errors, as with sd, y_err or "sigma (mm)".
bool names_an_error(const std::string& name);

}  // namespace penta
